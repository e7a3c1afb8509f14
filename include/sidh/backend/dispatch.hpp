// The choice of a backend for each prime.
#pragma once

#include <string_view>

#include "backends.hpp"
#include "cpu.hpp"
#include "modulus.hpp"

namespace sidh {
namespace detail {

/// Whether this build has that backend's kernels for the prime.
template <class Backend, class Prime>
inline constexpr bool serves = Backend::is_built && Backend::supports(Modulus<Prime>::shape);

/// Calls work(backend) with the first of the list that serves the prime on this processor.
template <class Prime, class Work, class Best, class... Others>
[[gnu::always_inline]] inline void with_first_of(BackendList<Best, Others...> /*list*/, Work& work) {
  if constexpr (serves<Best, Prime> && Best::is_certain) {
    work(Best{});
  } else {
    if constexpr (serves<Best, Prime>) {
      if (Best::is_available()) [[likely]] {
        work(Best{});
        return;
      }
    }
    with_first_of<Prime>(BackendList<Others...>{}, work);
  }
}

/// A prime may name its own backend, so that one program can time each.
template <class Prime>
concept TiedToBackend = requires { typename Prime::Backend; };

/// Calls work(backend) with the prime's backend.
template <class Prime, class Work>
[[gnu::always_inline]] inline void with_backend(Work work) {
  if constexpr (TiedToBackend<Prime>) {
    work(typename Prime::Backend{});
  } else {
    with_first_of<Prime>(Backends{}, work);
  }
}

template <class Prime, class Backend>
using KernelsOf = typename Backend::template Kernels<Prime>;

/// Calls work(kernels) with the prime's kernels.
template <class Prime, class Work>
[[gnu::always_inline]] inline void with_kernels(Work work) {
  with_backend<Prime>([&]<class Backend>(Backend) { work(KernelsOf<Prime, Backend>{}); });
}

}  // namespace detail

inline namespace SIDH_DETAIL_BUILD {

/// The scalar backend that runs this prime's arithmetic.
template <class Prime>
std::string_view backend_name() {
  std::string_view name;
  detail::with_backend<Prime>([&]<class Backend>(Backend) { name = Backend::name; });
  return name;
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh
