// Saying that a check did not run. CI repeats these lines at its end.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace sidh::test {

/// Returns `available`, and reports the backend or unit as skipped if it is not.
inline bool present_or_skipped(std::string_view name, bool available) {
  if (!available) std::printf("skipped: %s, which this processor lacks\n", std::string{name}.c_str());
  return available;
}

}  // namespace sidh::test
