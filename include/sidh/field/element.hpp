// The operators of every built-in field, reduced and unreduced, over one description of its ring.
//
// A Ring supplies the representation and these, where each output overlaps no input:
//   Raw                                 the stored value
//   reduced_bound, operand_limit        the bound of a reduced value, and the most that
//                                       multiply() and square() accept
//   add(out, a, b)                      unreduced: the bounds add up
//   subtract<BoundOfB>(out, a, b)       unreduced: the bounds add up
//   reduce<Bound>(a)                    returns a reduced value
//   add_reduced, subtract_reduced       reduced in, reduced out
//   add_inline, subtract_inline         the same, for the operators that users write
//   multiply, square                    reduced out
//   weight_limit                        if there is one: the most that two factors' bounds multiply to
//   is_zero, select, swap_if
//   fetches_products                    see delivered()
#pragma once

#include <array>
#include <concepts>
#include <cstddef>

#include "../core/choice.hpp"
#include "../core/limbs.hpp"
#include "field.hpp"

namespace sidh::detail {

/// Asks for an element that a kernel is about to fill in.
struct Uninitialized {};

template <class Ring>
constexpr bool can_multiply(unsigned a, unsigned b) {
  if constexpr (requires { Ring::weight_limit; }) return std::size_t{a} * b <= Ring::weight_limit;
  return true;
}

/// An element of F whose bound, in the Ring's unit, is part of its type. A sum that would pass
/// the Ring's limit reduces its operands first, so no expression can overflow, and a prime with
/// few spare bits simply reduces more often.
template <class F, class Ring, unsigned Bound>
struct Unreduced {
  static_assert(Bound <= Ring::operand_limit, "This value is too large for the multiplication kernels.");

  Unreduced() : raw{} {}
  explicit Unreduced(Uninitialized /*tag*/) {}  // NOLINT(*-member-init)
  explicit Unreduced(Uninitialized tag)
    requires std::constructible_from<typename Ring::Raw, Uninitialized>
      : raw{tag} {}

  operator F() const { return F{RawKey{}, Ring::template reduce<Bound>(raw)}; }

  [[nodiscard]] F square() const {
    static_assert(can_multiply<Ring>(Bound, Bound));
    F result{Uninitialized{}};
    Ring::square(result.raw(RawKey{}), raw);
    return result;
  }

  typename Ring::Raw raw;
};

/// What a kernel writes for a and b. Before version 14, g++ would copy a result that was declared in
/// a branch of `if constexpr`.
template <class Value, class Kernel, class Raw>
[[gnu::always_inline]] inline Value computed(Kernel kernel, const Raw& a, const Raw& b) {
  Value result{Uninitialized{}};
  kernel(result.raw, a, b);
  return result;
}

template <class F, class Ring, unsigned A, unsigned B>
auto operator+(const Unreduced<F, Ring, A>& a, const Unreduced<F, Ring, B>& b) {
  if constexpr (A + B <= Ring::operand_limit) {
    return computed<Unreduced<F, Ring, A + B>>(Ring::add, a.raw, b.raw);
  } else if constexpr (A > Ring::reduced_bound && A >= B) {
    return lazy(static_cast<F>(a)) + b;
  } else if constexpr (B > Ring::reduced_bound) {
    return a + lazy(static_cast<F>(b));
  } else {
    return computed<Unreduced<F, Ring, Ring::reduced_bound>>(Ring::add_reduced, a.raw, b.raw);
  }
}

template <class F, class Ring, unsigned A, unsigned B>
auto operator-(const Unreduced<F, Ring, A>& a, const Unreduced<F, Ring, B>& b) {
  if constexpr (A + B <= Ring::operand_limit) {
    return computed<Unreduced<F, Ring, A + B>>(Ring::template subtract<B>, a.raw, b.raw);
  } else if constexpr (A > Ring::reduced_bound && A >= B) {
    return lazy(static_cast<F>(a)) - b;
  } else if constexpr (B > Ring::reduced_bound) {
    return a - lazy(static_cast<F>(b));
  } else {
    return computed<Unreduced<F, Ring, Ring::reduced_bound>>(Ring::subtract_reduced, a.raw, b.raw);
  }
}

template <class F, class Ring, unsigned A, unsigned B>
F operator*(const Unreduced<F, Ring, A>& a, const Unreduced<F, Ring, B>& b) {
  static_assert(can_multiply<Ring>(A, B));
  F product{Uninitialized{}};
  Ring::multiply(product.raw(RawKey{}), a.raw, b.raw);
  return product;
}

/// What a kernel writes for an operator whose result users will often assign, as in x = x * y.
///
/// The compiler would make that assignment with vector loads, each of which must wait until two of the
/// kernel's stores have reached the cache. That takes as long as a small product. If Fetched is set, the
/// limbs are read one at a time instead, so that the compiler holds them, and stores them where it likes.
template <class F, bool Fetched, class Kernel, class Raw, class... Others>
[[gnu::always_inline]] inline F delivered(Kernel kernel, const Raw& a, const Others&... others) {
  F result{Uninitialized{}};
  if constexpr (Fetched) {
    Raw written;  // NOLINT(*-member-init)
    kernel(written, a, others...);
    const volatile auto* const from = written.data();
    auto* const to = result.raw(RawKey{}).data();
#pragma GCC unroll 32
    for (std::size_t i = 0; i < std::tuple_size_v<Raw>; ++i) store_limb(to, i, from[i]);
  } else {
    kernel(result.raw(RawKey{}), a, others...);
  }
  return result;
}

/// The base of a field type F: a reduced value, and the operators that return one.
template <class F, class Ring>
class Element {
  using Raw = typename Ring::Raw;
  template <unsigned Bound>
  using Loose = Unreduced<F, Ring, Bound>;

