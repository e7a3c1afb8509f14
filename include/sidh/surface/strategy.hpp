// The strategy of a chain of (2, 2)-isogenies.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../isogeny/strategy.hpp"

namespace sidh::detail {

/// Doubling the two generators costs twice what mapping them does. So, roughly, do the null point and the
/// constants for doubling, which a surface needs only if some point is doubled on it. Strategy::optimal()
/// knows no such cost, and with it the best split no longer rises with the height, so this tries those near
/// the last.
inline Strategy theta_strategy(std::size_t steps) {
  constexpr std::size_t doubling = 2;
  constexpr std::size_t constants = 2;
  std::vector<std::uint32_t> splits(steps + 1);
  std::vector<std::size_t> costs(steps + 1);
  for (std::size_t h = 2; h <= steps; ++h) {
    const std::uint32_t last = splits[h - 1];
    for (std::uint32_t split = std::max<std::uint32_t>(last, 3) - 2; split <= last + 2 && split < h;
         ++split) {
      const std::size_t cost =
          doubling * split + costs[h - split] + (h - split) + (split > 1 ? constants : 0) + costs[split];
      if (costs[h] == 0 || cost < costs[h]) {
        costs[h] = cost;
        splits[h] = split;
      }
    }
  }
  return *Strategy::from_splits(splits);
}

}  // namespace sidh::detail
