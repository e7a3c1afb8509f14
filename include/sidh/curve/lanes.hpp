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
void set_lane(G& x, std::size_t lane, const Single<G>& value) {
  x.set(lane, lane + 1, value);
}

template <InLanes G>
void set_lane(Point<G>& p, std::size_t lane, const Point<Single<G>>& value) {
  set_lane(p.x, lane, value.x);
  set_lane(p.z, lane, value.z);
}

/// An element or a point in G, with another in the second lane if there is one.
template <Field G, class T>
auto abreast(const T& first, [[maybe_unused]] const T& second) {
  auto both = converted<G>(first);
  if constexpr (lanes_in<G> > 1) set_lane(both, 1, second);
  return both;
}

/// Fewer doublings would not repay their way into the lanes and out again.
inline constexpr std::size_t least_steps_in_lanes = 8;

/// Calls work(std::type_identity<G>{}) with the fastest field for Count runs of so many steps over F. If G
/// has two lanes, it takes two runs at once.
template <Field F, std::size_t Count = 1, class Work>
decltype(auto) on_field_for_runs(std::size_t steps, Work work) {
  if (steps < least_steps_in_lanes) return on_field<F>(work);
  return on_fastest_field<F>([&]<class G>(std::type_identity<G> field) {
    if constexpr (Count == 2 && Narrow<G>) {
      return work(std::type_identity<typename Twos<G>::Both>{});
    } else {
      return work(field);
    }
  });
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
