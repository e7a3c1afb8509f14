// Telling supersingular curves from ordinary ones.
#pragma once

#include <cstddef>

#include "../core/random.hpp"
#include "../field/fp2.hpp"
#include "curve.hpp"
#include "torsion.hpp"

namespace sidh {
namespace detail {

/// How many random points make a wrong "yes" less likely than 2^-128. On an ordinary curve, one
/// passes with a chance below 16/p, which says nothing on the very smallest primes; there, the
/// probes cover the whole field many times over.
constexpr std::size_t supersingularity_probes(std::size_t bits) {
  return bits <= 5 ? 2048 : divide_rounding_up(128, bits - 5);
}

/// Every abscissa of a supersingular curve belongs to a point of order dividing p + 1 or p - 1
/// (Costello-Longa-Naehrig 2016, section 9). One multiplication tests both, since [p ± 1]T is
/// then the identity or ±[2]T.
template <bool ByPPlusOne, class Prime, RandomSource Random>
bool passes_probes(const AffineCurve<Fp2<Prime>>& curve, Random& random) {
  static constexpr Smooth exponent{group_exponent<Prime>(ByPPlusOne)};
  for (std::size_t probe = 0; probe < supersingularity_probes(Modulus<Prime>::bits); ++probe) {
    const Point<Fp2<Prime>> point{Fp2<Prime>::random(random)};
    const auto product = smooth_multiple(curve, point, exponent);
    if (!(product.is_identity() | same_point(product, curve.doubled(point))).reveal()) return false;
  }
  return true;
}

}  // namespace detail

/// A "no" is certain. A "yes" is wrong with a chance below 2^-128, if whoever chose the curve
/// cannot predict the random source.
template <class Prime, RandomSource Random = SystemRandom>
bool is_supersingular(const Curve<Fp2<Prime>>& curve, Random&& random = {}) {
  return detail::passes_probes < Prime::nonresidue == -1 > (detail::to_affine(curve), random);
}

}  // namespace sidh
