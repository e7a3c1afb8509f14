// The first step of a chain, from a product of curves to a theta surface.
//
// Its kernel pairs the three points of order 2 on one curve with those on the other. Let such a point have
// the abscissa r, and let Q be the quadratic whose roots are the abscissas of its halves: x^2 - 1 for r = 0,
// and x^2 - 2rx + 1 otherwise. Translation by any point of order 2 multiplies each Q, and y, by a common
// factor and a sign. So the three products Q(x1) Q'(x2) for paired points, and y1 y2, are projective
// coordinates on the quotient. The translations that remain there only change their signs, which makes them
// the unscaled image of theta.hpp, and the gluing gets its scale as any other step does.
//
// The four never vanish together. So this one formula maps every point, where that of Dartois, Maino, Pope
// and Robert divides by zero and must go through a translate.
#pragma once

#include <array>
#include <cstddef>

#include "product.hpp"
#include "step.hpp"

namespace sidh::detail {

/// The three quadratics of one curve.
template <Field F>
class HalvingQuadratics {
 public:
  /// From two distinct points of order 2.
  HalvingQuadratics(const FullCurve<F>& curve, const Point<F>& first, const Point<F>& second)
      : roots_{third(curve.a(), first, second), second, first} {}

  /// For P1 + P2, P2 and P1, as forms in X and Z.
  std::array<F, 3> operator()(const Point<F>& p) const {
    const F xx = p.x.square();
    const F zz = p.z.square();
    const F twice_xz = (lazy(p.x) + p.z).square() - xx - zz;
    const auto at = [&](const Point<F>& r) -> F {
      return r.z * F::select(r.x.is_zero(), xx - zz, xx + zz) - r.x * twice_xz;
    };
    return {at(roots_[0]), at(roots_[1]), at(roots_[2])};
  }

 private:
  /// The three abscissas have the sum -A.
  static Point<F> third(const F& a, const Point<F>& p, const Point<F>& q) {
    return {-((a * p.z + p.x) * q.z + q.x * p.z), p.z * q.z};
  }

  std::array<Point<F>, 3> roots_;
};

/// A point of order 2 on each curve, or the identity.
template <Field F>
struct TwoTorsion {
  Point<F> first;
  Point<F> second;
};

template <Field F>
class Gluing {
 public:
  /// With the kernel <S1, S2>. If that is not the graph of a bijection, the images are junk.
  Gluing(const Product<F>& domain, const TwoTorsion<F>& s1, const TwoTorsion<F>& s2)
      : first_{domain.first, s1.first, s2.first}, second_{domain.second, s1.second, s2.second} {}

  /// The unscaled image.
  Theta<F> operator()(const ProductPoint<F>& p) const {
    return (*this)(p.first.kummer(), p.second.kummer(), p.first.y * p.first.z * p.second.y * p.second.z);
  }

  /// The same from the abscissas, and y1 y2 (Z1 Z2)^2.
  Theta<F> operator()(const Point<F>& first, const Point<F>& second, const F& ordinates) const {
    const std::array<F, 3> left = first_(first);
    const std::array<F, 3> right = second_(second);
    return {left[0] * right[0], left[1] * right[1], left[2] * right[2], ordinates};
  }

 private:
  HalvingQuadratics<F> first_;
  HalvingQuadratics<F> second_;
};

/// The unscaled image of some half of S, or not_square. A gluing that is the whole chain takes its scale from
/// two of these. The halves themselves may lie on the twists.
template <FieldWithRoots F>
Result<Theta<F>> image_of_half(const Product<F>& domain, const Gluing<F>& gluing, const TwoTorsion<F>& s,
                               Choice is_sound) {
  const F r1 = s.first.x * s.first.z.inverse();
  const F r2 = s.second.x * s.second.z.inverse();
  const auto discriminant = [](const F& r) -> F {
    return F::select(r.is_zero(), F::one(), r * r - F::one());
  };
  const auto offsets = roots_of<F, 2>({discriminant(r1), discriminant(r2)}, is_sound);
  if (!offsets) return offsets.error();
  const F x1 = r1 + (*offsets)[0];
  const F x2 = r2 + (*offsets)[1];
  const F twists = domain.first.b() * domain.second.b();
  const auto ordinates = roots_of<F, 1>(
      {cubic(domain.first.a(), x1) * cubic(domain.second.a(), x2) * twists.inverse()}, is_sound);
  if (!ordinates) return ordinates.error();
  return gluing(Point<F>{x1}, Point<F>{x2}, (*ordinates)[0]);
}

}  // namespace sidh::detail
