// The action runs on Fp itself, or on two elements side by side (field/paired_field.hpp). These helpers let
// its code be written once, with Fp as a field of one lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../curve/lanes.hpp"
#include "../isogeny/biquadratic.hpp"

namespace sidh::detail::ctidh {

/// One lane of x in every lane.
template <class T>
T repeated(const T& x, [[maybe_unused]] std::size_t lane) {
  if constexpr (Paired<T>) {
    return lane == 0 ? mixed<0, 0>(x, x) : mixed<1, 1>(x, x);
  } else {
    return x;
  }
}

template <Field G>
Point<G> repeated(const Point<G>& p, std::size_t lane) {
  return {repeated(p.x, lane), repeated(p.z, lane)};
}

template <Field G>
Hadamard<G> repeated(const Hadamard<G>& p, std::size_t lane) {
  Hadamard<G> result;
  result.sum = repeated(p.sum, lane);
  result.difference = repeated(p.difference, lane);
  return result;
}

template <Field G>
Monomials<G> repeated(const Monomials<G>& m, std::size_t lane) {
  return {repeated(m.above, lane), repeated(m.below, lane), repeated(m.mixed, lane)};
}

/// Of two points that are each the same in every lane, as many as there are lanes.
template <Field G>
Point<G> filling_lanes(const Point<G>& first, [[maybe_unused]] const Point<G>& second) {
  if constexpr (Paired<G>) {
    return side_by_side(first, second);
  } else {
    return first;
  }
}

/// The product of the lanes of `first`, beside that of the lanes of `second`.
template <Field G>
Fraction<G> across_lanes(const Fraction<G>& first, [[maybe_unused]] const Fraction<G>& second) {
  if constexpr (Paired<G>) {
    const auto& [a, b] = first;
    const auto& [c, d] = second;
    return products_as<Fraction<G>>(mixed<0, 0>(a, c), mixed<1, 1>(a, c), mixed<0, 0>(b, d),
                                    mixed<1, 1>(b, d));
  } else {
    return first;
  }
}

/// With the lanes numbered from `first`, those below a secret `end`.
template <Field G>
Choice lanes_below(std::size_t first, std::uint64_t end) {
  if constexpr (Paired<G>) {
    return {Unchecked{}, (is_below(first, end).mask() & 1) | (is_below(first + 1, end).mask() & 2)};
  } else {
    return is_below(first, end);
  }
}

}  // namespace sidh::detail::ctidh
