// The order O0 as the endomorphisms of E0: y^2 = x^3 + x, for p = 3 mod 4.
//
// i is (x, y) -> (-x, iy), j is Frobenius, and ab is a after b. That leaves omega = (i + j)/2, which takes P
// to iH + jH for a half H of P. Such halves may lie over Fp4, but a formula over Fp2 gets round them:
//
// Let e run over the roots 0, i and -i of the cubic. A half H of P is a choice of the three roots
// r(e) = sqrt(x(P) - e) with the product y(P). With r, r' and r" for those, H = (r^2 + rr' + rr" + r'r",
// (r + r')(r + r")(r' + r")) (Zarhin 2016). Two halves with the roots u and v have a sum with the roots
// (u v' v" - v u' u")/(v^2 - u^2), by the addition law of Jacobi's functions. For iH and jH that needs only
// the products uv, which are -i (x + e)^((p + 1)/2).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../curve/full_point.hpp"
#include "../field/concepts.hpp"
#include "../field/scattered.hpp"
#include "../quaternion/order.hpp"

namespace sidh::detail {

template <QuadraticField F>
FullCurve<F> curve_e0() {
  return FullCurve<F>{*Curve<F>::from_coefficient(F{})};
}

/// Of its magnitude.
inline Scalar scalar_vartime(const Integer& k) { return Scalar{k.words({})}.truncated(k.bit_length()); }

template <QuadraticField F>
FullPoint<F> apply_i(const FullPoint<F>& p) {
  return {-p.x, p.y * F::i(), p.z};
}

template <QuadraticField F>
FullPoint<F> apply_omega_vartime(const FullCurve<F>& e0, const FullPoint<F>& p) {
  // The formula divides by zero where x is imaginary, or infinite. Then P is a difference of two other
  // points.
  const auto is_special = [](const FullPoint<F>& q) {
    return F{q.x * q.z.conjugate()}.real().is_zero().reveal();
  };
  if (is_special(p)) {
    for (std::uint32_t index = 0;; ++index) {
      const auto shift = e0.lift(scattered_element<F>(index));
      if (!shift || is_special(*shift) || is_special(e0.add(p, *shift))) continue;
      return e0.subtract(apply_omega_vartime(e0, e0.add(p, *shift)), apply_omega_vartime(e0, *shift));
    }
  }
  const FullPoint<F> affine = *p.normalized();
  const Natural exponent = (F::characteristic() + 1) >> 1;
  const F scale = F{(affine.x + affine.x.conjugate()) * F::i()}.inverse();
  const auto root = [&](const F& e) -> F {
    const F w = affine.y * F{affine.x + e}.inverse();
    return public_power_of<4>(F{affine.x + e}, exponent) * (w.conjugate() + F::i() * w) * scale;
  };
  const F r = root(F{});
  const F s = root(F::i());
  const F t = root(-F::i());
  return {(r + s) * (r + t), (r + s) * (r + t) * (s + t)};
}

/// The image of a point of E0 under g + h omega.
template <QuadraticField F>
FullPoint<F> apply_vartime(const FullCurve<F>& e0, const std::array<Gaussian, 2>& endomorphism,
                           const FullPoint<F>& p) {
  const Integer exponent = F::characteristic() + 1;  // which kills every point
  const auto times = [&](const Gaussian& g, const FullPoint<F>& q) {
    return e0.add(e0.multiply(q, scalar_vartime(modulo(g.re, exponent))),
                  e0.multiply(apply_i(q), scalar_vartime(modulo(g.im, exponent))));
  };
  const auto& [g, h] = endomorphism;
  return h == Gaussian{} ? times(g, p) : e0.add(times(g, p), times(h, apply_omega_vartime(e0, p)));
}

}  // namespace sidh::detail
