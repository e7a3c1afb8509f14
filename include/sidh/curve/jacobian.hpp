// Long runs of doublings on points with both coordinates.
//
// The curve By^2 = x^3 + Ax^2 + x becomes v^2 = u^3 + au + b under u = 3B(3x + A) and v = 27B^2 y, where
// a = 27B^2 (3 - A^2). There a point has modified Jacobian coordinates (Cohen, Miyaji and Ono 1998).
#pragma once

#include <cstddef>

#include "full_point.hpp"

namespace sidh::detail {

/// u = X/Z^2 and 2v = Y/Z^3. Every point with Z = 0 stands for the identity.
template <Field F>
struct JacobianPoint {
  F x;
  F y;
  F z;
  F t;  // aZ^4
};

/// [2]P, for every P, in 4M + 4S.
template <Field F>
JacobianPoint<F> doubled(const JacobianPoint<F>& p) {
  const auto [xx, yy] = squares(p.x, p.y);
  const auto slope = lazy_if_roomy(xx) + xx + xx + p.t;
  const auto [slope_squared, y4] = squares(slope, yy);
  const auto [s, z] = products(p.x, yy, p.y, p.z);
  const F x = lazy_if_roomy(slope_squared) - s - s;
  const auto run = lazy_if_roomy(s) - x;
  const auto [rise, t] = products(slope, lazy(run) + run, y4, p.t);
  return {x, rise - y4, z, t};
}

/// Takes the points of a curve to those coordinates and back.
template <Field F>
class JacobianCurve {
 public:
  explicit JacobianCurve(const FullCurve<F>& curve)
      : three_b_{times<3>(curve.b())},
        shift_{three_b_ * curve.a()},
        y_scale_{times<6, F>(three_b_.square())},
        a_{times<3, F>(times<3, F>(three_b_.square()) - shift_.square())} {}

  [[nodiscard]] JacobianPoint<F> from_full(const FullPoint<F>& p) const {
    const F zz = p.z.square();
    return {times<3, F>(three_b_ * p.x * p.z) + shift_ * zz, y_scale_ * p.y * zz, p.z, a_ * zz.square()};
  }

  [[nodiscard]] FullPoint<F> to_full(const JacobianPoint<F>& p) const {
    const F zz = p.z.square();
    const FullPoint<F> finite{times<2, F>(three_b_ * p.z) * (p.x - shift_ * zz), p.y, y_scale_ * zz * p.z};
    return FullPoint<F>::select(p.z.is_zero(), FullPoint<F>::identity(), finite);
  }

 private:
  F three_b_;
  F shift_;    // 3AB
  F y_scale_;  // 54B^2
  F a_;
};

}  // namespace sidh::detail
