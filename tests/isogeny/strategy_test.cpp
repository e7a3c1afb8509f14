#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include <sidh/isogeny/mixed_strategy.hpp>
#include <sidh/isogeny/traversal.hpp>

#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::strategy_test {
namespace {

/// Multiplications, then evaluations.
using Counts = std::vector<std::size_t>;

Counts counts_of(const Strategy& strategy) {
  return {strategy.counts().multiplications, strategy.counts().evaluations};
}

/// The group of integers modulo the degree, where a point is known by its order.
struct Orders {
  std::uint64_t multiply(std::uint64_t order, std::size_t first, std::size_t last) {
    for (std::size_t index = first; index < last; ++index) {
      REQUIRE(order % degrees[index] == 0);
      order /= degrees[index];
      cost += costs[index].multiplication;
    }
    return order;
  }

  void step(std::uint64_t kernel, std::size_t index, std::span<std::uint64_t> waiting) {
    REQUIRE(index == taken++);
    REQUIRE(kernel == degrees[index]);
    for (std::uint64_t& order : waiting) order /= kernel;
    cost += static_cast<double>(waiting.size()) * costs[index].evaluation;
  }

  /// Traverses all the steps.
  double cost_of(const Strategy& strategy) {
    std::uint64_t order = 1;
    for (const std::uint64_t degree : degrees) order *= degree;
    taken = 0;
    cost = 0;
    traverse(*this, order, strategy);
    REQUIRE(taken == degrees.size());
    return cost;
  }

  std::vector<std::uint64_t> degrees;
  std::vector<detail::StepCosts> costs;
  std::size_t taken = 0;
  double cost = 0;
};

/// Every strategy of six leaves, from all arrays of five entries up to 6.
std::vector<Strategy> all_strategies() {
  std::vector<Strategy> strategies;
  for (std::uint32_t code = 0; code < 7 * 7 * 7 * 7 * 7; ++code) {
    const std::vector array{code % 7, code / 7 % 7, code / 49 % 7, code / 343 % 7, code / 2401};
    if (const auto strategy = Strategy::from_sike_array(array)) {
      REQUIRE(strategy->sike_array() == array);
      strategies.push_back(*strategy);
    }
  }
  return strategies;
}

}  // namespace

TEST_CASE("SIKE's arrays list the splits in the order of their use", "[isogeny]") {
  CHECK(Strategy::balanced(8).sike_array() == std::vector<std::uint32_t>{4, 2, 1, 1, 2, 1, 1});
  CHECK(Strategy::multiplication_based(4).sike_array() == std::vector<std::uint32_t>{3, 2, 1});
  CHECK(Strategy::from_sike_array({})->leaves() == 1);
  const auto optimal = Strategy::optimal(186, 2, 1);
  CHECK(counts_of(*Strategy::from_sike_array(optimal.sike_array())) == counts_of(optimal));
  // This one splits the height 3 in two ways.
  CHECK(counts_of(*Strategy::from_sike_array(std::vector<std::uint32_t>{3, 1, 1, 2, 1})) == Counts{8, 8});
}

TEST_CASE("A model of one's own takes any strategy, and none beats the mixed one", "[isogeny]") {
  const std::vector<Strategy> strategies = all_strategies();
  CHECK(strategies.size() == 42);  // the Catalan number
  SeededRandom random;
  const auto price = [&] { return static_cast<double>(1 + random.word() % 30); };
  for (int round = 0; round < 50; ++round) {
    Orders model{{2, 3, 5, 7, 11, 13}, {}};
    while (model.costs.size() < 6) model.costs.push_back({price(), price()});
    double least = std::numeric_limits<double>::infinity();
    for (const Strategy& strategy : strategies) least = std::min(least, model.cost_of(strategy));
    CHECK(model.cost_of(detail::mixed_strategy(model.costs)) == least);
  }
}

TEST_CASE("Optimal strategies have the counts of De Feo-Jao-Plut, table 2", "[isogeny]") {
  CHECK(counts_of(Strategy::optimal(514, 4.6, 2.8)) == Counts{1995, 2741});
  CHECK(counts_of(Strategy::optimal(323, 10.2, 5.6)) == Counts{1151, 1610});
  CHECK(counts_of(Strategy::optimal(257, 9.2, 6.8)) == Counts{921, 1166});
}

TEST_CASE("Optimal strategies have the counts of Costello-Longa-Naehrig", "[isogeny]") {
  CHECK(counts_of(Strategy::optimal(185, 25.8, 22.8)) == Counts{638, 771});
  CHECK(counts_of(Strategy::optimal(239, 27.8, 17.0)) == Counts{811, 1124});
}

TEST_CASE("No split beats the optimal strategy's", "[isogeny]") {
  SeededRandom random;
  for (int round = 0; round < 20; ++round) {
    const std::size_t multiplication = 1 + random.word() % 30;
    const std::size_t evaluation = 1 + random.word() % 30;
    std::vector<std::size_t> least(2);
    for (std::size_t h = 2; h <= 50; ++h) {
      least.push_back(std::numeric_limits<std::size_t>::max());
      for (std::size_t split = 1; split < h; ++split) {
        least[h] = std::min(
            least[h], least[split] + least[h - split] + split * multiplication + (h - split) * evaluation);
      }
      const auto counts =
          Strategy::optimal(h, static_cast<double>(multiplication), static_cast<double>(evaluation)).counts();
      CHECK(counts.multiplications * multiplication + counts.evaluations * evaluation == least[h]);
    }
  }
}

TEST_CASE("The simple strategies have their closed forms", "[isogeny]") {
  CHECK(counts_of(Strategy::balanced(64)) == Counts{192, 192});              // (n log n)/2 each
  CHECK(counts_of(Strategy::multiplication_based(64)) == Counts{2016, 63});  // n(n - 1)/2 and n - 1
  CHECK(counts_of(Strategy::isogeny_based(64)) == Counts{63, 2016});
  CHECK(counts_of(Strategy::balanced(0)) == Counts{0, 0});
  CHECK(counts_of(Strategy::optimal(1, 1, 1)) == Counts{0, 0});
}

TEST_CASE("Splits and costs are checked", "[isogeny]") {
  const auto optimal = Strategy::optimal(30, 2, 1);
  const auto copy = *Strategy::from_splits(optimal.splits());
  CHECK(copy.leaves() == 30);
  CHECK(counts_of(copy) == counts_of(optimal));
  CHECK(verdict(Strategy::from_splits(std::vector<std::uint32_t>{0, 0, 0})) == "out_of_range");
  CHECK(verdict(Strategy::from_splits(std::vector<std::uint32_t>{0, 0, 1, 3})) == "out_of_range");
  for (const double cost :
       {0.0, -1.0, std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_AS(Strategy::optimal(5, cost, 1), std::invalid_argument);
    CHECK_THROWS_AS(Strategy::optimal(5, 1, cost), std::invalid_argument);
  }
}

TEST_CASE("The splits of a temporary outlive it", "[isogeny]") {
  const auto splits = Strategy::balanced(4).splits();
  const auto parsed = Strategy::from_splits(splits)->splits();
  const Strategy other = Strategy::isogeny_based(4);  // in the memory that those gave back
  CHECK((splits[4] == 2 && parsed[4] == 2 && other.splits()[4] == 1));
}

TEST_CASE("A strategy that was moved from has no leaves", "[isogeny]") {
  Strategy strategy = Strategy::balanced(5);
  const Strategy taken = std::move(strategy);
  CHECK(taken.leaves() == 5);
  CHECK(strategy.leaves() == 0);  // NOLINT(bugprone-use-after-move)
}

}  // namespace sidh::test::strategy_test
