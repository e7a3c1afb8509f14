// The orders of torsion groups, and the cofactors that lead into them.
//
// Over Fp2, a supersingular curve and its twist are the groups (Z/n)^2 for n = p + 1 and n = p - 1. A
// Montgomery curve with B = 1 has a point of order 4, so it is the one whose n is a multiple of 4.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <utility>

#include "../core/factored.hpp"
#include "../core/natural.hpp"
#include "../core/result.hpp"
#include "../field/concepts.hpp"
#include "ladder.hpp"

namespace sidh::detail {

/// The n of the curve with B = 1.
inline Natural untwisted_exponent(const Natural& p) { return p.words()[0] % 4 == 3 ? p + 1 : p - 1; }

/// What kills every point of a curve if it is supersingular. Over Fp it has p + 1 points.
template <FiniteField F>
Natural supersingular_exponent_vartime(const F& b) {
  const Natural p = F::characteristic();
  if constexpr (QuadraticField<F>) {
    return b.is_square_vartime() ? untwisted_exponent(p) : p + p - untwisted_exponent(p);
  } else {
    return p + 1;
  }
}

/// A divisor of p + 1 or p - 1. For any other number, and for 0 and 1, its makers give out_of_range.
struct TorsionOrder {
  static Result<TorsionOrder> of(const Natural& p, Natural order) {
    if (order < 2) return Error::out_of_range;
    for (const bool p_plus_one : {true, false}) {
      const Natural exponent = p_plus_one ? p + 1 : p - 1;
      Natural cofactor = exponent / order;
      if (cofactor * order == exponent)
        return TorsionOrder{std::move(order), std::move(cofactor), p_plus_one};
    }
    return Error::out_of_range;
  }

  // These two do not multiply out a number that is far too large.
  static Result<TorsionOrder> of(const Natural& p, unsigned ell, std::size_t e) {
    if (e > p.bit_length()) return Error::out_of_range;
    return of(p, ell == 2 ? Natural{1} << e : Natural{ell}.pow(e));
  }
  static Result<TorsionOrder> of(const Natural& p, const Factored& order) {
    if (order.bits() > static_cast<double>(p.bit_length() + 1)) return Error::out_of_range;
    return of(p, order.value());
  }

  Natural order;
  Natural cofactor;
  bool in_p_plus_one;
};

/// A public positive integer as 2^twos 3^threes rest, since doublings and triplings beat a ladder. Its
/// little-endian words are an array or a vector.
template <class Words>
struct Smooth {
  constexpr explicit Smooth(const Words& n) : twos{trailing_zeros_vartime(n)}, rest{n} {
    shift_right_in_place(rest, twos);
    for (Words third = rest; divide_vartime(third, 3) == 0; ++threes) rest = third;
  }

  std::size_t twos;
  std::size_t threes = 0;
  Words rest;
};

/// [k]P, for each of one or two points.
template <Field F, class AnyCurve, std::size_t Count, class Words>
std::array<Point<F>, Count> smooth_multiples(const AnyCurve& curve, std::array<Point<F>, Count> points,
                                             const Smooth<Words>& k) {
  points = repeated_multiples<3>(curve, repeated_multiples<2>(curve, points, k.twos), k.threes);
  if (const std::size_t bits = bit_length_vartime(k.rest); bits > 1) {
    for (Point<F>& p : points) p = multiple(curve, p, Scalar{k.rest}.truncated(bits));
  }
  return points;
}

template <Field F, class AnyCurve, class Words>
Point<F> smooth_multiple(const AnyCurve& curve, const Point<F>& p, const Smooth<Words>& k) {
  return smooth_multiples(curve, std::array{p}, k)[0];
}

}  // namespace sidh::detail
