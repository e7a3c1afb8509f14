// Cutting a batch into groups, and spreading them over threads.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "group.hpp"
#include "threads.hpp"
#include "unit_choice.hpp"

namespace sidh::detail {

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
    require_threads(threads);
    std::vector<std::optional<T>> finished(count);
    const auto perform = [&](const Task& task) {
      const auto outputs = std::span{finished}.subspan(task.first, task.count);
      const auto on = [&]<class G>(G group) {
        with_burnt_stack<G::stack_to_burn>([&] { work(group, outputs, task.first); });
      };
      std::size_t unit = 0;
      ((unit++ == task.unit ? on(Group<Set, Units>{}) : void()), ...);
    };

    const std::vector<Task> tasks = tasks_for(count, best_unit);
    std::size_t stack = 0;
    for (const Task& task : tasks) stack = std::max<std::size_t>(stack, stack_bytes[task.unit]);
    const bool has_run = run_tasks(tasks.size(), threads, stack, [&](std::size_t k) { perform(tasks[k]); });
    // The first unit is the scalar one, which needs little more stack than a loop would.
    if (!has_run)
      std::ranges::for_each(tasks_for(count, [](std::size_t) { return std::size_t{0}; }), perform);

    std::vector<T> results;
    results.reserve(count);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the tasks cover every input
    for (auto& result : finished) results.push_back(std::move(*result));
    return results;
  }

 private:
  struct Task {
    std::size_t unit;
    std::size_t first;
    std::size_t count;
  };

  static constexpr std::array lanes{Units::lanes...};

  /// A burn covers the stack of the operation that it follows, and operations nest at most twice.
  static constexpr std::array stack_bytes{
      2 * std::max<std::size_t>(stack_to_burn<Set>, Group<Set, Units>::stack_to_burn)...};

  /// unit_for(remaining) chooses the unit of each group.
  static std::vector<Task> tasks_for(std::size_t count, auto unit_for) {
    std::vector<Task> tasks;
    for (std::size_t first = 0; first < count; first += tasks.back().count) {
      const std::size_t unit = unit_for(count - first);
      tasks.push_back({unit, first, std::min<std::size_t>(lanes[unit], count - first)});
    }
    return tasks;
  }

  static std::size_t best_unit(std::size_t remaining) {
    return cheapest_unit<typename Set::Prime, Units...>(remaining);
  }
};

/// A large degree, like a large prime, would need too much stack.
template <class Set>
inline constexpr bool fits_in_lanes =
    Modulus<typename Set::Prime>::limbs <= most_limbs_in_lanes && Set::Bob::degree <= 13;

#if SIDH_DETAIL_VECTORS
/// SIDH_FORCE_ADX leaves out all of AVX-512.
template <class Set>
using VectorSchedule =
    std::conditional_t<IfmaBackend::is_built,
                       Schedule<Set, ScalarUnit, Avx2Unit, Avx512Unit<false>, Avx512Unit<true>>,
                       Schedule<Set, ScalarUnit, Avx2Unit>>;

template <class Set>
using BestSchedule = std::conditional_t<fits_in_lanes<Set>, VectorSchedule<Set>, Schedule<Set, ScalarUnit>>;
#else
template <class Set>
using BestSchedule = Schedule<Set, ScalarUnit>;
#endif

}  // namespace sidh::detail
