// The name of this processor's best backend.
#pragma once

#include <string_view>

#include "backends.hpp"

namespace sidh::inline SIDH_DETAIL_BUILD {

/// The best scalar backend of this process: "x86-64-adx-ifma", "x86-64-adx", "aarch64" or "portable". A
/// prime that one does not cover runs the next: see backend_name<Prime>().
inline std::string_view backend_name() {
  std::string_view name;
  detail::Backends::for_each([&]<class Backend>(Backend) {
    if (name.empty() && Backend::is_built && Backend::is_available()) name = Backend::name;
  });
  return name;
}

}  // namespace sidh::inline SIDH_DETAIL_BUILD
