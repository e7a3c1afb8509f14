// How a long computation lets its caller end it, as Python must at Ctrl-C.
#pragma once

#include <cstdint>

namespace sidh::detail {

/// It may throw. A PrimeScope sets it.
using Poll = void (*)();
inline thread_local constinit Poll current_poll = nullptr;

inline void poll_caller() {
  if (current_poll != nullptr) current_poll();
}

/// For arithmetic on long integers: it polls after each 2^25 products of words, which take some 30 ms.
inline void count_word_products(std::uint64_t count) {
  static thread_local constinit std::uint64_t total = 0;
  total += count;
  if (total >> 25 == 0) return;
  total = 0;
  poll_caller();
}

}  // namespace sidh::detail
