// What the curve and isogeny formulas ask of a field.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "../core/choice.hpp"
#include "../core/scalar.hpp"

namespace sidh {

/// The arithmetic that the formulas are written in. A default-constructed element is zero.
template <class F>
concept Field = std::semiregular<F> && requires(const F& a, const F& b, Choice choice) {
  { F::one() } -> std::convertible_to<F>;
  { a + b } -> std::convertible_to<F>;
  { a - b } -> std::convertible_to<F>;
  { -a } -> std::convertible_to<F>;
  { a* b } -> std::convertible_to<F>;
  { a.square() } -> std::convertible_to<F>;
  { a.is_zero() } -> std::same_as<Choice>;
  { F::select(choice, a, b) } -> std::convertible_to<F>;
};

/// What it takes to return affine values. The inverse of zero is zero.
template <class F>
concept InvertibleField = Field<F> && requires(const F& a) {
  { a.inverse() } -> std::convertible_to<F>;
};

/// sqrt() gives a Result, or anything else that tests false for a non-square and has the root under *.
template <class F>
concept FieldWithRoots = InvertibleField<F> && requires(const F& a) {
  static_cast<bool>(a.sqrt());
  { *a.sqrt() } -> std::convertible_to<F>;
};

namespace detail {

/// Opens the representation of a field element to the library.
struct RawKey {};

/// Opens an expression whose sums need not be reduced: (lazy(x) + z).square(). A field without
/// unreduced values computes as usual.
template <class F>
decltype(auto) lazy(const F& value) {
  if constexpr (requires { value.unreduced(RawKey{}); }) {
    return value.unreduced(RawKey{});
  } else {
    return value;
  }
}

/// Opens a sum of up to four terms. Where it would have to be reduced on the way, plain sums are the faster.
template <class F>
decltype(auto) lazy_if_roomy(const F& value) {
  if constexpr (requires { requires F::has_room_for_four; }) {
    return lazy(value);
  } else {
    return value;
  }
}

/// The type of lazy(a) + b and of lazy(a) - b.
template <class F>
using LazySum = decltype(lazy(std::declval<F>()) + std::declval<F>());

/// A small integer factor, which costs additions in place of a multiplication.
template <unsigned N>
struct Small {};

using One = Small<1>;

template <unsigned N, class F>
decltype(auto) operator*(Small<N> /*factor*/, const F& value) {
  if constexpr (N == 1) {
    return value;
  } else if constexpr (N % 2 == 1) {
    return Small<N - 1>{} * value + value;
  } else {
    const auto& half = Small<N / 2>{} * value;
    return half + half;
  }
}

template <unsigned N, class F>
F times(const F& value) {
  return Small<N>{} * value;
}

/// target = make(), written where it belongs: a copy of fresh limbs would wait for them to reach the cache.
/// `make` must not read the target.
template <class T, class Make>
[[gnu::always_inline]] inline void rebuild(T& target, Make make) {
  if constexpr (std::is_trivially_destructible_v<T>) {
    new (&target) T(make());
  } else {
    target = make();
  }
}

template <class First, class Second>
struct Both {
  First first;
  Second second;
};

/// {ab, cd}, as any aggregate of two. Formulas name the products that do not wait for each other in this way,
/// so that a field with lanes to spare (paired_field.hpp) can compute them together. A lazy product is
/// written where it belongs, with no copy.
template <class Pair, class A, class B, class C, class D>
[[gnu::always_inline]] inline Pair products_as(const A& a, const B& b, const C& c, const D& d) {
  return {lazy(a) * b, lazy(c) * d};
}

template <class Pair, class A, class B>
[[gnu::always_inline]] inline Pair squares_as(const A& a, const B& b) {
  return {lazy(a).square(), lazy(b).square()};
}

template <class Pair, class A, class B, class C>
[[gnu::always_inline]] inline Pair product_and_square_as(const A& a, const B& b, const C& c) {
  return {lazy(a) * b, lazy(c).square()};
}

/// For a structured binding. A product with One is a reference to its other factor.
template <class A, class B, class C, class D>
[[gnu::always_inline]] inline auto products(const A& a, const B& b, const C& c, const D& d) {
  return products_as<Both<decltype(a * b), decltype(c * d)>>(a, b, c, d);
}

template <class A, class B>
[[gnu::always_inline]] inline auto squares(const A& a, const B& b) {
  return squares_as<Both<decltype(a.square()), decltype(b.square())>>(a, b);
}

template <class A, class B, class C>
[[gnu::always_inline]] inline auto product_and_square(const A& a, const B& b, const C& c) {
  return product_and_square_as<Both<decltype(a * b), decltype(c.square())>>(a, b, c);
}

template <Field F>
Choice equal(const F& a, const F& b) {
  return (a - b).is_zero();
}

/// The public a / b. It reveals whether b is zero, so the library itself multiplies by inverse().
template <InvertibleField F>
F quotient(const F& a, const F& b) {
  if (b.is_zero().reveal()) fail<std::invalid_argument>("An element cannot be divided by zero.");
  return a * b.inverse();
}

template <Field F>
void swap_if(Choice choice, F& a, F& b) {
  if constexpr (requires { F::swap_if(choice, a, b); }) {
    F::swap_if(choice, a, b);
  } else {
    const F first = F::select(choice, b, a);
    b = F::select(choice, a, b);
    a = first;
  }
}

/// base^exponent, in a time that depends on neither. F is a field or a Fraction.
template <class F>
F power_of(const F& base, const Scalar& exponent) {
  if (exponent.size() == 0) return F::one();
  F result = F::select(exponent.bit(exponent.size() - 1), base, F::one());
  for (std::size_t i = exponent.size() - 1; i-- > 0;) {
    result = result.square();
    result = F::select(exponent.bit(i), result * base, result);
  }
  return result;
}

/// base^exponent by a sliding window: the time depends on the exponent, but not on the base.
template <unsigned Window = 1, Field F>
F public_power_of(const F& base, const Scalar& exponent) {
  const auto bit = [&](std::size_t i) { return static_cast<std::size_t>(exponent.bit(i).mask() & 1); };
  std::array<F, std::size_t{1} << (Window - 1)> odd_powers{base};
  if constexpr (Window > 1) {
    const F squared = base.square();
    for (std::size_t k = 1; k < odd_powers.size(); ++k) odd_powers[k] = odd_powers[k - 1] * squared;
  }
  F result = F::one();
  bool started = false;
  for (std::size_t top = exponent.trimmed_vartime().size(); top > 0;) {
    std::size_t bottom = top - 1;
    if (bit(bottom) != 0) {
      bottom = top < Window ? 0 : top - Window;
      while (bit(bottom) == 0) ++bottom;
    }
    std::size_t digit = 0;
    for (; top > bottom; --top) {
      digit = 2 * digit + bit(top - 1);
      if (started) result = result.square();
    }
    if (digit != 0) result = started ? result * odd_powers[digit / 2] : odd_powers[digit / 2];
    started = true;
  }
  return result;
}

/// Inverts every value with one inversion (Montgomery's trick). One zero makes them all zero. The values are
/// an array or a vector, which is not empty.
template <class Values>
  requires InvertibleField<typename Values::value_type>
Values invert_all(const Values& values) {
  Values result = values;  // first the running products
  for (std::size_t k = 1; k < values.size(); ++k) result[k] = result[k - 1] * values[k];
  typename Values::value_type inverse = result.back().inverse();
  for (std::size_t k = values.size() - 1; k > 0; --k) {
    result[k] = inverse * result[k - 1];
    inverse = inverse * values[k];
  }
  result[0] = inverse;
  return result;
}

}  // namespace detail
}  // namespace sidh
