// The Tate and Weil pairings of any points, by Miller's algorithm.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>

#include "../core/primality.hpp"
#include "../core/result.hpp"
#include "../curve/full_point.hpp"
#include "../curve/torsion.hpp"
#include "../field/scattered.hpp"
#include "roots_of_unity.hpp"

namespace sidh {
namespace detail {

/// The value at Q of the monic function with divisor n(P) - n(O), for [n]P = O. There is none if a
/// line of the computation passes through Q, which makes Q a multiple of P.
template <Field F>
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

/// Ell^e, if it divides p + 1 or p - 1 and kills each of the `torsion` points.
template <unsigned Ell, class Prime>
Result<TorsionOrder<Prime>> pairing_order(const FullCurve<Fp2<Prime>>& curve, std::size_t e,
                                          std::initializer_list<FullPoint<Fp2<Prime>>> torsion) {
  static_assert(is_prime(Ell), "The order of a pairing is a power of a prime.");
  const auto order = TorsionOrder<Prime>::of(Ell, e);
  if (!order) return order;
  for (const auto& point : torsion) {
    if (!curve.contains(point)) return Error::not_on_curve;
    if (!repeated_multiple<Ell>(curve.kummer(), point.kummer(), e).is_identity().reveal())
      return Error::wrong_order;
  }
  return order;
}

}  // namespace detail

/// The Weil pairing of order n = Ell^e, (-1)^n f_P(Q)/f_Q(P). The errors are out_of_range unless
/// e > 0 and n divides p + 1 or p - 1, not_on_curve, and wrong_order unless n kills both points.
template <unsigned Ell, class Prime>
Result<Fp2<Prime>> weil_pairing_vartime(const FullCurve<Fp2<Prime>>& curve, const FullPoint<Fp2<Prime>>& p,
                                        const FullPoint<Fp2<Prime>>& q, std::size_t e) {
  const auto n = detail::pairing_order<Ell>(curve, e, {p, q});
  if (!n) return n.error();
  const auto forward = detail::miller_function(curve, p, q, n->order);
  const auto backward = detail::miller_function(curve, q, p, n->order);
  if (!forward || !backward) return Fp2<Prime>::one();
  const Fp2<Prime> ratio = *forward / *backward;
  return Ell == 2 ? ratio : -ratio;
}

/// The reduced Tate pairing of order n = Ell^e, f_P(Q)^((p^2 - 1)/n). Q is any point of the curve;
/// otherwise the errors are those of the Weil pairing.
template <unsigned Ell, class Prime>
Result<Fp2<Prime>> tate_pairing_vartime(const FullCurve<Fp2<Prime>>& curve, const FullPoint<Fp2<Prime>>& p,
                                        const FullPoint<Fp2<Prime>>& q, std::size_t e) {
  using F = Fp2<Prime>;
  const auto n = detail::pairing_order<Ell>(curve, e, {p});
  if (!n) return n.error();
  if (!curve.contains(q)) return Error::not_on_curve;

  auto value = detail::miller_function(curve, p, q, n->order);
  // For a multiple Q of P, evaluate at (Q + R) - (R), with any R that is not one too.
  for (unsigned index = 0; !value; ++index) {
    if (index == 1024) return Error::dependent_points;  // P generates the whole group
    const auto r = curve.lift(detail::scattered_element<F>(index));
    if (!r) continue;
    const auto above = detail::miller_function(curve, p, curve.add(q, *r), n->order);
    const auto below = detail::miller_function(curve, p, *r, n->order);
    if (above && below) value = *above / *below;
  }
  if (n->in_p_plus_one) return detail::final_exponentiation(*value, detail::Smooth{n->cofactor});
  return F{detail::public_power_of(value->norm(), n->cofactor)};
}

}  // namespace sidh
