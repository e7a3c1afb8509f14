// The curve that the tests of curves, isogenies and pairings share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "djp.hpp"
#include "seeded_random.hpp"

namespace sidh::test {

/// p + 1 = 2^63 3^41 11, so that every kind of isogeny has a kernel.
using DjpField = Fp2<primes::Djp>;

/// A supersingular curve with nothing special about it.
inline Curve<DjpField> generic_curve() {
  static const auto key = Exchange<params::Djp>::generate_bob(SeededRandom{}).public_key;
  return *Curve<DjpField>::from_basis(key.basis());
}

using Toy = Fp2<primes::P431>;

/// Every supersingular Montgomery curve over a small Fp2.
template <class Prime>
std::vector<Curve<Fp2<Prime>>> supersingular_curves() {
  SeededRandom random;
  std::vector<Curve<Fp2<Prime>>> curves;
  constexpr auto p = Prime::modulus[0];
  for (std::uint64_t k = 0; k < p * p; ++k) {
    const auto curve = Curve<Fp2<Prime>>::from_coefficient({k % p, k / p});
    if (curve && is_supersingular(*curve, random)) curves.push_back(*curve);
  }
  return curves;
}

inline const std::vector<Curve<Toy>>& toy_curves() {
  static const auto curves = supersingular_curves<primes::P431>();
  return curves;
}

template <Field F>
FullPoint<F> random_point(const FullCurve<F>& group, SeededRandom& random) {
  while (true) {
    if (const auto point = group.lift(F::random(random))) return *point;
  }
}

/// [ell^count]P, by the public ladder.
template <Field F>
Point<F> times_power(const Curve<F>& curve, Point<F> p, unsigned ell, std::size_t count) {
  for (; count > 0; --count) p = ladder(curve, p, Scalar{ell}.trimmed_vartime());
  return p;
}

template <Field F>
bool has_order(const Curve<F>& curve, const Point<F>& p, unsigned ell, std::size_t e) {
  const Point<F> bottom = times_power(curve, p, ell, e - 1);
  return !bottom.is_identity().reveal() && times_power(curve, bottom, ell, 1).is_identity().reveal();
}

/// Whether P, Q and P - Q, times `cofactor`, have the order ell^e, and no multiple of P meets Q at the
/// bottom.
template <Field F>
bool spans(const Curve<F>& curve, const Basis<F>& basis, unsigned ell, std::size_t e, unsigned cofactor = 1) {
  const auto bottom = [&](const F& x) {
    return times_power(curve, times_power(curve, Point<F>{x}, cofactor, 1), ell, e - 1);
  };
  const Point<F> p = bottom(basis.p);
  const Point<F> q = bottom(basis.q);
  for (unsigned k = 0; k < ell; ++k) {
    if (times_power(curve, p, k, 1) == q) return false;
  }
  return has_order(curve, p, ell, 1) && has_order(curve, q, ell, 1) &&
         has_order(curve, bottom(basis.difference), ell, 1);
}

}  // namespace sidh::test
