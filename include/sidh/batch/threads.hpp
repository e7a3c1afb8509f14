// Running one function on several threads, with stacks of a known size.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <vector>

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

/// Calls `work` on up to `count` threads at once, and on at least one.
template <class Work>
void run_on_threads(std::size_t count, std::size_t stack_bytes, Work work) {
  if (count == 0) return;
  const Helpers helpers{count - 1, stack_bytes, work};
  // If a thread was refused, the others' stacks may have left none of the address space that the
  // caller's needs to grow into.
  if (helpers.size() == count - 1 || helpers.size() == 0) work();
}

}  // namespace sidh::detail
