// The primes and degrees that the generator takes.
#pragma once

#include <sidh/backend/modulus.hpp>

namespace sidh::codegen {

inline constexpr int least_prime = 11;

using detail::max_prime_bits;

/// A degree is a prime below this.
inline constexpr unsigned degree_limit = 1U << 20;

/// The generator chooses by itself only degrees below this. The command that a header records leaves those
/// out, so to raise this would change what stored commands generate.
inline constexpr unsigned chosen_degree_limit = 256;

}  // namespace sidh::codegen
