// Whether a number is a prime, and so makes a field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../core/primality.hpp"
#include "../core/shake256.hpp"
#include "field.hpp"

namespace sidh::detail {

/// Miller and Rabin's test, for n below 2^max_prime_bits. A composite passes with a chance below 2^-64.
inline bool is_probable_prime_vartime(const Natural& n, std::span<const Arithmetic> choices) {
  constexpr std::uint32_t trial_limit = 1024;
  if (n < trial_limit * trial_limit) return is_prime(static_cast<unsigned>(extract_bits(n, 0, 32)));
  bool has_small_factor = false;
  for_each_prime_below(trial_limit, [&](std::uint32_t ell) {
    has_small_factor = remainder_vartime(n, ell) == 0;
    return !has_small_factor;
  });
  if (has_small_factor) return false;

  const RuntimePrime modulus{Unchecked{}, n, -1, choices};
  const PrimeScope scope{modulus};
  const Natural even = n - 1;
  const std::size_t twos = trailing_zeros_vartime(even);
  const RuntimeFp one = RuntimeFp::one();
  // The bases depend on n, because composites can be built to pass any list that is fixed.
  std::vector<std::uint8_t> seed(8 * n.words().size() + 1);
  limbs_to_bytes(seed, n);
  for (; seed.back() < 32; ++seed.back()) {
    const auto base = RuntimeFp::random([&](std::span<std::uint8_t> out) { shake256(out, {seed}); });
    RuntimeFp x = public_power_of<5>(base, even >> twos);
    if (x == one || base == RuntimeFp{}) continue;
    for (std::size_t k = 1; k < twos && x != -one; ++k) x = x.square();
    if (x != -one) return false;
  }
  return true;
}

/// The i^2 of Fp2 for an odd prime: -1 if p = 3 mod 4, and otherwise the least positive non-residue.
inline int nonresidue_vartime(const Natural& p) {
  if (remainder_vartime(p, 4) == 3) return -1;
  if (remainder_vartime(p, 8) == 5) return 2;
  // That is a prime ell, and by quadratic reciprocity p is no square modulo it.
  std::uint32_t ell = 3;
  while (!is_prime(ell) || is_square_modulo(remainder_vartime(p, ell), ell)) ell += 2;
  return static_cast<int>(ell);
}

/// It is out_of_range unless p is a prime from 5 to 2^max_prime_bits.
inline Result<RuntimePrime> prime_vartime(const Natural& p, std::span<const Arithmetic> choices) {
  if (p < 5 || p.bit_length() > max_prime_bits || !is_probable_prime_vartime(p, choices))
    return Error::out_of_range;
  return RuntimePrime{Unchecked{}, p, nonresidue_vartime(p), choices};
}

}  // namespace sidh::detail
