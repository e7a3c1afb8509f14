// Which unit takes the next group of a batch.
//
// The choice follows from the processor's features, the prime and the count, and from no clock, so
// a program makes the same one on every start. Costs are in hundredths of one operation on the x86-64
// assembly. They are rounded from the rows of `./run bench` for each backend and unit, on Zen 3 and 5.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

#include "../backend/dispatch.hpp"
#include "group.hpp"

namespace sidh::detail {

/// What it costs to run one group, whether or not its lanes are full.
template <class Prime, class Unit>
std::size_t group_cost() {
  constexpr std::size_t limbs = Modulus<Prime>::limbs;
  if constexpr (std::is_same_v<Unit, ScalarUnit>) {
    const auto is_in_lanes = []<class G>(std::type_identity<G>) { return InLanes<G>; };
    if (on_fastest_field<Fp2<Prime>>(is_in_lanes)) return limbs <= 8 ? 55 : 42;
    return backend_name<Prime>() == PortableBackend::name ? 180 : 100;
  } else {
    // Cutting a number into short digits wastes the most on small primes.
    std::size_t cost = limbs <= 8 ? 330 : 280;
    if (limbs <= 3) cost = 425;
    // That is for AVX2. AVX-512 has twice the lanes, and IFMA longer digits too.
    if (Unit::fused) return cost * 3 / 5;
    return Unit::lanes == 8 ? cost * 7 / 4 : cost;
  }
}

/// The index of the available unit with the lowest cost for each input that it can take of those that
/// remain. The first unit must be available, and wins a tie.
template <class Prime, class... Units>
std::size_t cheapest_unit(std::size_t remaining) {
  const std::array available{Units::is_available()...};
  const std::array costs{group_cost<Prime, Units>()...};
  const std::array taken{std::min<std::size_t>(Units::lanes, remaining)...};
  std::size_t best = 0;
  for (std::size_t unit = 1; unit < sizeof...(Units); ++unit) {
    if (available[unit] && costs[unit] * taken[best] < costs[best] * taken[unit]) best = unit;
  }
  return best;
}

}  // namespace sidh::detail
