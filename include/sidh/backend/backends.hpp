// The list of scalar backends. docs/porting.md says how to add one.
#pragma once

#include "aarch64/backend.hpp"
#include "portable/backend.hpp"
#include "x86_64/backend.hpp"

namespace sidh::detail {

/// A backend is a type with these static members:
///
///   name               what backend_name() says
///   processor          who has it, in words, for the generator
///   supports(shape)    whether its kernels serve such a prime
///   is_built           whether this build holds its kernels
///   is_certain         whether every processor that runs this build has it
///   is_available()     whether this one does
///   Kernels<Prime>     see kernels.hpp
///   Unit               if it comes with IFMA's lanes, the unit of four (lanes/units.hpp)
template <class... Members>
struct BackendList {
  /// Calls work(backend) for each of them.
  template <class Work>
  static constexpr void for_each([[maybe_unused]] Work work) {
    (work(Members{}), ...);
  }
};

/// The fastest come first. All share one representation, so a program may change between them at any time.
using Backends = BackendList<IfmaBackend, AdxBackend, Aarch64Backend, PortableBackend>;

}  // namespace sidh::detail
