// What the kernels need to know about a prime, derived at compile time.
#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "../core/limbs.hpp"

namespace sidh::detail {

/// The newest layout of generated headers that this library reads.
inline constexpr unsigned header_format = 1;

/// All that decides which kernels a prime gets. It is a value, so that the generator can ask too.
struct Shape {
  constexpr Shape(std::span<const Limb> p, int nonresidue)
      : limbs{p.size()}, bits{64 * limbs - static_cast<std::size_t>(std::countl_zero(p.back()))} {
    while (zero_bits < bits && extract_bits(p, zero_bits, 1) != 0) ++zero_bits;
    while (headroom < 32 && fits(p, Limb{3} * (headroom + 1) * (headroom + 1))) ++headroom;
    has_complex_kernels = headroom > 0 && nonresidue == -1;
  }

  /// Whether 2p < R.
  [[nodiscard]] constexpr bool has_spare_bit() const { return bits < 64 * limbs; }

  std::size_t limbs;
  std::size_t bits;

  /// The power of two in p + 1. Reduction skips that many zero bits.
  std::size_t zero_bits = 0;

  /// The largest K with 3K^2 p <= R, up to 32, which is the most that a formula needs.
  ///
  /// The kernels for Fp2 take operands below Kp, and add Kp to a difference to keep it positive. The
  /// largest sum that they then reduce is a1(b0 - b1 + Kp) + (a0 - a1 + Kp)b0, which is
  /// a0b0 - a1b1 + Kp(a1 + b0) < 3(Kp)^2. Montgomery's reduction takes a sum below pR to one below 2p.
  unsigned headroom = 0;

  /// Whether those kernels apply. They are for i^2 = -1.
  bool has_complex_kernels = false;

 private:
  /// Whether factor * p < R.
  static constexpr bool fits(std::span<const Limb> p, Limb factor) {
    Limb carry = 0;
    for (const Limb limb : p) {
      Wide column = Wide::product(limb, factor);
      column += Wide{carry};
      carry = column.high();
    }
    return carry == 0;
  }
};

/// Elements are held in Montgomery form, xR mod p, with R = 2^(64 limbs).
template <class Prime>
struct Modulus {
  static_assert(Prime::format <= header_format, "This parameter header needs a newer version of sidh.");

  static constexpr Shape shape{Prime::modulus, Prime::nonresidue};
  static constexpr std::size_t limbs = shape.limbs;
  static constexpr std::size_t bits = shape.bits;
  static constexpr std::size_t zero_bits = shape.zero_bits;
  static constexpr bool has_complex_kernels = shape.has_complex_kernels;

  using Value = Limbs<limbs>;

  static constexpr Value p = Prime::modulus;
  static constexpr Value p_plus_one = add(p, Value{1});
  static constexpr Value p_minus_one = subtract(p, Value{1});
  static constexpr Limb negated_inverse = 0 - invert_word(p[0]);

  /// A tight prime, above R/12, has no room to multiply values up to 2p: it reduces fully, every time.
  static constexpr bool tight = shape.headroom < 2;
  /// Reduced values lie below this multiple of p.
  static constexpr unsigned reduced_bound = tight ? 1 : 2;
  /// The operands of a product lie below this multiple of p.
  static constexpr unsigned operand_limit = tight ? 1 : shape.headroom;

  template <unsigned K>
  static constexpr Value multiple = scale(p, K);

  /// Montgomery's reduction clears a limb t by adding qp, for q = t negated_inverse. If the low limbs
  /// of p + 1 are zero, then q = t, and adding q(p + 1) to the limbs above t does the same with fewer
  /// products (Costello-Longa-Naehrig 2016, algorithm 1). For c 2^e - 1 it takes one.
  static constexpr std::size_t zero_limbs = zero_bits / 64;
};

}  // namespace sidh::detail
