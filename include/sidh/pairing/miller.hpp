// The Tate and Weil pairings of any points, by Miller's algorithm.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>

#include "../core/result.hpp"
#include "../curve/full_point.hpp"
#include "../field/concepts.hpp"
#include "../field/scattered.hpp"

namespace sidh::detail {

/// The value at Q of the monic function with divisor n(P) - n(O), for [n]P = O. There is none if a
/// line of the computation passes through Q, which makes Q a multiple of P.
template <InvertibleField F>
std::optional<F> miller_function(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                                 Scalar n) {
  const auto at = q.normalized();
  if (!at) return std::nullopt;
  F numerator = F::one();
  F denominator = F::one();
  FullPoint<F> v = FullPoint<F>::identity();
  const auto step = [&](const FullPoint<F>& w) {
    const FullPoint<F> sum = curve.unchecked_add({}, v, w);
    if (!(v.is_identity() | w.is_identity()).reveal()) {
      const F vertical = at->x * v.z - v.x;
      if (sum.is_identity().reveal()) {
        numerator = numerator * vertical;
        denominator = denominator * v.z * curve.b();  // x and y both begin with the factor B
      } else {
        const auto [rise, run] = curve.unchecked_slope({}, v, w);
        numerator = numerator * (run * (at->y * v.z - v.y) - rise * vertical) * sum.z;
        denominator = denominator * run * v.z * (at->x * sum.z - sum.x);
      }
    }
    v = sum;
  };
  for (std::size_t i = n.trimmed_vartime().size(); i-- > 0;) {
    numerator = numerator.square();
    denominator = denominator.square();
    step(v);
    if (n.bit(i).reveal()) step(p);
  }
  if ((numerator * denominator).is_zero().reveal()) return std::nullopt;
  return numerator * denominator.inverse();
}

/// Whether P is on the curve, and n kills it.
template <Field F>
Result<void> check_torsion(const FullCurve<F>& curve, const FullPoint<F>& p, const Natural& n) {
  if (!curve.contains(p)) return Error::not_on_curve;
  if (!multiple(curve.kummer(), p.kummer(), n).is_identity().reveal()) return Error::wrong_order;
  return {};
}

/// (-1)^n f_P(Q)/f_Q(P).
template <InvertibleField F>
Result<F> miller_weil_vartime(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                              const Natural& n) {
  for (const FullPoint<F>& point : {p, q}) {
    if (const auto checked = check_torsion(curve, point, n); !checked) return checked.error();
  }
  const auto forward = miller_function(curve, p, q, n);
  const auto backward = miller_function(curve, q, p, n);
  if (!forward || !backward) return F::one();
  const F ratio = *forward * backward->inverse();
  return n % 2 == 0 ? ratio : F{-ratio};
}

/// f_P(Q) up to an n-th power, for any Q of the curve.
template <FiniteField F>
Result<F> miller_tate_vartime(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                              const Natural& n) {
  if (const auto checked = check_torsion(curve, p, n); !checked) return checked.error();
  if (!curve.contains(q)) return Error::not_on_curve;
  if (const auto value = miller_function(curve, p, q, n)) return *value;
  // For a multiple Q of P, evaluate at (Q + R) - (R), with any R that is not one too.
  for (unsigned index = 0; index < 1024; ++index) {
    const auto r = curve.lift(scattered_element<F>(index));
    if (!r) continue;
    const auto above = miller_function(curve, p, curve.add(q, *r), n);
    const auto below = miller_function(curve, p, *r, n);
    if (above && below) return F{*above * below->inverse()};
  }
  return Error::dependent_points;  // P generates the whole group
}

}  // namespace sidh::detail
