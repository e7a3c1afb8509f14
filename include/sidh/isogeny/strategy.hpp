// Strategies: the order in which a walk multiplies and maps points (De Feo-Jao-Plut 2014, 4.2.2).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../core/result.hpp"

namespace sidh {
namespace detail {

/// splits[h] is the number of steps that a point of height h waits for: the walk multiplies it that
/// many times, takes the h - splits[h] steps that the multiple gives, and returns to its image.
using Splits = std::span<const std::uint32_t>;

/// The most points that wait at once, the first included, in a walk of `steps` steps.
constexpr std::size_t stack_depth(Splits splits, std::size_t steps, std::span<std::uint32_t> scratch) {
  scratch[1] = 1;
  for (std::size_t h = 2; h <= steps; ++h)
    scratch[h] = std::max<std::uint32_t>(scratch[h - splits[h]] + 1, scratch[splits[h]]);
  return scratch[steps];
}

}  // namespace detail

/// A plan for a chain of up to leaves() steps. A step has the chain's prime degree, except that a
/// chain on 2 takes steps of degree 4, so it needs only half as many leaves, rounded up.
class Strategy {
 public:
  struct Counts {
    std::size_t multiplications = 0;  // by the degree of a step
    std::size_t evaluations = 0;      // of a step's isogeny

    friend bool operator==(const Counts&, const Counts&) = default;
  };

  /// The cheapest strategy for these costs, which must be positive and finite, in any unit.
  static Strategy optimal(std::size_t leaves, double multiplication_cost, double evaluation_cost) {
    if (!(multiplication_cost > 0 && evaluation_cost > 0 &&
          std::isfinite(multiplication_cost + evaluation_cost))) {
      detail::fail<std::invalid_argument>("The costs of a strategy must be positive and finite.");
    }
    Strategy strategy{leaves};
    std::vector<Counts> counts(leaves + 2);
    const auto counts_with = [&](std::size_t h, std::size_t split) { return joined(counts, h, split); };
    for (std::size_t h = 2; h <= leaves; ++h) {
      // The cost is convex, so one more leaf moves the best split by at most one (proposition 4.6).
      std::size_t split = std::max<std::size_t>(strategy.splits_[h - 1], 1);
      if (split + 1 < h) {
        const Counts stay = counts_with(h, split);
        const Counts move = counts_with(h, split + 1);
        const auto change = [](std::size_t from, std::size_t to) {
          return static_cast<double>(to) - static_cast<double>(from);
        };
        // The margin settles exact ties alike on every machine, whatever the rounding.
        const double margin = 1e-9 * (multiplication_cost + evaluation_cost);
        if (change(stay.multiplications, move.multiplications) * multiplication_cost +
                change(stay.evaluations, move.evaluations) * evaluation_cost <
            -margin) {
          ++split;
        }
      }
      strategy.splits_[h] = static_cast<std::uint32_t>(split);
      counts[h] = counts_with(h, split);
    }
    return strategy;
  }

  /// Halves each subtree.
  static Strategy balanced(std::size_t leaves) {
    return by_rule(leaves, [](std::size_t h) { return h / 2; });
  }

  /// Multiplies the kernel all the way down for each step, and maps only the kernel.
  static Strategy multiplication_based(std::size_t leaves) {
    return by_rule(leaves, [](std::size_t h) { return h - 1; });
  }

  /// Multiplies the kernel down once, and maps every multiple.
  static Strategy isogeny_based(std::size_t leaves) {
    return by_rule(leaves, [](std::size_t /*h*/) { return 1U; });
  }

  /// A strategy of your own: splits[h], for each h from 2 on, lies in [1, h - 1], or the result is
  /// out_of_range. The first two entries are not used.
  static Result<Strategy> from_splits(std::span<const std::uint32_t> splits) {
    for (std::size_t h = 2; h < splits.size(); ++h) {
      if (splits[h] < 1 || splits[h] >= h) return Error::out_of_range;
    }
    return by_rule(std::max<std::size_t>(splits.size(), 1) - 1, [&](std::size_t h) { return splits[h]; });
  }

  [[nodiscard]] std::size_t leaves() const { return splits_.empty() ? 0 : splits_.size() - 1; }

  /// At index h, how many times a point with h steps to go is multiplied before the walk goes on.
  [[nodiscard]] std::span<const std::uint32_t> splits() const SIDH_DETAIL_VIEWED { return splits_; }

  /// What a chain of leaves() steps does to its kernel.
  [[nodiscard]] Counts counts() const {
    std::vector<Counts> counts(leaves() + 2);
    for (std::size_t h = 2; h <= leaves(); ++h) counts[h] = joined(counts, h, splits_[h]);
    return counts[leaves()];
  }

 private:
  explicit Strategy(std::size_t leaves) {
    if (leaves >= std::size_t{1} << 31) detail::fail<std::length_error>("The strategy has too many leaves.");
    splits_.resize(leaves + 1);
  }

  template <class Rule>
  static Strategy by_rule(std::size_t leaves, Rule split) {
    Strategy strategy{leaves};
    for (std::size_t h = 2; h <= leaves; ++h) strategy.splits_[h] = static_cast<std::uint32_t>(split(h));
    return strategy;
  }

  static Counts joined(const std::vector<Counts>& counts, std::size_t h, std::size_t split) {
    const Counts& first = counts[h - split];
    const Counts& second = counts[split];
    return {first.multiplications + second.multiplications + split,
            first.evaluations + second.evaluations + h - split};
  }

  std::vector<std::uint32_t> splits_;
};

}  // namespace sidh
