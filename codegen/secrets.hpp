// The ranges of secret keys.
#pragma once

#include <algorithm>
#include <cstddef>

#include "integer.hpp"
#include "shape.hpp"

namespace sidh::codegen {

/// A decoder accepts the multiples of `step` in [min, max]. A fresh secret is min + draw_step * x,
/// with 0 <= x < draw_count.
struct Secrets {
  std::size_t bytes = 0;
  unsigned min = 0;
  unsigned step = 1;
  Integer max;
  unsigned draw_step = 1;
  Integer draw_count;

  /// All of [0, bound).
  static Secrets below(const Integer& bound) {
    return {(bit_length(bound - 1) + 7) / 8, 0, 1, bound - 1, 1, bound};
  }

  /// SIKE's range, which stops at a power of two.
  static Secrets whole_bits(const Torsion& torsion) {
    return below(power(2, bit_length(torsion.order()) - 1));
  }

  /// The non-zero multiples of the degree, in whole words (Costello-Longa-Naehrig 2016).
  static Secrets multiples_of_degree(const Torsion& torsion) {
    const unsigned ell = torsion.degree;
    const Integer largest = torsion.order() - ell;
    return {8 * to_words(largest).size(), ell, ell, largest, ell, largest / ell};
  }

  /// Compressed SIKE accepts SIKE's range, and draws the degree times a number of `bits` bits.
  static Secrets compressed(const Torsion& torsion, std::size_t bits) {
    Secrets secrets = whole_bits(torsion);
    secrets.draw_step = torsion.degree;
    secrets.draw_count = power(2, bits);
    return secrets;
  }
};

/// The length of the KEM's messages and shared secrets: SIKE's on its primes. It is 0, for no KEM,
/// where a party has so few secrets that two messages would often give one ephemeral key.
inline std::size_t message_bytes(const Integer& p, const Secrets& alice, const Secrets& bob) {
  if (std::min(alice.draw_count, bob.draw_count) < power(2, 48)) return 0;
  if (bit_length(p) >= 700) return 32;
  return bit_length(p) >= 500 ? 24 : 16;
}

}  // namespace sidh::codegen
