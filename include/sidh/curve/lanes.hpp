// Points and curves on their way into vector lanes and out of them. G is a field in lanes, or any other as a
// field of one lane, so that code which takes these is written once.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../field/lane_choice.hpp"
#include "curve.hpp"

namespace sidh::detail {

template <Field To, Field From>
[[gnu::noinline]] Point<To> converted(const Point<From>& p) {
  return {converted<To>(p.x), converted<To>(p.z)};
}

template <Field To, Field From>
Curve<To> converted(const Curve<From>& curve) {
  if constexpr (std::is_same_v<To, From>) {
    return curve;
  } else {
    return {Unchecked{}, converted<To>(curve.a_plus_2c()), converted<To>(curve.a_minus_2c())};
  }
}

template <Field To, Field From>
AffineCurve<To> converted(const AffineCurve<From>& curve) {
  return {converted<To>(curve.a24)};
}

template <Field To>
One converted(One one) {
  return one;
}

template <Field G>
Point<Single<G>> in_lane(const Point<G>& p, std::size_t lane) {
  return {in_lane(p.x, lane), in_lane(p.z, lane)};
}

template <Field G>
Curve<Single<G>> in_lane(const Curve<G>& curve, std::size_t lane) {
  if constexpr (InLanes<G>) {
    return {Unchecked{}, curve.a_plus_2c().lane(lane), curve.a_minus_2c().lane(lane)};
  } else {
    return curve;
  }
}

template <InLanes G>
void set_lane(Point<G>& p, std::size_t lane, const Point<Single<G>>& value) {
  p.x.set(lane, lane + 1, value.x);
  p.z.set(lane, lane + 1, value.z);
}

/// Two points of a paired field, side by side.
template <Narrow G>
Point<typename Twos<G>::Both> side_by_side(const Point<G>& p, const Point<G>& q) {
  return {Twos<G>::joined(p.x, q.x), Twos<G>::joined(p.z, q.z)};
}

/// Sets p and q to the two points.
template <Narrow G>
void take_apart(const Point<typename Twos<G>::Both>& both, Point<G>& p, Point<G>& q) {
  p = {Twos<G>::template taken<0>(both.x), Twos<G>::template taken<0>(both.z)};
  q = {Twos<G>::template taken<1>(both.x), Twos<G>::template taken<1>(both.z)};
}

}  // namespace sidh::detail
