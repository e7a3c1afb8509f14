// What the processor can do, probed once at start-up.
#pragma once

#include <cstdint>
#include <string_view>

#include "../core/config.hpp"

#if SIDH_DETAIL_X86_64
#include <cpuid.h>
#endif

namespace sidh {
namespace detail {

struct CpuFeatures {
  bool adx = false;  // with BMI2: Haswell has mulx but no adcx
  bool avx2 = false;
  bool avx512 = false;
  bool avx512_ifma = false;
};

inline CpuFeatures probe_cpu() noexcept {
  CpuFeatures features;
#if SIDH_DETAIL_X86_64
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  std::uint32_t saved_state = 0;  // the register files that the operating system preserves
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_OSXSAVE) != 0) {
    __asm__ volatile("xgetbv" : "=a"(saved_state), "=d"(edx) : "c"(0));
  }
  if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0) {
    constexpr std::uint32_t ymm_state = 0x06;
    constexpr std::uint32_t zmm_state = 0xE6;
    features.adx = (ebx & bit_BMI2) != 0 && (ebx & bit_ADX) != 0;
    features.avx2 = (ebx & bit_AVX2) != 0 && (saved_state & ymm_state) == ymm_state;
    features.avx512 = (ebx & bit_AVX512F) != 0 && (saved_state & zmm_state) == zmm_state;
    features.avx512_ifma = features.avx512 && (ebx & bit_AVX512IFMA) != 0;
  }
#endif
  return features;
}

/// Code that runs before this is initialised reads all false, and so takes the portable path,
/// which uses the same representation.
inline const CpuFeatures cpu = probe_cpu();

inline bool use_adx() {
#if SIDH_DETAIL_X86_64 && defined(SIDH_FORCE_ADX)
  return true;
#elif SIDH_DETAIL_X86_64
  return cpu.adx;
#else
  return false;
#endif
}

}  // namespace detail

/// The scalar backend of this process: "x86-64-adx" or "portable". A prime that the assembly does
/// not cover runs the portable one regardless: see backend_name<Prime>().
inline std::string_view backend_name() { return detail::use_adx() ? "x86-64-adx" : "portable"; }

}  // namespace sidh
