// The primes and degrees that the generator takes.
#pragma once

#include <cstddef>

namespace sidh::codegen {

inline constexpr int least_prime = 11;

/// Not far above this, the sums in the library's portable kernel could overflow.
inline constexpr std::size_t max_prime_bits = 3000;

/// A degree is a prime below this.
inline constexpr unsigned degree_limit = 1U << 20;

/// The generator chooses by itself only degrees below this. The command that a header records leaves those
/// out, so to raise this would change what stored commands generate.
inline constexpr unsigned chosen_degree_limit = 256;

}  // namespace sidh::codegen
