// The end of a chain, from a theta surface to a product of curves.
//
// A surface is a product exactly if one of ten quadrics, the even theta constants, vanishes at its null
// point. Then all its points lie on that quadric, whose two rulings are the Kummer lines of the two curves.
// For the dual null point (x : y : z : t) of a step's codomain, four of the ten are H(x^2 : y^2 : z^2 : t^2),
// and the others are xy ± zt, xz ± yt and xt ± yz. One of the four vanishes if the step's dual is a gluing,
// and one of the six if the step's domain was a product already.
#pragma once

#include <array>

#include "../curve/curve.hpp"
#include "theta.hpp"

namespace sidh::detail {

template <Field F>
Choice came_from_product(const Theta<F>& null) {
  const auto agree = [](const F& a, const F& b) { return equal<F>(a.square(), b.square()); };
  const auto& [x, y, z, t] = null;
  return agree(x * y, z * t) | agree(x * z, y * t) | agree(x * t, y * z);
}

/// A Kummer line with theta coordinates of level 2, and its Montgomery model: A = -2(a^4 + b^4)/(a^4 - b^4).
template <Field F>
struct ThetaLine {
  [[nodiscard]] Curve<F> curve() const { return {Unchecked{}, b.square().square(), a.square().square()}; }

  [[nodiscard]] Point<F> point(const ThetaLine& p) const {
    const F left = a * p.b;
    const F right = b * p.a;
    return {left + right, left - right};
  }

  // The null point, or else any point.
  F a;
  F b;
};

/// Takes dual coordinates.
template <Field F>
class Splitting {
 public:
  /// `i` is a root of -1. It is used only if the null point's squares have the sum zero.
  Splitting(const Theta<F>& null, const Fraction<F>& i) : i_{i} {
    const Theta<F> constants = reduced<F>(hadamard(squared(null)));
    for (std::size_t k = 0; k < 4; ++k) vanishes_[k] = constants[k].is_zero();
    lines_ = rulings(null);
  }

  Choice splits() const { return vanishes_[0] | vanishes_[1] | vanishes_[2] | vanishes_[3]; }

  [[nodiscard]] std::array<Curve<F>, 2> curves() const { return {lines_[0].curve(), lines_[1].curve()}; }

  std::array<Point<F>, 2> operator()(const Theta<F>& p) const {
    const auto [first, second] = rulings(p);
    return {lines_[0].point(first), lines_[1].point(second)};
  }

 private:
  [[nodiscard]] std::array<ThetaLine<F>, 2> rulings(Theta<F> p) const {
    // Each of these is a change of theta structure, and makes the quadric x^2 - z^2 = y^2 - t^2.
    const auto& [i, one] = i_;
    p = select(vanishes_[0], scaled(p, Theta<F>{one, i, i, one}), p);
    swap_if(vanishes_[1], p[2], p[3]);
    swap_if(vanishes_[2], p[1], p[3]);

    // So this matrix has rank one. It is a column (a : b) for one curve, times a row for the other.
    const F aa = p[0] + p[2];
    const F ab = p[1] + p[3];
    const F ba = p[1] - p[3];
    const F bb = p[0] - p[2];
    return {nonzero({aa, ba}, {ab, bb}), nonzero({aa, ab}, {ba, bb})};
  }

  static ThetaLine<F> nonzero(const ThetaLine<F>& p, const ThetaLine<F>& q) {
    const Choice is_zero = p.a.is_zero() & p.b.is_zero();
    return {F::select(is_zero, q.a, p.a), F::select(is_zero, q.b, p.b)};
  }

  Fraction<F> i_;
  std::array<Choice, 4> vanishes_;
  std::array<ThetaLine<F>, 2> lines_;
};

}  // namespace sidh::detail
