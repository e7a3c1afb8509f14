// What the kernels need to know about a prime, derived at compile time.
#pragma once

#include <cstddef>

#include "../core/limbs.hpp"

namespace sidh::detail {

/// The newest layout of generated headers that this library reads.
inline constexpr unsigned header_format = 1;

/// Elements are held in Montgomery form, xR mod p, with R = 2^(64 limbs).
template <class Prime>
struct Modulus {
  static_assert(Prime::format <= header_format, "This parameter header needs a newer version of sidh.");

  static constexpr std::size_t limbs = Prime::modulus.size();
  using Value = Limbs<limbs>;

  static constexpr Value p = Prime::modulus;
  static constexpr std::size_t bits = bit_length_vartime(p);
  static constexpr Value p_plus_one = add(p, Value{1});
  static constexpr Value p_minus_one = subtract(p, Value{1});
  /// The power of two in p + 1. Reduction skips that many zero bits.
  static constexpr std::size_t zero_bits = trailing_zeros_vartime(p_plus_one);
  static constexpr Limb negated_inverse = 0 - invert_word(p[0]);

  /// The multiplication kernels take operands below Kp, for this K, and return values below 2p.
  ///
  /// They add Kp to a difference to keep it positive. The largest sum that they then reduce is
  /// a1(b0 - b1 + Kp) + (a0 - a1 + Kp)b0 = a0b0 - a1b1 + Kp(a1 + b0) < 3(Kp)^2, and Montgomery's
  /// reduction takes a sum below pR to a value below 2p. So K is the largest with 3K^2 p <= R. No
  /// formula needs more than 32.
  static constexpr unsigned operand_limit = [] {
    Limb k = 1;
    while (k < 32 && multiply(p, Limbs<1>{3 * (k + 1) * (k + 1)}).back() == 0) ++k;
    return static_cast<unsigned>(k);
  }();

  /// A tight prime, above R/12, has no room for values up to 2p: it reduces fully, every time.
  static constexpr bool tight = operand_limit < 2;
  /// Reduced values lie below this multiple of p.
  static constexpr unsigned reduced_bound = tight ? 1 : 2;

  /// Whether the kernels' own Fp2 routines, for i^2 = -1, apply.
  static constexpr bool has_complex_kernels = !tight && Prime::nonresidue == -1;

  template <unsigned K>
  static constexpr Value multiple = scale(p, K);
};

}  // namespace sidh::detail
