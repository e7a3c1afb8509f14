// The choice between the scalar backends.
#pragma once

#include <cstddef>
#include <string_view>

#include "cpu.hpp"
#include "modulus.hpp"
#include "portable/kernels.hpp"
#include "x86_64/adx.hpp"
#include "x86_64/ifma.hpp"

namespace sidh {
namespace detail {

enum class Backend { portable, adx, ifma };

/// The same prime, held back from better backends, so that one program can test and time each.
template <class Prime, Backend Best>
struct LimitedPrime : Prime {
  static constexpr Backend best_backend = Best;
};

template <class Prime>
using PortablePrime = LimitedPrime<Prime, Backend::portable>;
template <class Prime>
using AdxPrime = LimitedPrime<Prime, Backend::adx>;

template <class Prime>
constexpr bool allows(Backend backend) {
  if constexpr (requires { Prime::best_backend; }) {
    if (backend > Prime::best_backend) return false;
  }
  return SIDH_DETAIL_X86_64 != 0;
}

template <class Prime>
inline constexpr bool has_assembly = allows<Prime>(Backend::adx) && adx_covers<Prime>;

template <class Prime>
inline constexpr bool has_ifma = SIDH_DETAIL_IFMA != 0 && has_assembly<Prime> &&
                                 allows<Prime>(Backend::ifma) && IfmaLayout<Prime>::applies;

/// The backend of this prime's Fp2 on this processor.
template <class Prime>
Backend backend_of() {
  if (has_ifma<Prime> && use_ifma()) return Backend::ifma;
  return has_assembly<Prime> && use_adx() ? Backend::adx : Backend::portable;
}

/// Calls `work` with the fastest kernels that Fp or Fp2 has on this processor.
template <class Prime, std::size_t Degree, class Work>
[[gnu::always_inline]] inline void with_kernels(Work work) {
#if SIDH_DETAIL_X86_64
  if constexpr (Degree == 2 && has_ifma<Prime>) {
    if (use_ifma()) {
      work(IfmaKernels<Prime>{});
      return;
    }
  }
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
  const detail::Backend backend = detail::backend_of<Prime>();
  if (backend == detail::Backend::ifma) return backend_name();
  return backend == detail::Backend::adx ? "x86-64-adx" : "portable";
}

}  // namespace sidh
