// Telling supersingular curves from ordinary ones.
#pragma once

#include <cstddef>

#include "../core/random.hpp"
#include "../field/fp2.hpp"
#include "curve.hpp"
#include "torsion_order.hpp"

namespace sidh {
namespace detail {

/// How many random points make a wrong "yes" less likely than 2^-128. On an ordinary curve, one passes with a
/// chance below 16/p over Fp2, and below 16/sqrt(p) over Fp. That says nothing on the very smallest primes;
/// there, the probes cover the whole field many times over.
template <FiniteField F>
constexpr std::size_t supersingularity_probes(std::size_t prime_bits) {
  const std::size_t bits = QuadraticField<F> ? prime_bits : (prime_bits + 1) / 2;
  return bits <= 5 ? 2048 : divide_rounding_up(128, bits - 5);
}

/// Over Fp, a supersingular curve and its twist both have p + 1 points, so that is the `exponent`. Over Fp2,
/// every abscissa belongs to a point of order dividing p + 1 or p - 1 (Costello-Longa-Naehrig 2016,
/// section 9). A multiplication by either one tests both, since [p ± 1]T is then the identity or ±[2]T.
template <FiniteField F, class Words, RandomSource Random>
bool passes_probes_vartime(const AffineCurve<F>& curve, const Smooth<Words>& exponent, std::size_t prime_bits,
                           Random& random) {
  for (std::size_t probe = 0; probe < supersingularity_probes<F>(prime_bits); ++probe) {
    const Point<F> point{F::random(random)};
    const Point<F> product = smooth_multiple(curve, point, exponent);
    if (product.is_identity().reveal()) continue;
    if (!QuadraticField<F> || !same_point(product, curve.doubled(point)).reveal()) return false;
  }
  return true;
}

}  // namespace detail

/// Over Fp or Fp2. A "no" is certain. A "yes" is wrong with a chance below 2^-128, if whoever chose the curve
/// cannot predict the random source.
template <FiniteField F, RandomSource Random = SystemRandom>
bool is_supersingular(const Curve<F>& curve, Random&& random = {}) {
  const Natural p = F::characteristic();
  const Natural exponent = QuadraticField<F> ? detail::untwisted_exponent(p) : p + 1;
  return detail::passes_probes_vartime(detail::to_affine(curve), detail::Smooth{exponent.words()},
                                       p.bit_length(), random);
}

}  // namespace sidh
