// How a long computation lets its caller end it, as Python must at Ctrl-C.
#pragma once

namespace sidh::detail {

/// It may throw. A PrimeScope sets it.
using Poll = void (*)();
inline thread_local constinit Poll current_poll = nullptr;

inline void poll_caller() {
  if (current_poll != nullptr) current_poll();
}

}  // namespace sidh::detail
