// Primality of the small numbers that serve as degrees.
#pragma once

namespace sidh::detail {

/// By trial division.
constexpr bool is_prime(unsigned n) {
  for (unsigned divisor = 2; divisor <= n / divisor; ++divisor) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

}  // namespace sidh::detail
