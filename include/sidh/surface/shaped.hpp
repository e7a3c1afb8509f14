// A leg on the run-time field, computed on the shape of its prime.
//
// Theta formulas have as many sums as products, so they gain by being compiled for a shape, and only then
// have they vector lanes.
#pragma once

#include <cstddef>

#include "../runtime/field.hpp"
#include "leg.hpp"

namespace sidh::detail {

/// Each of a leg's values, from the field From to the field To.
template <Field To, Field From>
struct SameValue {
  To operator()(const From& x) const { return same_element<To>(x); }

  template <class T>
  auto operator()(const std::array<T, 2>& pair) const {
    return std::array{(*this)(pair[0]), (*this)(pair[1])};
  }
  Theta<To> operator()(const Theta<From>& p) const {
    return {(*this)(p[0]), (*this)(p[1]), (*this)(p[2]), (*this)(p[3])};
  }
  Point<To> operator()(const Point<From>& p) const { return {(*this)(p.x), (*this)(p.z)}; }
  FullPoint<To> operator()(const FullPoint<From>& p) const {
    return {(*this)(p.x), (*this)(p.y), (*this)(p.z)};
  }
  TwoTorsion<To> operator()(const TwoTorsion<From>& p) const { return {(*this)(p.first), (*this)(p.second)}; }
  ProductPoint<To> operator()(const ProductPoint<From>& p) const {
    return {(*this)(p.first), (*this)(p.second)};
  }
  FullCurve<To> operator()(const FullCurve<From>& c) const {
    return {{}, {(*this)(c.affine_line({}).a24)}, (*this)(c.b())};
  }
};

inline namespace SIDH_DETAIL_BUILD {

/// A LegFunction, for a current prime that has this very shape.
template <Shape Own>
Result<Leg<RuntimeFp2>> shaped_leg(const ChainInput<RuntimeFp2>& in) {
  using Shaped = Fp2<ShapedPrime<Own>>;
  const SameValue<Shaped, RuntimeFp2> there;
  const SameValue<RuntimeFp2, Shaped> back;

  SecretVector<ProductPoint<Shaped>> points;
  for (const auto& point : in.points) points.push_back(there(point));
  const auto shaped = fastest_leg<Shaped>(
      {{there(in.domain.first), there(in.domain.second)}, there(in.generators), in.e, in.height, points});
  if (!shaped) return shaped.error();

  const auto& [first, carried, i, is_sound] = *shaped;
  Leg<RuntimeFp2> leg{{back(first.s1), back(first.s2)},
                      {back(carried.null), back(carried.generators), {}, {}},
                      {back(i.numerator), back(i.denominator)},
                      is_sound};
  for (const auto& point : carried.points) leg.carried.points.push_back(back(point));
  leg.carried.scales.reserve(carried.scales.size());
  for (std::size_t k = 0; k < carried.scales.size(); ++k)
    leg.carried.scales.push_back(back(carried.scales[k]));
  return leg;
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh::detail
