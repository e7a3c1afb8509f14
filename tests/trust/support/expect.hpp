// Assertions for programs that must run where Catch2 cannot: on other processors, without
// exceptions, and under a fuzzer.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <span>

namespace sidh::test {

inline void expect(bool holds, const char* claim,
                   std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::printf("%s:%u: expected that %s\n  in %s\n", where.file_name(), unsigned{where.line()}, claim,
              where.function_name());
  static_cast<void>(std::fflush(stdout));
  std::abort();
}

inline bool same(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
  return std::ranges::equal(a, b);
}

}  // namespace sidh::test
