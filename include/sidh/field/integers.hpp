// Machine integers in the arithmetic of a field, as in 2 * x + 1. The integer becomes an element first.
#pragma once

#include <concepts>

#include "concepts.hpp"

namespace sidh {

template <std::integral Integer, FiniteField F>
F operator+(Integer n, const F& x) {
  return F{n} + x;
}
template <std::integral Integer, FiniteField F>
F operator+(const F& x, Integer n) {
  return x + F{n};
}

template <std::integral Integer, FiniteField F>
F operator-(Integer n, const F& x) {
  return F{n} - x;
}
template <std::integral Integer, FiniteField F>
F operator-(const F& x, Integer n) {
  return x - F{n};
}

template <std::integral Integer, FiniteField F>
F operator*(Integer n, const F& x) {
  return F{n} * x;
}
template <std::integral Integer, FiniteField F>
F operator*(const F& x, Integer n) {
  return x * F{n};
}

template <std::integral Integer, FiniteField F>
F operator/(Integer n, const F& x) {
  return detail::quotient(F{n}, x);
}
template <std::integral Integer, FiniteField F>
F operator/(const F& x, Integer n) {
  return detail::quotient(x, F{n});
}

}  // namespace sidh
