// Walks over the library's list of scalar backends, so that no test or benchmark needs to name one.
#pragma once

#include <sidh/backend/dispatch.hpp>
#include <string_view>

#include "portable_unit.hpp"
#include "skipped.hpp"

namespace sidh::test {

// A namespace apart keeps argument-dependent lookup from offering the tests' helpers to the benchmarks.
namespace pinned {

/// The same prime, on one backend whatever the processor, so that one program can test and time each.
template <class Prime, class Only>
struct PrimeOn : Prime {
  using Backend = Only;
};

/// The portable kernels, with the twin of IFMA's lanes. A prime on it takes every path that it would on IFMA.
struct TwinBackend : detail::PortableBackend {
  static constexpr std::string_view name = "portable-ifma-twin";
  using Unit = PortableUnit<true>;
};

/// The same set, on one backend whatever the processor.
template <class Set, class Backend>
struct SetOn : Set {
  using Prime = PrimeOn<typename Set::Prime, Backend>;
};

}  // namespace pinned

using pinned::PrimeOn;
using pinned::SetOn;
using pinned::TwinBackend;

template <class Prime, class Work, class... Members>
void for_each_backend_in(detail::BackendList<Members...> list, Work work) {
  list.for_each([&]<class Backend>(Backend backend) {
    if constexpr (detail::serves<Backend, Prime>) {
      if (Backend::is_available()) work(backend);
    }
  });
}

/// Calls work(backend) for each backend that serves the prime on this processor, the fastest first.
template <class Prime, class Work>
void for_each_backend(Work work) {
  for_each_backend_in<Prime>(detail::Backends{}, work);
}

/// What follows the first backend that serves the prime.
template <class Prime, class First, class... Others>
constexpr auto after_best(detail::BackendList<First, Others...> /*list*/) {
  if constexpr (detail::serves<First, Prime>) {
    return detail::BackendList<Others...>{};
  } else {
    return after_best<Prime>(detail::BackendList<Others...>{});
  }
}

/// The same, without the one that the prime takes by itself. The best of the build is either that one or
/// absent, so `work` is not even compiled for it.
template <class Prime, class Work>
void for_each_lesser_backend(Work work) {
  for_each_backend_in<Prime>(after_best<Prime>(detail::Backends{}), [&]<class Backend>(Backend backend) {
    if (Backend::name != backend_name<Prime>()) work(backend);
  });
}

/// Names the backends that this build holds and this processor lacks.
inline void report_skipped_backends() {
  detail::Backends::for_each([]<class Backend>(Backend) {
    if (Backend::is_built) present_or_skipped(Backend::name, Backend::is_available());
  });
}

}  // namespace sidh::test
