#include "resources.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <vector>

namespace {

thread_local std::size_t allocations = 0;

}  // namespace

// The array and nothrow forms call these.
// NOLINTBEGIN(*-no-malloc,*-owning-memory)
void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc{};
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(*-no-malloc,*-owning-memory)

namespace sidh::test {

// The thread gets a painted stack, far too large, and the paint that is gone shows what it used.
Resources resources_of(const std::function<void()>& work) {
  constexpr std::uint8_t paint = 0xA5;
  std::vector<std::uint8_t> stack(std::size_t{1} << 20, paint);

  Resources used;
  auto measure = [&] {
    work();
    used.allocations = allocations;
  };
  const auto start = [](void* task) -> void* {
    (*static_cast<decltype(measure)*>(task))();
    return nullptr;
  };

  pthread_attr_t attributes{};
  pthread_t thread{};
  if (pthread_attr_init(&attributes) != 0 ||
      pthread_attr_setstack(&attributes, stack.data(), stack.size()) != 0 ||
      pthread_create(&thread, &attributes, start, &measure) != 0 || pthread_join(thread, nullptr) != 0) {
    throw std::runtime_error{"The measuring thread did not run."};
  }
  pthread_attr_destroy(&attributes);

  const auto deepest = std::ranges::find_if(stack, [](std::uint8_t byte) { return byte != paint; });
  used.stack_bytes = static_cast<std::size_t>(stack.end() - deepest);
  return used;
}

}  // namespace sidh::test
