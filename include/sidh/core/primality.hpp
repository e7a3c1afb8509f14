// The small primes that serve as degrees.
#pragma once

#include <cstdint>
#include <vector>

namespace sidh::detail {

/// By trial division.
constexpr bool is_prime(unsigned n) {
  for (unsigned divisor = 2; divisor <= n / divisor; ++divisor) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

/// By trial, for a small modulus. Zero counts as a square.
constexpr bool is_square_modulo(std::uint32_t a, std::uint32_t modulus) {
  for (std::uint64_t root = 0; 2 * root <= modulus; ++root) {
    if (root * root % modulus == a) return true;
  }
  return false;
}

/// Calls visit(prime) on the primes below a power of two, in rising order, for as long as it returns true.
/// Eratosthenes' sieve takes one octave at a time, so that an early end costs little.
template <class Visit>
void for_each_prime_below(std::uint32_t bound, Visit visit) {
  for (std::uint32_t first = 2; first < bound; first *= 2) {
    std::vector<bool> is_composite(first);  // at index k, whether first + k is
    for (std::uint32_t prime = 2; prime * prime < 2 * first; ++prime) {
      if (!is_prime(prime)) continue;
      for (std::uint32_t k = (prime - first % prime) % prime; k < first; k += prime) is_composite[k] = true;
    }
    for (std::uint32_t k = 0; k < first; ++k) {
      if (!is_composite[k] && !visit(first + k)) return;
    }
  }
}

}  // namespace sidh::detail
