// The optimal strategy for steps of different degrees, taken in a given order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "costs.hpp"
#include "strategy.hpp"

namespace sidh::detail {

/// A point that covers the steps [i, j) is split at some k: it is multiplied by the degrees of [k, j), and
/// then mapped through the steps [i, k). So
///
///   cost(i, j) = min over k of cost(i, k) + cost(k, j) + multiplications(k, j) + evaluations(i, k).
///
/// The last two terms are differences of running sums, which makes this the problem of the optimal search
/// tree. There the best k lies between those of the two intervals that are one step shorter (Knuth 1971), so
/// n steps take time and memory of the order n^2.
inline Strategy mixed_strategy(std::span<const StepCosts> steps) {
  const std::size_t n = steps.size();
  if (std::all_of(steps.begin(), steps.end(), [&](const StepCosts& step) { return step == steps[0]; }))
    return Strategy::optimal(n, steps[0].multiplication, steps[0].evaluation);

  std::vector<StepCosts> before{{0, 0}};  // the running sums
  for (const auto& [multiplication, evaluation] : steps)
    before.push_back({before.back().multiplication + multiplication, before.back().evaluation + evaluation});

  struct Best {
    double cost = 0;
    std::size_t split = 0;
  };
  std::vector<Best> table(n * (n + 1) / 2);
  const auto best = [&](std::size_t i, std::size_t j) -> Best& { return table[j * (j - 1) / 2 + i]; };
  for (std::size_t j = 2; j <= n; ++j) {
    for (std::size_t i = j - 1; i-- > 0;) {
      const std::size_t least = j - i == 2 ? i + 1 : best(i, j - 1).split;
      const std::size_t most = std::max<std::size_t>(best(i + 1, j).split, least);
      for (std::size_t k = least; k <= most; ++k) {
        const double cost = best(i, k).cost + best(k, j).cost +
                            (before[j].multiplication - before[k].multiplication) +
                            (before[k].evaluation - before[i].evaluation);
        if (k == least || cost < best(i, j).cost) best(i, j) = {cost, k};
      }
    }
  }

  const auto split = [&](std::size_t first, std::size_t height) {
    return first + height - best(first, first + height).split;
  };
  return *Strategy::from_sike_array(splits_in_order(split, n));
}

}  // namespace sidh::detail
