// The backend that every processor has.
#pragma once

#include <string_view>

#include "../modulus.hpp"
#include "kernels.hpp"

namespace sidh::detail {

struct PortableBackend {
  static constexpr std::string_view name = "portable";
  static constexpr std::string_view processor = "any other processor";
  static constexpr bool is_built = true;
  static constexpr bool is_certain = true;

  static constexpr bool supports(const Shape& /*shape*/) { return true; }
  static bool is_available() { return true; }

  template <class Prime>
  using Kernels = PortableKernels<Prime>;
};

}  // namespace sidh::detail
