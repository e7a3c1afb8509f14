// Scalar multiplication on the Kummer line, in constant time.
//
// In the detail functions, AnyCurve is Curve or AffineCurve, and Bits is Scalar or anything else
// with size() and bit(i).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../core/scalar.hpp"
#include "curve.hpp"
#include "lanes.hpp"
#include "point.hpp"

namespace sidh {
namespace detail {

template <Field F>
struct Neighbours {
  Point<F> multiple;  // [k]P
  Point<F> next;      // [k + 1]P
};

/// Montgomery's ladder on P = (x : z), which must be neither the identity nor (0, 0). With z = One
/// and an affine curve, a bit costs 6M + 4S.
template <Field F, class AnyCurve, class Z, class Bits>
Neighbours<F> ladder_steps(const AnyCurve& curve, const F& x, const Z& z, const Bits& k) {
  const auto [a24, c24] = doubling_constants(curve);
  Point<F> low = Point<F>::identity();
  Point<F> high{x, z * F::one()};
  Choice swapped;
  for (std::size_t i = k.size(); i-- > 0;) {
    swap_if(swapped ^ k.bit(i), low, high);
    swapped = k.bit(i);
    const Hadamard hadamard{low};
    const auto [sum, difference] = differential_factors(hadamard, Hadamard{high});
    const Doubling<F> doubling{hadamard};
    // If z and c24 are both One, the first two cost nothing, and no product is left without a partner.
    const auto by_denominators = products(z, sum, c24, doubling.squares.difference);
    const auto by_numerators = products(x, difference, a24, doubling.cross);
    rebuild(low, [&] { return doubling.finish(by_denominators.second, by_numerators.second); });
    high.x = by_denominators.first;
    high.z = by_numerators.first;
  }
  swap_if(swapped, low, high);
  return {low, high};
}

/// The same, on the fastest field for its length.
template <Field F, class AnyCurve, class Z, class Bits>
Neighbours<F> montgomery_ladder(const AnyCurve& curve, const F& x, const Z& z, const Bits& k) {
  return on_field_for_runs<F>(k.size(), [&]<class G>(std::type_identity<G>) -> Neighbours<F> {
    const auto [low, high] = ladder_steps<G>(converted<G>(curve), converted<G>(x), converted<G>(z), k);
    return {converted<F>(low), converted<F>(high)};
  });
}

/// The ladder's product fails on the identity and on (0, 0), where the parity of k is all that matters.
template <Field F>
Point<F> unless_parity_decides(const Point<F>& p, const Scalar& k, const Point<F>& product) {
  const Choice parity_decides = p.x.is_zero() ^ p.z.is_zero();
  return Point<F>::select(parity_decides, Point<F>::select(k.bit(0), p, Point<F>::identity()), product);
}

/// [k]P for every P.
template <Field F, class AnyCurve>
Point<F> multiple(const AnyCurve& curve, const Point<F>& p, const Scalar& k) {
  return unless_parity_decides(p, k, montgomery_ladder<F>(curve, p.x, p.z, k).multiple);
}

/// [ell^count]P.
template <Field F, class AnyCurve>
Point<F> repeated_multiple(const AnyCurve& curve, Point<F> p, unsigned ell, std::size_t count) {
  for (; count > 0; --count) {
    if (ell == 2) {
      apply_in_place(p, [&](const Hadamard<F>& h) { return curve.doubled(h); });
    } else if (ell == 3) {
      p = curve.tripled(p);
    } else {
      p = multiple(curve, p, Scalar{ell}.trimmed_vartime());
    }
  }
  return p;
}

/// The same for a degree known at compile time, which instantiates only its own formula.
template <unsigned Ell, Field F, class AnyCurve>
Point<F> repeated_multiple(const AnyCurve& curve, Point<F> p, std::size_t count) {
  if constexpr (Ell == 2) {
    for (; count > 0; --count) apply_in_place(p, [&](const Hadamard<F>& h) { return curve.doubled(h); });
  } else if constexpr (Ell == 3) {
    for (; count > 0; --count) p = curve.tripled(p);
  } else {
    p = repeated_multiple(curve, p, Ell, count);
  }
  return p;
}

/// The same for one point or two, on the fastest field for the length of the run.
template <unsigned Ell, Field F, class AnyCurve, std::size_t Count>
  requires(Count == 1 || Count == 2)
std::array<Point<F>, Count> repeated_multiples(const AnyCurve& curve, std::array<Point<F>, Count> points,
                                               std::size_t count) {
  on_field_for_runs<F, Count>(count, [&]<class G>(std::type_identity<G>) {
    if constexpr (std::is_same_v<G, F>) {
      for (Point<F>& p : points) p = repeated_multiple<Ell>(curve, p, count);
    } else {
      const Point<G> each = repeated_multiple<Ell>(converted<G>(projective(curve)),
                                                   abreast<G>(points.front(), points.back()), count);
      for (std::size_t k = 0; k < Count; ++k) points[k] = in_lane(each, k);
    }
  });
  return points;
}

/// Whether P has the prime order Ell.
template <unsigned Ell, Field F, class AnyCurve>
Choice has_order(const AnyCurve& curve, const Point<F>& p) {
  return (!p.z.is_zero()) & repeated_multiple<Ell>(curve, p, 1).is_identity();
}

/// The same for an ell that is given at run time.
template <Field F, class AnyCurve>
Choice has_order(const AnyCurve& curve, const Point<F>& p, unsigned ell) {
  return (!p.z.is_zero()) & repeated_multiple(curve, p, ell, 1).is_identity();
}

/// The part of the addition law that does not involve y. For R = (X : Z) and a point T with
/// abscissa t, x(R ∓ T) = (even ± 2 y(R) y(T) Z^2) / denominator.
template <Field F>
struct Chord {
  Chord(const F& a, const Point<F>& r, const F& t) {
    const F tx = t * r.x;
    const F tz = t * r.z;
    even = (lazy(tx) + r.z) * (lazy(r.x) + tz) + times<2>(a * tx * r.z);
    denominator = (lazy(r.x) - tz).square();
  }

  /// 2 y(R) y(T) Z^2 times the z of `difference`, which is R - T (Okeya and Sakurai 2001).
  [[nodiscard]] F ordinates(const Point<F>& difference) const {
    return difference.x * denominator - difference.z * even;
  }

  F even;
  F denominator;
};

/// Whether S is R + T or R - T on the curve with coefficient a, where T has the abscissa t. Their two
/// abscissas have the sum 2 even/denominator and the product (tX - Z)^2/denominator (Montgomery 1987).
template <Field F>
Choice is_sum_or_difference(const F& a, const Point<F>& r, const F& t, const Point<F>& s) {
  const Chord<F> chord{a, r, t};
  const F quadratic = s.x * (chord.ordinates(s) - s.z * chord.even) + ((t * r.x - r.z) * s.z).square();
  return quadratic.is_zero() & is_point(r) & is_point(s);
}

/// Whether the three values are x(P), x(Q) and x(P - Q) on the curve with coefficient a, or on its twist.
template <Field F>
Choice lies_on(const F& a, const Basis<F>& basis) {
  return is_sum_or_difference(a, Point<F>{basis.p}, basis.q, Point<F>{basis.difference});
}

/// R + C, from R, R - T, the abscissas of T and C, and the ratio y(C)/y(T) (Faz-Hernandez et al. 2018,
/// section 3.3). It needs R ≠ C, and neither R nor R - T may be the identity.
template <Field F>
Point<F> add_by_ordinate_ratio(const F& a, const Neighbours<F>& r, const F& t, const F& c,
                               const Fraction<F>& ratio) {
  const Chord<F> chord{a, r.multiple, c};
  const F scale = r.next.z * ratio.denominator;
  return {chord.even * scale - Chord<F>{a, r.multiple, t}.ordinates(r.next) * ratio.numerator,
          chord.denominator * scale};
}

/// P + [k]Q as a ladder on Q and one addition: 6M + 4S a bit, one M fewer than the three-point
/// ladder. Q must have an order above 2, and P must not be a multiple of Q.
template <Field F, class Bits>
Point<F> basis_combination(const AffineCurve<F>& curve, const Basis<F>& basis, const Bits& k) {
  const F a = curve.coefficient();
  const Point<F> p{basis.p};
  const Point<F> difference{basis.difference};
  const Neighbours<F> r = montgomery_ladder<F>(curve, basis.q, One{}, k);
  // With T = -Q, y(P)/y(T) = -y(P) y(Q) / y(Q)^2.
  const Fraction<F> ratio{-Chord<F>{a, p, basis.q}.ordinates(difference), times<2>(cubic(a, basis.q))};
  const Point<F> sum = add_by_ordinate_ratio(a, r, basis.q, basis.p, ratio);
  return Point<F>::select(r.multiple.is_identity(), p,
                          Point<F>::select(r.next.is_identity(), difference, sum));
}

}  // namespace detail

/// [k]P, by Montgomery's ladder.
template <Field F>
Point<F> ladder(const Curve<F>& curve, const Point<F>& p, const Scalar& k) {
  const ConstantTimeScope scope;
  return detail::point_if(detail::is_point(p), detail::multiple(curve, p, k));
}

/// The same for a public k. The time depends on k, but not on the curve or the point.
template <InvertibleField F>
Point<F> ladder_vartime(const Curve<F>& curve, const Point<F>& p, const Scalar& k) {
  const ConstantTimeScope scope;
  const Scalar bits = k.trimmed_vartime();
  // One inversion makes both affine, which saves two products a bit.
  if (2 * bits.size() <= detail::products_per_inversion + 8) return ladder(curve, p, bits);
  const auto [c, z] = detail::invert_all(std::array{curve.four_c(), p.z});
  const detail::AffineCurve<F> affine{curve.a_plus_2c() * c};
  const Point<F> product = detail::montgomery_ladder<F>(affine, p.x * z, detail::One{}, bits).multiple;
  return detail::point_if(detail::is_point(p), detail::unless_parity_decides(p, bits, product));
}

/// P + [k]Q, from the lowest bit up, in 7M + 4S a bit and one inversion (Faz-Hernandez et al. 2018,
/// algorithm 2). A basis of another curve gives (0 : 0). So may a partial sum that is the identity or
/// (0, 0), which cannot happen for a basis of order above 2.
template <Field F>
Point<F> three_point_ladder(const Curve<F>& curve, const Basis<F>& basis, const Scalar& k) {
  const ConstantTimeScope scope;
  const auto affine = detail::to_affine(curve);
  Point<F> step{basis.q};  // [2^i]Q
  Point<F> total{basis.p};
  Point<F> behind{basis.difference};  // total - step
  Choice swapped;
  for (std::size_t i = 0; i < k.size(); ++i) {
    // A one adds the step to the total, and a zero subtracts it from the point behind.
    detail::swap_if(swapped ^ k.bit(i), total, behind);
    swapped = k.bit(i);
    const detail::Hadamard hadamard{step};
    behind = detail::differential_sum(hadamard, detail::Hadamard{behind}, total.x, total.z);
    step = affine.doubled(hadamard);
  }
  return detail::point_if(detail::lies_on(affine.coefficient(), basis),
                          Point<F>::select(swapped, behind, total));
}

}  // namespace sidh
