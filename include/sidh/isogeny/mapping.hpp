// Mapping the points that a step carries: those that wait on the stack, and the caller's.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include "../curve/lanes.hpp"
#include "costs.hpp"
#include "four.hpp"
#include "odd.hpp"
#include "three.hpp"

namespace sidh::detail {

/// Makes the isogeny that maps two points of a paired field at once, where that pays.
template <class Isogeny>
struct InTwos {
  static constexpr bool pays = false;
};

/// These two cost next to nothing to make again.
template <template <Field> class Formulas, Narrow G>
  requires std::is_same_v<Formulas<G>, FourIsogeny<G>> || std::is_same_v<Formulas<G>, ThreeIsogeny<G>>
struct InTwos<Formulas<G>> {
  static constexpr bool pays = true;

  static decltype(auto) made(const Formulas<G>& isogeny, const Point<G>& kernel) {
    if constexpr (G::lanes == 2) {
      return isogeny;
    } else {
      return Formulas<typename Twos<G>::Both>{side_by_side(kernel, kernel)};
    }
  }
};

/// A pair in Fp has two lanes already.
template <unsigned Ell, Narrow G>
struct InTwos<OddIsogeny<Ell, G>> {
  static constexpr bool pays = G::lanes == 2;

  static const auto& made(const OddIsogeny<Ell, G>& isogeny, const Point<G>& /*kernel*/) { return isogeny; }
};

/// Points that are mapped in twos cost less, so a strategy keeps more of them waiting. On eight lanes, two
/// cost from once to twice what one does on four, by the processor.
template <Field G>
constexpr StepCosts step_costs_in(unsigned ell) {
  StepCosts costs = step_costs(ell);
  if constexpr (Narrow<G>) {
    if (ell <= 3 || G::lanes == 2) costs.evaluation *= 0.75;
  }
  return costs;
}

/// Maps both sets in place.
template <class Isogeny, Field F>
void map_points(const Isogeny& isogeny, [[maybe_unused]] const Point<F>& kernel, std::span<Point<F>> waiting,
                std::span<Point<F>> points) {
  const std::size_t count = waiting.size() + points.size();
  const auto at = [&](std::size_t k) -> Point<F>& {
    return k < waiting.size() ? waiting[k] : points[k - waiting.size()];
  };
  std::size_t done = 0;
  if constexpr (InTwos<Isogeny>::pays) {
    if (count >= 2) {
      const auto& both = InTwos<Isogeny>::made(isogeny, kernel);
      for (; done + 2 <= count; done += 2)
        take_apart(both(side_by_side(at(done), at(done + 1))), at(done), at(done + 1));
    }
  }
  for (; done < count; ++done) {
    if constexpr (std::is_same_v<Isogeny, FourIsogeny<F>>) {
      apply_in_place(at(done), isogeny);
    } else {
      at(done) = isogeny(at(done));
    }
  }
}

}  // namespace sidh::detail
