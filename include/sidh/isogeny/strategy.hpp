// Strategies: the order in which a walk multiplies and maps points (De Feo-Jao-Plut 2014, 4.2.2).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "../core/choice.hpp"
#include "../core/result.hpp"
#include "../core/unchecked.hpp"

namespace sidh {
namespace detail {

/// splits[h] is the number of steps that a point of height h waits for: the walk multiplies it that
/// many times, takes the h - splits[h] steps that the multiple gives, and returns to its image.
using Splits = std::span<const std::uint32_t>;

/// At compile time, the most points that wait at once in any walk of up to Steps steps.
template <std::size_t Steps>
constexpr std::size_t greatest_depth(Splits splits) {
  std::array<std::uint32_t, Steps + 1> depths{0, 1};
  for (std::size_t h = 2; h <= Steps; ++h)
    depths[h] = std::max<std::uint32_t>(depths[h - splits[h]] + 1, depths[splits[h]]);
  return *std::max_element(depths.begin(), depths.end());
}

/// Gives a chain its splits: by height, or else one after another as SIKE's arrays list them.
class Splitter {
 public:
  explicit Splitter(Splits by_height, Splits in_order = {}) : by_height_{by_height}, in_order_{in_order} {}

  /// For the point that covers `height` steps, from step `first` on.
  std::size_t operator()(std::size_t /*first*/, std::size_t height) {
    return in_order_.empty() ? by_height_[height] : in_order_[used_++];
  }

 private:
  Splits by_height_;
  Splits in_order_;
  std::size_t used_ = 0;
};

struct Survey {
  std::size_t multiplications = 0;
  std::size_t evaluations = 0;
  std::size_t depth = 0;  // the most points that wait at once, the first included
};

/// What a chain would do. It calls split(first, height) for each split, in the chain's order.
template <class Split>
Survey survey(Split split, std::size_t steps) {
  Survey totals;
  std::vector<std::size_t> ends{steps};
  for (std::size_t next = 0; next < steps; ++next) {
    while (ends.back() > next + 1) {
      const std::size_t count = split(next, ends.back() - next);
      totals.multiplications += count;
      ends.push_back(ends.back() - count);
    }
    totals.depth = std::max<std::size_t>(totals.depth, ends.size());
    ends.pop_back();
    totals.evaluations += ends.size();
  }
  return totals;
}

/// Those splits, as SIKE's arrays list them.
template <class Split>
std::vector<std::uint32_t> splits_in_order(Split split, std::size_t steps) {
  std::vector<std::uint32_t> array;
  survey([&](std::size_t first, std::size_t height) { return array.emplace_back(split(first, height)); },
         steps);
  return array;
}

/// By its bits, since under -ffast-math a compiler takes every double to be finite.
inline bool is_positive_and_finite(double value) {
  constexpr std::uint64_t infinity = 0x7FF0'0000'0000'0000;
  const std::uint64_t bits = opaque(std::bit_cast<std::uint64_t>(value));
  return bits > 0 && bits < infinity;
}

}  // namespace detail

/// A plan for a chain of up to leaves() steps. A step has the chain's prime degree, except that a
/// chain on 2 takes steps of degree 4, so it needs only half as many leaves, rounded up.
class Strategy {
 public:
  using Temporary = detail::Temporary<Strategy>;

  struct Counts {
    std::size_t multiplications = 0;  // by the degree of a step
    std::size_t evaluations = 0;      // of a step's isogeny

    friend bool operator==(const Counts&, const Counts&) = default;
  };

  /// The cheapest strategy for these costs, which must be positive and finite, in any unit.
  static Strategy optimal(std::size_t leaves, double multiplication_cost, double evaluation_cost) {
    for (const double cost : {multiplication_cost, evaluation_cost, multiplication_cost + evaluation_cost}) {
      if (!detail::is_positive_and_finite(cost))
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

  /// A strategy as SIKE's code lists it: n - 1 entries for n leaves. The first is a split s in [1, n - 1],
  /// the array for n - s leaves follows, and then that for s. Anything else is out_of_range.
  static Result<Strategy> from_sike_array(std::span<const std::uint32_t> array) {
    // A shorter chain goes by height, so each height notes a split of the array, if it has one.
    Strategy strategy = balanced(array.size() + 1);
    bool is_valid = true;
    const auto next = [&](std::size_t /*first*/, std::size_t height) {
      const std::uint32_t split = array[strategy.array_.size()];
      is_valid = is_valid && split >= 1 && split < height;
      return strategy.array_.emplace_back(strategy.splits_[height] = is_valid ? split : 1);
    };
    detail::survey(next, strategy.leaves());
    if (!is_valid) return Error::out_of_range;
    return strategy;
  }

  /// The same format.
  [[nodiscard]] std::vector<std::uint32_t> sike_array() const {
    return detail::splits_in_order(splitter({}, leaves()), leaves());
  }

  [[nodiscard]] std::size_t leaves() const { return splits_.empty() ? 0 : splits_.size() - 1; }

  /// At index h, how many times a point with h steps to go is multiplied before the walk goes on.
  [[nodiscard]] std::span<const std::uint32_t> splits() const& SIDH_DETAIL_VIEWED { return splits_; }
  [[nodiscard]] auto splits() const&& { return detail::KeptSpan<std::uint32_t>{splits_}; }

  /// What a chain of leaves() steps does to its kernel.
  [[nodiscard]] Counts counts() const {
    const detail::Survey totals = detail::survey(splitter({}, leaves()), leaves());
    return {totals.multiplications, totals.evaluations};
  }

  /// For a chain of up to leaves() steps.
  [[nodiscard]] detail::Splitter splitter(detail::Unchecked /*tag*/,
                                          std::size_t steps) const SIDH_DETAIL_VIEWED {
    return detail::Splitter{splits_, steps == leaves() ? detail::Splits{array_} : detail::Splits{}};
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
  std::vector<std::uint32_t> array_;  // if it came from one, which may split one height in several ways
};

}  // namespace sidh
