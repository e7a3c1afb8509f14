// Measuring the memory that a piece of work takes.
#pragma once

#include <cstddef>
#include <functional>

namespace sidh::test {

struct Resources {
  std::size_t stack_bytes = 0;  // the thread's own start-up included
  std::size_t allocations = 0;
};

/// Runs `work` on a thread of its own.
Resources resources_of(const std::function<void()>& work);

}  // namespace sidh::test