 public:
  static constexpr bool has_room_for_four = 4 * Ring::reduced_bound <= Ring::operand_limit;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): the field types inherit these
  Element() = default;
  explicit Element(Uninitialized tag) : value_{tag} {}
  Element(RawKey /*key*/, const Raw& raw) : value_{Uninitialized{}} { value_.raw = raw; }
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  [[nodiscard]] Raw& raw(RawKey /*key*/) { return value_.raw; }
  [[nodiscard]] const Raw& raw(RawKey /*key*/) const { return value_.raw; }
  [[nodiscard]] const Loose<Ring::reduced_bound>& unreduced(RawKey /*key*/) const { return value_; }

  [[nodiscard]] F square() const { return delivered<F, Ring::fetches_products>(Ring::square, value_.raw); }
  Choice is_zero() const { return Ring::is_zero(value_.raw); }

  static F select(Choice choice, const F& if_set, const F& otherwise) {
    return F{RawKey{}, Ring::select(choice, if_set.value_.raw, otherwise.value_.raw)};
  }
  static void swap_if(Choice choice, F& a, F& b) { Ring::swap_if(choice, a.value_.raw, b.value_.raw); }

  friend F operator+(const F& a, const F& b) {
    F sum{Uninitialized{}};
    Ring::add_inline(sum.value_.raw, a.value_.raw, b.value_.raw);
    return sum;
  }
  friend F operator-(const F& a, const F& b) {
    F difference{Uninitialized{}};
    Ring::subtract_inline(difference.value_.raw, a.value_.raw, b.value_.raw);
    return difference;
  }
  friend F operator-(const F& a) { return F{} - a; }
  friend F operator*(const F& a, const F& b) {
    return delivered<F, Ring::fetches_products>(Ring::multiply, a.value_.raw, b.value_.raw);
  }

  friend F& operator+=(F& a, const F& b) { return a = a + b; }
  friend F& operator-=(F& a, const F& b) { return a = a - b; }
  friend F& operator*=(F& a, const F& b) { return a = a * b; }

  // With one unreduced operand, the whole operation is lazy.
  template <unsigned Bound>
  friend auto operator+(const Loose<Bound>& a, const F& b) {
    return a + b.value_;
  }
  template <unsigned Bound>
  friend auto operator-(const Loose<Bound>& a, const F& b) {
    return a - b.value_;
  }
  template <unsigned Bound>
  friend auto operator+(const F& a, const Loose<Bound>& b) {
    return a.value_ + b;
  }
  template <unsigned Bound>
  friend auto operator-(const F& a, const Loose<Bound>& b) {
    return a.value_ - b;
  }
  template <unsigned Bound>
  friend F operator*(const Loose<Bound>& a, const F& b) {
    return a * b.value_;
  }
  template <unsigned Bound>
  friend F operator*(const F& a, const Loose<Bound>& b) {
    return a.value_ * b;
  }

 private:
  Loose<Ring::reduced_bound> value_;
};

}  // namespace sidh::detail
