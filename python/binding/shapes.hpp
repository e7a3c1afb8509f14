// The shapes of prime that the package has kernels for.
#pragma once

#include <sidh/surface/recorded.hpp>
#include <vector>

namespace sidh::python {

/// Those for primes with many zero bits in p + 1.
void add_fast_shapes(std::vector<detail::Arithmetic>& choices);

/// All of them.
const std::vector<detail::Arithmetic>& shapes();

/// The fastest chain in dimension two for the current prime.
detail::ChainFunction<detail::RuntimeFp2> product_chain_function();

}  // namespace sidh::python
