// A supersingular curve for any prime (Bröker 2009).
//
// A curve with complex multiplication by the discriminant -d is supersingular modulo p if -d is no square
// there. For p = 3 mod 4, that gives y^2 = x^3 + x. For other primes, a prime d = 3 mod 4 has an odd class
// number, so its class polynomial has a root in Fp.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "../core/primality.hpp"
#include "class_polynomial.hpp"
#include "weierstrass.hpp"

namespace sidh {
namespace detail {

/// For p = 1 mod 4. It is the first of class number one, if one serves. Otherwise it has the least class
/// number among the first few, since finding a root takes time quadratic in that.
template <PrimeField F>
int inert_discriminant_vartime() {
  const auto is_inert = [](int d) { return !F{d}.is_square().reveal(); };
  for (const int d : {3, 7, 8, 11, 19, 43, 67, 163}) {
    if (is_inert(d)) return d;
  }
  int best = 0;
  for (int d = 23, found = 0; found < 16; d += 4) {
    if (!is_prime(static_cast<unsigned>(d)) || !is_inert(d)) continue;
    if (found++ == 0 || reduced_forms(d).size() < reduced_forms(best).size()) best = d;
  }
  return best;
}

/// For p = 1 mod 4.
template <PrimeField F>
F supersingular_invariant_vartime() {
  Polynomial<F> polynomial;
  for (const Integer& n : class_polynomial(inert_discriminant_vartime<F>()))
    polynomial.push_back(n.is_negative() ? -F{n.magnitude()} : F{n.magnitude()});
  return roots_vartime(polynomial).at(0);
}

}  // namespace detail

/// A supersingular curve with (p + 1)^2 points over Fp2, always the same one. If p = 3 mod 4, it is
/// y^2 = x^3 + x. Otherwise its B is i, which is no square: see torsion_order.hpp.
template <QuadraticField F>
FullCurve<F> supersingular_curve() {
  if (F::characteristic().words()[0] % 4 == 3) return FullCurve<F>{*Curve<F>::from_coefficient(F{})};
  const F j{detail::supersingular_invariant_vartime<typename F::Base>(), typename F::Base{}};
  return *FullCurve<F>::twisted(*Curve<F>::from_j_invariant(j), F::i());
}

}  // namespace sidh
