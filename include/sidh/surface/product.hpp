// Products of two elliptic curves, their points, and what an isogeny between two of them returns.
#pragma once

#include <array>
#include <vector>

#include "../curve/full_point.hpp"

namespace sidh {

/// The abelian surface E1 x E2.
template <Field F>
struct Product {
  FullCurve<F> first;
  FullCurve<F> second;
};

/// It needs both ordinates: an isogeny of surfaces tells (P1, P2) from (P1, -P2).
template <Field F>
struct ProductPoint {
  FullPoint<F> first;
  FullPoint<F> second;
};

/// The codomain of an isogeny, and the images of points on each of its two factors.
template <Field F>
struct ProductImage {
  using Points = std::array<Point<F>, 2>;

  std::array<Curve<F>, 2> curves;

  /// points[k][0] lies on curves[0], and points[k][1] on curves[1].
  std::vector<Points> points;

  /// The same for the two points that gave the kernel. From above it, they show which factor is which.
  std::array<Points, 2> generators;
};

}  // namespace sidh
