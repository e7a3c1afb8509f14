// The two backends for x86-64.
#pragma once

#include <string_view>
#include <type_traits>

#include "../../core/config.hpp"
#include "../lanes/units.hpp"
#include "../modulus.hpp"
#include "adx.hpp"
#include "cpu.hpp"
#include "lent_kernels.hpp"

namespace sidh::detail::inline SIDH_DETAIL_BUILD {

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
  using Kernels = std::conditional_t<SIDH_DETAIL_VECTORS != 0, AdxKernels<Prime>, BorrowingKernels<Prime>>;
};

/// Fp2 on AVX-512, and all else as above.
struct IfmaBackend {
  static constexpr std::string_view name = "x86-64-adx-ifma";
  static constexpr std::string_view processor = "x86-64 with AVX-512 IFMA";
  static constexpr bool is_built = SIDH_DETAIL_VECTORS != 0 && !AdxBackend::is_certain;
  static constexpr bool is_certain = false;

  static constexpr bool supports(const Shape& shape) { return ifma_supports(shape); }
  static bool is_available() { return cpu.avx512_ifma; }

  template <class Prime>
  using Kernels = LendingKernels<Prime>;
  using Unit = ShortIfmaUnit;
};

}  // namespace sidh::detail::inline SIDH_DETAIL_BUILD
