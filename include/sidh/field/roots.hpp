// The roots of a public polynomial in its own field (Cantor and Zassenhaus 1981).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "concepts.hpp"
#include "polynomial.hpp"
#include "scattered.hpp"

namespace sidh::detail {

/// p or p^2.
template <FiniteField F>
Natural field_size() {
  return F::characteristic().pow(QuadraticField<F> ? 2 : 1);
}

/// The first of -1, 0, 1, ... in Fp, and of i, 1 + i, 2 + i, ... in Fp2.
template <FiniteField F>
F least_nonsquare_vartime() {
  F candidate = -F::one();
  if constexpr (QuadraticField<F>) candidate = F::i();
  while (candidate.is_square().reveal()) candidate = candidate + F::one();
  return candidate;
}

/// Divides `a` by a monic polynomial, and returns the quotient. The remainder is left in `a` with no leading
/// zero, so zero is empty here.
template <FiniteField F>
Polynomial<F> divide_by_monic_vartime(Polynomial<F>& a, const Polynomial<F>& monic) {
  Polynomial<F> quotient(std::max<std::size_t>(a.size() + 1, monic.size()) - monic.size());
  for (std::size_t shift = quotient.size(); shift-- > 0; a.pop_back()) {
    quotient[shift] = a.back();
    for (std::size_t k = 0; k + 1 < monic.size(); ++k) a[shift + k] = a[shift + k] - a.back() * monic[k];
  }
  while (!a.empty() && a.back() == F{}) a.pop_back();
  return quotient;
}

template <FiniteField F>
Polynomial<F> modulo_vartime(Polynomial<F> a, const Polynomial<F>& monic) {
  divide_by_monic_vartime(a, monic);
  return a;
}

/// The monic greatest common divisor of the monic f and (x + shift)^exponent - 1. Its roots are those r of f
/// with (r + shift)^exponent = 1, once each.
template <FiniteField F>
Polynomial<F> roots_with_power_one_vartime(Polynomial<F> f, const F& shift, const Natural& exponent) {
  const auto times = [&](const Polynomial<F>& a, const Polynomial<F>& b) {
    return a.empty() ? a : modulo_vartime(product_of<F>(a, b), f);
  };
  Polynomial<F> g{F::one()};
  for (std::size_t bit = exponent.bit_length(); bit-- > 0;) {
    g = times(g, g);
    if (extract_bits(exponent, bit, 1) != 0) g = times(g, {shift, F::one()});
  }
  g.resize(std::max<std::size_t>(g.size(), 1));
  g[0] = g[0] - F::one();
  for (g = modulo_vartime(g, f); !g.empty();) {
    const F scale = g.back().inverse();
    for (F& coefficient : g) coefficient = coefficient * scale;
    f = std::exchange(g, modulo_vartime(f, g));
  }
  return f;
}

template <FiniteField F>
bool lies_in_fp([[maybe_unused]] const F& x) {
  if constexpr (QuadraticField<F>) return x.imaginary().is_zero().reveal();
  return true;
}

/// Each root of a monic f once, always in the same order. In Fp2, those in Fp come first.
template <FiniteField F>
std::vector<F> roots_vartime(const Polynomial<F>& f) {
  const Natural units = field_size<F>() - 1;
  std::vector<F> roots;
  if (f[0] == F{}) roots.push_back(F{});
  // Each shift sorts the roots r of a factor by whether r + shift is a square.
  std::vector<Polynomial<F>> factors{roots_with_power_one_vartime(f, F{}, units)};
  for (std::uint32_t trial = 0; !factors.empty(); ++trial) {
    Polynomial<F> factor = std::move(factors.back());
    factors.pop_back();
    if (factor.size() == 2) roots.insert(lies_in_fp(factor[0]) ? roots.begin() : roots.end(), -factor[0]);
    if (factor.size() <= 2) continue;
    const Polynomial<F> part = roots_with_power_one_vartime(factor, scattered_element<F>(trial), units >> 1);
    factors.push_back(divide_by_monic_vartime(factor, part));
    factors.push_back(part);
  }
  return roots;
}

}  // namespace sidh::detail
