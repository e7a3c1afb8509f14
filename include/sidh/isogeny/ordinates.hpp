// The ordinate of an image, from formulas that know only abscissas.
//
// An isogeny x -> f(x) of Kummer lines lifts to (x, y) -> (f(x), y f'(x)), and the x-only formulas give that
// derivative when they run on x + yε. The images lie on the twist with B times the leading coefficient of f,
// which shows in the image of 1/ε. Multiplying y by a root of that factor keeps B.
#pragma once

#include "../curve/full_point.hpp"
#include "../field/jet.hpp"

namespace sidh::detail {

template <FieldWithRoots F>
Point<Jet<F>> jet_of(const FullPoint<F>& p) {
  return {{p.kummer().x, p.y}, {p.z}};
}

/// From the image of jet_of(P), with y multiplied by `scale`.
template <FieldWithRoots F>
FullPoint<F> point_of_jet(const Point<Jet<F>>& image, const F& scale) {
  const auto& [x, z] = image;
  const FullPoint<F> finite{x.value * z.value, scale * (x.slope() * z.value - x.value * z.slope()),
                            z.value.square()};
  return FullPoint<F>::select(z.is_zero(), FullPoint<F>::identity(), finite);
}

template <FieldWithRoots F>
Point<Jet<F>> jet_at_infinity() {
  return {Jet<F>::one(), {F{}, F::one()}};
}

/// From the image of that one.
template <FieldWithRoots F>
Fraction<F> leading_coefficient(const Point<Jet<F>>& image) {
  return {image.x.value, image.z.slope()};
}

}  // namespace sidh::detail
