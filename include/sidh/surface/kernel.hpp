// What the curves of a product can tell about a kernel: its multiples, its order and its Weil pairing.
#pragma once

#include <array>
#include <cstddef>

#include "../curve/jacobian.hpp"
#include "../pairing/miller.hpp"
#include "gluing.hpp"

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

  /// Doubles both that many times more.
  Generators<F> go_down(std::size_t count) {
    for (; count > 0; --count) {
      for (JacobianPoint<F>& point : points_) point = doubled(point);
    }
    return {{{first_.to_full(points_[0]), second_.to_full(points_[1])},
             {first_.to_full(points_[2]), second_.to_full(points_[3])}}};
  }

 private:
  JacobianCurve<F> first_;
  JacobianCurve<F> second_;
  std::array<JacobianPoint<F>, 4> points_;
};

/// The lowest multiples of two generators, which should generate the kernel of the first step.
template <Field F>
struct FirstKernel {
  /// From the generators' multiples that lie `height` doublings above it.
  FirstKernel(const Product<F>& domain, const Generators<F>& t, std::size_t height) {
    const auto lowest = [&](const FullCurve<F>& curve, const FullPoint<F>& p) {
      const Curve<F> line = curve.kummer();
      const Point<F> s = repeated_multiple<2>(line, p.kummer(), height);
      is_two_torsion_ = is_two_torsion_ & line.doubled(s).is_identity();
      return s;
    };
    s1 = {lowest(domain.first, t[0].first), lowest(domain.second, t[0].second)};
    s2 = {lowest(domain.first, t[1].first), lowest(domain.second, t[1].second)};
  }

  /// Whether it is (Z/2)^2, so that the whole kernel is (Z/2^e)^2.
  Choice has_rank_two() const {
    const auto is_identity = [](const TwoTorsion<F>& s) {
      return s.first.z.is_zero() & s.second.z.is_zero();
    };
    const Choice are_equal = same_point(s1.first, s2.first) & same_point(s1.second, s2.second);
    return is_two_torsion_ & !(is_identity(s1) | is_identity(s2) | are_equal);
  }

  /// Whether it holds the whole 2-torsion of both curves, paired. The only other isotropic kernels are those
  /// of two separate isogenies of degree 2.
  Choice glues() const {
    const auto span_all = [](const Point<F>& p, const Point<F>& q) {
      return !(p.z.is_zero() | q.z.is_zero() | same_point(p, q));
    };
    return span_all(s1.first, s2.first) & span_all(s1.second, s2.second);
  }

  TwoTorsion<F> s1;
  TwoTorsion<F> s2;

 private:
  Choice is_two_torsion_ = Choice::from_bit(1);
};

/// Whether the Weil pairing of order 2^e is trivial on two points that 2^e kills. A chain that succeeds has
/// shown that on its way; this tells why one did not.
template <Field F>
Choice is_isotropic(const Product<F>& domain, const Generators<F>& t, std::size_t e) {
  const Natural order = Natural{1} << e;
  const auto [numerator, denominator] = miller_weil(domain.first, t[0].first, t[1].first, order) *
                                        miller_weil(domain.second, t[0].second, t[1].second, order);
  return equal<F>(numerator, denominator);
}

}  // namespace sidh::detail
