// The two backends for x86-64.
#pragma once

#include <string_view>

#include "../../core/config.hpp"
#include "../modulus.hpp"
#include "adx.hpp"
#include "cpu.hpp"
#include "ifma.hpp"
#include "ifma_instructions.hpp"

namespace sidh::detail {

struct AdxBackend {
  static constexpr std::string_view name = "x86-64-adx";
  static constexpr std::string_view processor = "x86-64 with ADX";
  static constexpr bool is_built = SIDH_DETAIL_X86_64 != 0;
#if defined(SIDH_FORCE_ADX)
  static constexpr bool is_certain = true;
#else
  static constexpr bool is_certain = false;
#endif

  static constexpr bool supports(const Shape& shape) { return adx_supports(shape); }
  static bool is_available() { return is_certain || cpu.adx; }

  template <class Prime>
  using Kernels = AdxKernels<Prime>;
};

/// Fp2 on AVX-512, and all else as above.
struct IfmaBackend {
  static constexpr std::string_view name = "x86-64-adx-ifma";
  static constexpr std::string_view processor = "x86-64 with AVX-512 IFMA";
  static constexpr bool is_built = AdxBackend::is_built && !AdxBackend::is_certain;
  static constexpr bool is_certain = false;

  static constexpr bool supports(const Shape& shape) { return ifma_supports(shape); }
  static bool is_available() { return cpu.avx512_ifma && all_code_is_optimised; }

  template <class Prime>
  using Kernels = IfmaKernels<Prime, IfmaInstructions, AdxKernels<Prime>>;
};

}  // namespace sidh::detail
