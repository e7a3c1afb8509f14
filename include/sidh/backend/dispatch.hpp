// The choice between the scalar backends.
#pragma once

#include <string_view>

#include "cpu.hpp"
#include "modulus.hpp"
#include "portable.hpp"
#include "x86_64.hpp"

namespace sidh {
namespace detail {

/// The same prime, kept off the assembly, so that one program can test and time both backends.
template <class Prime>
struct PortablePrime : Prime {
  static constexpr bool portable_only = true;
};

template <class Prime>
inline constexpr bool has_assembly = SIDH_DETAIL_X86_64 != 0 && !requires {
  Prime::portable_only;
} && !Modulus<Prime>::tight && Modulus<Prime>::limbs >= 2 && Modulus<Prime>::limbs <= 12;

/// Calls `work` with the fastest kernels that this prime has on this processor.
template <class Prime, class Work>
[[gnu::always_inline]] inline void with_kernels(Work work) {
#if SIDH_DETAIL_X86_64
  if constexpr (has_assembly<Prime>) {
    if (use_adx()) [[likely]] {
      work(AdxKernels<Prime>{});
      return;
    }
  }
#endif
  work(PortableKernels<Prime>{});
}

}  // namespace detail

/// The scalar backend that runs this prime's arithmetic.
template <class Prime>
std::string_view backend_name() {
  return detail::has_assembly<Prime> ? backend_name() : "portable";
}

}  // namespace sidh
