// Whether a number is a prime, and so makes a field.
#pragma once

#include <span>

#include "../core/large_primes.hpp"
#include "field.hpp"

namespace sidh::detail {

/// It is out_of_range unless p is a prime from 5 to 2^max_prime_bits.
inline Result<RuntimePrime> prime_vartime(const Natural& p, std::span<const Arithmetic> choices) {
  if (p < 5 || p.bit_length() > max_prime_bits || !is_probable_prime_vartime(p)) return Error::out_of_range;
  return RuntimePrime{Unchecked{}, p, nonresidue_vartime(p), choices};
}

}  // namespace sidh::detail
