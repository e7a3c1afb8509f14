// The backend for 64-bit Arm. It needs no instruction beyond the first version of the architecture.
#pragma once

#include <string_view>

#include "../../core/config.hpp"
#include "../modulus.hpp"
#include "kernels.hpp"

namespace sidh::detail {

struct Aarch64Backend {
  static constexpr std::string_view name = "aarch64";
  static constexpr std::string_view processor = "AArch64";
  static constexpr bool is_built = SIDH_DETAIL_AARCH64 != 0;
  static constexpr bool is_certain = true;

  static constexpr bool supports(const Shape& shape) { return aarch64_supports(shape); }
  static bool is_available() { return true; }

  template <class Prime>
  using Kernels = Aarch64Kernels<Prime>;
};

}  // namespace sidh::detail
