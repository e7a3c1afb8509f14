// The Edwards form of a Montgomery curve, where adding an entry of a table costs only 7M.
//
// Its formulas fail only if the sum or the difference of the two points has order 2 or 4 (Bernstein and
// Lange 2011). So they hold for all points of odd order.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "../curve/full_point.hpp"

namespace sidh::detail {

/// The point (x/z, y/z) of -x^2 + y^2 = 1 + dx^2y^2, with t = xy/z (Hisil, Wong, Carter and Dawson 2008).
template <Field F>
struct EdwardsPoint {
  /// An affine point as y + x, y - x and 2dxy.
  struct Addend {
    F sum;
    F difference;
    F product;
  };

  /// In 7M (their section 3.1).
  [[nodiscard]] EdwardsPoint plus(const Addend& q) const {
    const F sums = (lazy(y) + x) * q.sum;
    const F differences = (lazy(y) - x) * q.difference;
    const F products = t * q.product;
    const auto twice_z = lazy(z) + z;
    return from_fractions(lazy(sums) - differences, twice_z + products, lazy(sums) + differences,
                          twice_z - products);
  }

  /// In 4M + 4S (their section 3.3).
  [[nodiscard]] EdwardsPoint doubled() const {
    const F xx = x.square();
    const F yy = y.square();
    const F zz = z.square();
    const auto sum = lazy(yy) + xx;
    const auto difference = lazy(yy) - xx;
    return from_fractions((lazy(x) + y).square() - sum, difference, sum, lazy(zz) + zz - difference);
  }

  /// The point (a/b, c/d). The four need not be reduced.
  static EdwardsPoint from_fractions(const auto& a, const auto& b, const auto& c, const auto& d) {
    return {a * d, c * b, b * d, a * c};
  }

  /// The image of a point of EdwardsCurve::montgomery.
  static EdwardsPoint from_montgomery(const FullPoint<F>& p) {
    return from_fractions(p.x, p.y, p.x - p.z, p.x + p.z);
  }

  /// The way back, up to sign.
  [[nodiscard]] Point<F> kummer() const { return {z + y, z - y}; }

  F x;
  F y;
  F z;
  F t;
};

/// For a curve that has a basis of order 4.
template <Field F>
struct EdwardsCurve {
  using Addend = typename EdwardsPoint<F>::Addend;

  explicit EdwardsCurve(const Curve<F>& curve)
      : montgomery{*FullCurve<F>::twisted(curve, -(curve.coefficient() + F{2}))},
        d{(montgomery.a() - F{2}) / montgomery.b()} {}

  /// The points in affine form. They share their inversions in groups, which are small to spare the stack.
  [[nodiscard]] std::vector<Addend> addends(const std::vector<EdwardsPoint<F>>& points) const {
    constexpr std::size_t group = 8;
    std::vector<Addend> result;
    result.reserve(points.size());
    std::array<F, group> inverses;
    for (const auto& [x, y, z, t] : points) {
      const std::size_t index = result.size();
      if (index % group == 0) {
        for (std::size_t i = 0; i < group; ++i)
          inverses[i] = points[std::min<std::size_t>(index + i, points.size() - 1)].z;
        inverses = invert_all(inverses);
      }
      const F& inverse = inverses[index % group];
      result.push_back({(y + x) * inverse, (y - x) * inverse, times<2>(d * t * inverse)});
    }
    return result;
  }

  [[nodiscard]] Addend addend(const EdwardsPoint<F>& point) const { return addends({point}).front(); }

  /// The twist -(A + 2)y^2 = x^3 + Ax^2 + x. It has the point (1, i) of order 4, so it has the basis too.
  FullCurve<F> montgomery;
  F d;
};

}  // namespace sidh::detail
