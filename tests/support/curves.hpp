// The curve that the tests of curves, isogenies and pairings share.
#pragma once

#include <cstddef>
#include <ostream>

#include <sidh/sidh.hpp>

#include "djp.hpp"
#include "seeded_random.hpp"

namespace sidh {

template <Field F>
std::ostream& operator<<(std::ostream& out, const Point<F>& p) {
  return out << '(' << p.x << " : " << p.z << ')';
}

}  // namespace sidh

namespace sidh::test {

/// p + 1 = 2^63 3^41 11, so that every kind of isogeny has a kernel.
using DjpField = Fp2<primes::Djp>;

/// A supersingular curve with nothing special about it.
inline Curve<DjpField> generic_curve() {
  static const auto key = Exchange<params::Djp>::generate_bob(SeededRandom{}).public_key;
  return *Curve<DjpField>::from_basis(key.basis());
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

}  // namespace sidh::test
