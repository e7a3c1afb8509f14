// Cutting a batch into groups, choosing the unit for each, and spreading them over threads.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include "group.hpp"

namespace sidh::detail {

/// The seconds that one group takes on a unit for a sample of curve arithmetic. Which unit wins
/// depends on the prime and on the processor's ports and clocks, so it is measured, in under a
/// millisecond for p751, and not guessed.
template <class Prime, class Unit>
double sample_cost() {
  if (!Unit::is_available()) return std::numeric_limits<double>::infinity();
  constexpr bool scalar = std::is_same_v<Unit, ScalarUnit>;
  using F = std::conditional_t<scalar, Fp2<Prime>, LaneField<Prime, Unit>>;
  const Curve<F> curve{Unchecked{}, F::one(), F{}};
  Point<F> point{F::one()};
  auto fastest = std::chrono::steady_clock::duration::max();
  for (int attempt = 0; attempt < 8; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    point = repeated_multiple<2>(curve, point, 3);
    __asm__ volatile("" : : "r"(&point) : "memory");
    fastest = std::min(fastest, std::chrono::steady_clock::now() - start);
  }
  // Moving values into and out of lanes is not in the sample, so a vector unit must win clearly.
  return std::chrono::duration<double>(fastest).count() * (scalar ? 1.0 : 1.15);
}

template <class Set, class... Units>
class Schedule {
 public:
  /// The unit that the first group of `count` inputs runs on.
  static std::string_view unit_name(std::size_t count) {
    return std::array{Units::name...}[best_unit(count)];
  }

  /// Calls work(group, outputs, first) for consecutive runs of `count` inputs, where `group` is an
  /// empty value of the Group type to use.
  template <class T, class Work>
  static std::vector<T> run(std::size_t count, unsigned threads, const Work& work) {
    if (threads == 0) fail<std::invalid_argument>("A batch needs at least one thread.");
    std::vector<Task> tasks;
    for (std::size_t first = 0; first < count; first += tasks.back().count) {
      const std::size_t unit = best_unit(count - first);
      tasks.push_back({unit, first, std::min(lanes[unit], count - first)});
    }

    std::vector<std::optional<T>> slots(count);
    std::atomic<std::size_t> next = 0;
    const auto worker = [&] {
      for (std::size_t index = next++; index < tasks.size(); index = next++) {
        const Task& task = tasks[index];
        const auto outputs = std::span{slots}.subspan(task.first, task.count);
        const auto on = [&]<class G>(G group) {
          with_burnt_stack<G::stack_to_burn>([&] { work(group, outputs, task.first); });
        };
        std::size_t unit = 0;
        ((unit++ == task.unit ? on(Group<Set, Units>{}) : void()), ...);
      }
    };
    {
      Helpers helpers;
      while (helpers.threads.size() + 1 < std::min<std::size_t>(threads, tasks.size()))
        helpers.threads.emplace_back(worker);
      worker();
    }

    std::vector<T> results;
    results.reserve(count);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the tasks cover every slot
    for (auto& slot : slots) results.push_back(std::move(*slot));
    return results;
  }

 private:
  struct Task {
    std::size_t unit;
    std::size_t first;
    std::size_t count;
  };

  struct Helpers {  // NOLINT(*-special-member-functions): a local scope guard
    ~Helpers() {
      for (std::thread& thread : threads) thread.join();
    }

    std::vector<std::thread> threads;
  };

  static constexpr std::array lanes{Units::lanes...};

  /// The unit with the lowest cost for each input that it can take of those that remain.
  static std::size_t best_unit(std::size_t remaining) {
    if (sizeof...(Units) == 1 || remaining <= 1) return 0;
    static const std::array costs{sample_cost<typename Set::Prime, Units>()...};
    const auto each = [&](std::size_t unit) {
      return costs[unit] / static_cast<double>(std::min(lanes[unit], remaining));
    };
    std::size_t best = 0;
    for (std::size_t unit = 1; unit < lanes.size(); ++unit) {
      if (each(unit) < each(best)) best = unit;
    }
    return best;
  }
};

/// Lanes multiply the size of every element, so large primes and degrees, which would need
/// megabytes of stack, stay scalar.
template <class Set>
inline constexpr bool fits_in_lanes = Modulus<typename Set::Prime>::limbs <= 16 && Set::Bob::degree <= 13;

#if SIDH_DETAIL_X86_64
template <class Set>
using BestSchedule =
    std::conditional_t<fits_in_lanes<Set>,
                       Schedule<Set, ScalarUnit, Avx2Unit, Avx512Unit<false>, Avx512Unit<true>>,
                       Schedule<Set, ScalarUnit>>;
#else
template <class Set>
using BestSchedule = Schedule<Set, ScalarUnit>;
#endif

}  // namespace sidh::detail
