// What the curves of a product can tell about a kernel: its multiples, its order, and the kind of its first
// step.
#pragma once

#include <array>
#include <cstddef>

#include "../curve/jacobian.hpp"
#include "gluing.hpp"
#include "walk.hpp"

namespace sidh::detail {

template <Field F>
using Generators = std::array<ProductPoint<F>, 2>;

/// Two generators, which can be doubled again and again.
template <Field F>
class Descent {
 public:
  Descent(const Product<F>& domain, const Generators<F>& t)
      : first_{domain.first},
        second_{domain.second},
        points_{first_.from_full(t[0].first), second_.from_full(t[0].second), first_.from_full(t[1].first),
                second_.from_full(t[1].second)} {}

  /// Doubles both that many times more, as a layout of walk.hpp does.
  Generators<F> go_down(std::size_t count, decltype(Walker<F>::double_each) double_each) {
    double_each(points_, count);
    return {{{first_.to_full(points_[0]), second_.to_full(points_[1])},
             {first_.to_full(points_[2]), second_.to_full(points_[3])}}};
  }

 private:
  JacobianCurve<F> first_;
  JacobianCurve<F> second_;
  std::array<JacobianPoint<F>, 4> points_;
};

/// [2^count] times each.
template <Field F>
[[gnu::noinline]] Generators<F> multiples(const Product<F>& domain, const Generators<F>& t,
                                          std::size_t count) {
  return Descent<F>{domain, t}.go_down(count, PlainLayout<F>::double_each);
}

/// Two points that should generate the kernel of the first step.
template <Field F>
struct FirstKernel {
  /// From the generators' multiples that lie `height` doublings above it. It is wrong_order unless they give
  /// (Z/2)^2, so that the whole kernel is (Z/2^e)^2.
  static Result<FirstKernel> below(const Product<F>& domain, const Generators<F>& t, std::size_t height) {
    Choice is_two_torsion = Choice::from_bit(1);
    const auto lowest = [&](const FullCurve<F>& curve, const FullPoint<F>& p) {
      const Curve<F> line = curve.kummer();
      const Point<F> s = repeated_multiple<2>(line, p.kummer(), height);
      is_two_torsion = is_two_torsion & line.doubled(s).is_identity();
      return s;
    };
    const TwoTorsion<F> s1{lowest(domain.first, t[0].first), lowest(domain.second, t[0].second)};
    const TwoTorsion<F> s2{lowest(domain.first, t[1].first), lowest(domain.second, t[1].second)};
    const auto is_identity = [](const TwoTorsion<F>& s) {
      return s.first.z.is_zero() & s.second.z.is_zero();
    };
    const Choice are_equal = same_point(s1.first, s2.first) & same_point(s1.second, s2.second);
    if (!(is_two_torsion & !(is_identity(s1) | is_identity(s2) | are_equal)).reveal())
      return Error::wrong_order;
    return FirstKernel{s1, s2};
  }

  // An isotropic kernel is of one of these two kinds.

  /// It holds the whole 2-torsion of both curves, paired.
  Choice glues() const { return span_all(s1.first, s2.first) & span_all(s1.second, s2.second); }

  /// It is one isogeny of degree 2 on each curve.
  Choice is_diagonal() const { return !(span_all(s1.first, s2.first) | span_all(s1.second, s2.second)); }

  /// A gluing ends on a product if an isomorphism pairs the points, so if their abscissas r1, r2 and r3 have
  /// the same ratio (r1 - r2)/(r1 - r3) on both curves. Their sum is -A.
  Choice glues_to_product(const Product<F>& domain) const {
    const auto ratio = [](const F& a, const Point<F>& p, const Point<F>& q) {
      const F r1 = p.x * q.z;
      const F r2 = q.x * p.z;
      return Point<F>{r1 - r2, r1 + r1 + r2 + a * p.z * q.z};
    };
    return same_point(ratio(domain.first.a(), s1.first, s2.first),
                      ratio(domain.second.a(), s1.second, s2.second));
  }

  TwoTorsion<F> s1;
  TwoTorsion<F> s2;

 private:
  static Choice span_all(const Point<F>& p, const Point<F>& q) {
    return !(p.z.is_zero() | q.z.is_zero() | same_point(p, q));
  }
};

}  // namespace sidh::detail
