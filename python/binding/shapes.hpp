// The shapes of prime that the package has kernels for.
#pragma once

#include <sidh/surface/shaped.hpp>
#include <vector>

namespace sidh::python {

/// Those for primes with many zero bits in p + 1.
void add_fast_shapes(std::vector<detail::Arithmetic>& choices);

/// All of them.
const std::vector<detail::Arithmetic>& shapes();

/// The fastest leg of a chain in dimension two for the current prime.
detail::LegFunction<detail::RuntimeFp2> shaped_leg_function();

}  // namespace sidh::python
