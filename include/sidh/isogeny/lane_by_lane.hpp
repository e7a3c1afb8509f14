// A step of a walk in lanes that is taken outside them.
#pragma once

#include <cstddef>

#include "../core/secret.hpp"
#include "../curve/lanes.hpp"

namespace sidh::detail {

/// The isogeny of each lane, by formulas over the field that G stands for. This suits a step that costs far
/// more than the way out of the lanes and back.
template <Field G, class Formulas>
class LaneByLane {
 public:
  template <class... Arguments>
  LaneByLane(const Curve<G>& curve, const Point<G>& kernel, const Arguments&... arguments) {
    isogenies_.reserve(count);
    for (std::size_t lane = 0; lane < count; ++lane)
      isogenies_.emplace_back(in_lane(curve, lane), in_lane(kernel, lane), arguments...);
  }

  [[nodiscard]] Curve<G> codomain() const {
    const auto [plus, minus] = gathered([&](std::size_t lane) {
      const auto curve = isogenies_[lane].codomain();
      return Point<Single<G>>{curve.a_plus_2c(), curve.a_minus_2c()};
    });
    return {Unchecked{}, plus, minus};
  }

  Point<G> operator()(const Point<G>& p) const {
    return gathered([&](std::size_t lane) { return isogenies_[lane](in_lane(p, lane)); });
  }

 private:
  static constexpr std::size_t count = Narrow<G> ? 1 : G::lanes;

  static Point<G> gathered(auto of_lane) {
    Point<G> all = converted<G>(of_lane(0));
    for (std::size_t lane = 1; lane < count; ++lane) set_lane(all, lane, of_lane(lane));
    return all;
  }

  SecretVector<Formulas> isogenies_;
};

}  // namespace sidh::detail
