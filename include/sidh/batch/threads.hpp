// Running one function on several threads, with stacks of a known size.
#pragma once

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <stdexcept>
#include <vector>

#include "../core/result.hpp"

namespace sidh::detail {

/// Threads that each call `work` once, and are joined on destruction. std::thread cannot ask for a
/// stack, and the default is only 128 KB on musl and 512 KB on macOS.
class Helpers {
 public:
  /// Starts as many of `count` threads as the system allows. Each gets `stack_bytes` on top of the
  /// default, which stays for signal handlers and thread-local storage.
  template <class Work>
  Helpers(std::size_t count, std::size_t stack_bytes, Work& work) {
    threads_.reserve(count);
    pthread_attr_t attributes{};
    if (count == 0 || pthread_attr_init(&attributes) != 0) return;
    constexpr std::size_t largest_page = std::size_t{64} << 10;  // macOS takes only whole pages
    const std::size_t extra = (stack_bytes / largest_page + 1) * largest_page;
    const auto call = [](void* argument) noexcept -> void* {
      (*static_cast<Work*>(argument))();
      return nullptr;
    };
    std::size_t usual = 0;
    if (pthread_attr_getstacksize(&attributes, &usual) == 0 &&
        pthread_attr_setstacksize(&attributes, usual + extra) == 0) {
      pthread_t thread{};
      while (size() < count && pthread_create(&thread, &attributes, call, &work) == 0)
        threads_.push_back(thread);
    }
    pthread_attr_destroy(&attributes);
  }

  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers() {
    for (const auto& thread : threads_) pthread_join(thread, nullptr);
  }

  [[nodiscard]] std::size_t size() const { return threads_.size(); }

 private:
  std::vector<pthread_t> threads_;
};

/// The addresses of the calling thread's stack, or none where the system does not tell.
struct StackBounds {
  StackBounds() noexcept {
#if defined(__linux__)
    pthread_attr_t attributes{};
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
    void* address = nullptr;
    if (pthread_attr_getstack(&attributes, &address, &size) == 0)
      lowest = std::bit_cast<std::uintptr_t>(address);
    pthread_attr_destroy(&attributes);
#endif
  }

  std::uintptr_t lowest = 0;
  std::size_t size = 0;
};

/// Whether the caller is known to have that much stack left. A fiber, on a stack of its own, is not.
inline bool caller_has_stack(std::size_t bytes) {
  static thread_local const StackBounds stack;  // for the main thread, the system reads a file to tell
  const std::uintptr_t left = std::bit_cast<std::uintptr_t>(__builtin_frame_address(0)) - stack.lowest;
  return left >= bytes && left <= stack.size;
}

inline void require_threads(unsigned threads) {
  if (threads == 0) fail<std::invalid_argument>("A batch needs at least one thread.");
}

/// Calls task(index) for each index below `count`, on up to so many threads. A task needs `stack_bytes`, and
/// the caller is one of the threads if it has that. It returns false, and does nothing, if it has not and no
/// other thread could be had. If a task throws, no more are begun, and the caller gets the exception.
template <class Task>
bool run_tasks(std::size_t count, std::size_t threads, std::size_t stack_bytes, Task task) {
  if (count == 0) return true;
  std::atomic<std::size_t> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  auto work = [&] {
#if defined(__cpp_exceptions)
    try {
#endif
      for (std::size_t index = next++; index < count && !has_failed.test(); index = next++) task(index);
#if defined(__cpp_exceptions)
    } catch (...) {
      if (!has_failed.test_and_set()) failure = std::current_exception();
    }
#endif
  };

  const bool caller_may_work = caller_has_stack(stack_bytes);
  {
    const std::size_t wanted = std::min<std::size_t>(threads, count) - (caller_may_work ? 1 : 0);
    const Helpers helpers{wanted, stack_bytes, work};
    if (!caller_may_work && helpers.size() == 0) return false;
    // If a thread was refused, the others' stacks may have left none of the address space that the
    // caller's needs to grow into.
    if (caller_may_work && (helpers.size() == wanted || helpers.size() == 0)) work();
  }
  if (failure) std::rethrow_exception(failure);
  return true;
}

}  // namespace sidh::detail
