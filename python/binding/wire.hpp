// How the library's values cross into Python and back, under the current prime.
//
// An element is the bytes of its limbs, reduced to [0, p) but still in Montgomery form. So equal elements
// have equal bytes, and crossing costs a copy. Points and curves are their elements side by side. These bytes
// hold only within one process: what is pickled is integers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <ranges>
#include <sidh/core/order.hpp>
#include <sidh/curve/weierstrass.hpp>
#include <sidh/runtime/field.hpp>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "interpreter.hpp"

namespace sidh::python {

template <class F>
inline constexpr std::size_t degree_of = QuadraticField<F> ? 2 : 1;

template <class F>
using RingOf = detail::LimbRing<detail::AnyPrime, degree_of<F>>;

template <class F, class... Others>
Bytes to_bytes(const F& first, const Others&... others) {
  const std::size_t size = 8 * RingOf<F>::Raw::size();
  Bytes bytes{std::vector<std::uint8_t>((1 + sizeof...(others)) * size)};
  std::uint8_t* next = bytes.content.data();
  for (const F* x : {&first, &others...}) {
    std::memcpy(next, RingOf<F>::canonical(x->raw(detail::RawKey{})).data(), size);
    next += size;
  }
  return bytes;
}

/// Gives the elements of some bytes, which must be exactly so many.
template <class F>
class Elements {
 public:
  Elements(const Bytes& bytes SIDH_DETAIL_VIEWED, std::size_t count) : first_{bytes.content.data()} {
    if (bytes.content.size() != count * size_) refuse();
  }

  F operator[](std::size_t index) const {
    F x{detail::Uninitialized{}};
    detail::Limb* const limbs = x.raw(detail::RawKey{}).data();
    std::memcpy(limbs, first_ + index * size_, size_);
    const std::size_t length = RingOf<F>::radix_limbs();
    for (std::size_t part = 0; part < degree_of<F>; ++part) {
      const auto value = std::span{limbs + part * length, length} | std::views::reverse;
      if (!std::ranges::lexicographical_compare(
              value, std::span{RingOf<F>::p()}.first(length) | std::views::reverse))
        refuse();
    }
    return x;
  }

 private:
  [[noreturn]] static void refuse() {
    throw std::invalid_argument{"these bytes do not belong to this field"};
  }

  std::size_t size_ = 8 * RingOf<F>::Raw::size();
  const std::uint8_t* first_;
};

/// A value that stays in C++.
template <class T>
struct Handle {
  std::shared_ptr<const T> value;
  detail::RuntimePrime::Words p;
};

/// Python holds a T as a Wire<T>::Held. in() and out() convert.
template <class T>
struct Wire {
  using Held = T;
  static const T& in(const T& value SIDH_DETAIL_VIEWED) { return value; }
  static T out(const T& value) { return value; }
};

template <FiniteField F>
struct Wire<F> {
  using Held = Bytes;
  static F in(const Bytes& bytes) { return Elements<F>{bytes, 1}[0]; }
  static Bytes out(const F& x) { return to_bytes(x); }
};

/// An abscissa on the Montgomery model.
template <class F>
struct Wire<Point<F>> {
  using Held = std::array<Bytes, 2>;
  static Point<F> in(const Held& parts) { return {Wire<F>::in(parts[0]), Wire<F>::in(parts[1])}; }
  static Held out(const Point<F>& p) { return {to_bytes(p.x), to_bytes(p.z)}; }
};

/// x and y on the Weierstrass equation, or no bytes for the identity.
template <class F>
struct Wire<FullPoint<F>> {
  using Held = Bytes;
  static FullPoint<F> in(const Bytes& bytes) {
    if (bytes.content.empty()) return FullPoint<F>::identity();
    const Elements<F> at{bytes, 2};
    return {at[0], at[1]};
  }
  static Bytes out(const FullPoint<F>& p) {
    const auto affine = p.normalized();
    return affine ? to_bytes(affine->x, affine->y) : Bytes{};
  }
};

template <class F>
struct Wire<Weierstrass<F>> {
  using Held = Bytes;
  static Weierstrass<F> in(const Bytes& bytes) {
    const Elements<F> at{bytes, 5};
    return {at[0], at[1], at[2], at[3], at[4]};
  }
  static Bytes out(const Weierstrass<F>& e) { return to_bytes(e.a1, e.a2, e.a3, e.a4, e.a6); }
};

/// Its equation comes first.
template <class F>
struct Wire<MontgomeryModel<F>> {
  using Held = Bytes;
  static MontgomeryModel<F> in(const Bytes& bytes) {
    const Elements<F> at{bytes, 10};
    return {{}, {at[0], at[1], at[2], at[3], at[4]}, {{}, {at[5]}, at[6]}, {F::one(), at[7], at[8], at[9]}};
  }
  static Bytes out(const MontgomeryModel<F>& model) {
    const auto& [a1, a2, a3, a4, a6] = model.equation();
    const auto& [u, r, s, t] = model.to_folded({});
    return to_bytes(a1, a2, a3, a4, a6, model.curve().affine_line({}).a24, model.curve().b(), r, s, t);
  }
};

template <>
struct Wire<Factored> {
  using Held = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
  static Factored in(const Held& pairs) {
    std::vector<Factored::Power> powers;
    for (const auto& [prime, exponent] : pairs) powers.emplace_back(prime, exponent);
    // No order is larger, and so nothing below multiplies out a number without bound.
    Factored n{powers};
    if (n.bits() > 4 * detail::max_prime_bits) throw std::invalid_argument{"the number is too large"};
    return n;
  }
  static Held out(const Factored& n) {
    Held pairs;
    for (const auto& [prime, exponent] : n.powers()) pairs.emplace_back(prime, exponent);
    return pairs;
  }
};

template <>
struct Wire<detail::PartlyFactored> {
  using Held = std::pair<Wire<Factored>::Held, Natural>;
  static detail::PartlyFactored in(const Held& n) { return {Wire<Factored>::in(n.first), n.second}; }
  static Held out(const detail::PartlyFactored& n) { return {Wire<Factored>::out(n.smooth), n.rest}; }
};

template <class T>
struct Wire<std::shared_ptr<const T>> {
  using Held = Handle<T>;
  static const std::shared_ptr<const T>& in(const Held& handle SIDH_DETAIL_VIEWED) {
    if (handle.p != detail::PrimeScope::prime().p())
      throw std::invalid_argument{"this belongs to another field"};
    return handle.value;
  }
  static Held out(const std::shared_ptr<const T>& value) { return {value, detail::PrimeScope::prime().p()}; }
};

// The rest are converted only on their way out.

template <class T>
struct Wire<Result<T>> {
  static auto out(const Result<T>& result) { return Wire<T>::out(value_of(result)); }
};

template <class First, class Second>
struct Wire<std::pair<First, Second>> {
  static auto out(const std::pair<First, Second>& both) {
    return std::pair{Wire<First>::out(both.first), Wire<Second>::out(both.second)};
  }
};

template <class T>
struct Wire<std::optional<T>> {
  static auto out(const std::optional<T>& value) {
    return value ? std::optional{Wire<T>::out(*value)} : std::nullopt;
  }
};

template <class T>
struct Wire<std::vector<T>> {
  using Held = std::vector<T>;
  static const Held& in(const Held& values SIDH_DETAIL_VIEWED) { return values; }
  static auto out(const std::vector<T>& values) {
    std::vector<decltype(Wire<T>::out(values[0]))> held;
    held.reserve(values.size());
    for (const T& value : values) held.push_back(Wire<T>::out(value));
    return held;
  }
};

}  // namespace sidh::python
