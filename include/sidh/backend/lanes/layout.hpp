// How a residue is cut into digits for a vector unit, and why nothing overflows.
//
// Each lane holds one residue as L signed digits of w bits, in Montgomery form for R' = 2^(wL).
// Sums and differences go digit by digit, with no carries. A reduced value has |x| < p and carried digits, so
// zero has one form. A value of bound B is a sum of B reduced values, and the multiplier accepts B up to
// operand_limit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "../modulus.hpp"

namespace sidh::detail {

template <class Prime, bool Fused, unsigned Limit, bool Paired>
class LaneLayout {
  using M = Modulus<Prime>;

 public:
  static constexpr unsigned operand_limit = Limit;

  /// A product of values of the bounds A and B has the weight AB, and one reduction takes this much weight.
  /// A part of a product in Fp2 is a sum of two products. Without IFMA, pairs (pairs.hpp) are in Fp, and take
  /// less, so that their digits can be wider.
  static constexpr std::size_t weight_limit = Paired && !Fused ? Limit : 2 * Limit * Limit;

 private:
  // Let W be the weight limit. With signed 32-bit products, carried digits are at most 2^(w-1).
  //
  // Size: reduction divides Wp^2 by R' and adds a hair over p/2. That is below p again if
  // R' >= (2W + 1/2) p.
  //
  // Columns: in units of 2^(2w-2), one holds LW from the product, one for each digit of the
  // modulus that is not skipped, and less than one of carry. That must stay below 2^63. (The
  // three-product form and Karatsuba's pass through larger sums, but they are exact modulo 2^64.)
  //
  // IFMA is unsigned. With K the operand limit, a part becomes a' = a + Kp, and a sum or a difference of two
  // parts gets 2Kp.
  //
  // Size: the largest sum that is reduced is a0'b0' - a1'b1' + 2Kp(a1' + b0') < 12 K^2 p^2, in a product in
  // Fp2. If that is below pR', the reduction leaves less than 2p.
  //
  // Columns: one holds 6L halves of 52 bits.
  static constexpr std::size_t needed_bits =
      Fused ? bit_length_vartime(multiply(M::largest, Limbs<1>{Limb{12} * Limit * Limit}))
            : bit_length_vartime(multiply(M::largest, Limbs<1>{4 * weight_limit + 1})) - 1;

  static constexpr bool columns_fit(std::size_t w) {
    const std::size_t count = divide_rounding_up(needed_bits, w);
    if (Fused) return 6 * count < std::uint64_t{1} << (63 - w);
    return count * weight_limit + (count - M::zero_bits / w) + 1 <= std::uint64_t{1} << (65 - 2 * w);
  }

 public:
  static constexpr std::size_t unfused_width = columns_fit(28) ? 28 : 27;
  static constexpr std::size_t width = Fused ? 52 : unfused_width;
  static constexpr std::size_t digits = divide_rounding_up(needed_bits, width);
  static constexpr std::size_t zero_digits = M::zero_bits / width;

  static_assert(columns_fit(width), "A column of the lane multiplier would overflow.");

  /// Whether a sum of that many operands' digits fits the signed 32-bit multiplier.
  static constexpr bool sum_fits(unsigned operands) {
    return (Limb{operands} * operand_limit << (width - 1)) < Limb{1} << 31;
  }
  static_assert(Fused || sum_fits(2), "A product in Fp2, or a square, multiplies sums of two operands.");

  static constexpr Limb digit_mask = (Limb{1} << width) - 1;
  /// Carried digits lie in [-half, 2^w - half). With IFMA, the highest has the sign.
  static constexpr Limb half = Fused ? 0 : Limb{1} << (width - 1);

  /// Two's complement.
  using Digits = std::array<Limb, digits>;

  template <std::size_t N>
  static constexpr Digits to_digits(const Limbs<N>& value) {
    Digits result{};
    Limb carry = 0;
#pragma GCC unroll 40
    for (std::size_t k = 0; k < digits; ++k) {
      const Limb raised = extract_bits(value, width * k, width) + carry + half;
      result[k] = (raised & digit_mask) - half;
      carry = raised >> width;
    }
    return result;
  }

  static constexpr Digits digits_of_p(const PrimeValue<M::limbs>& prime) { return to_digits(prime.p); }
  [[gnu::always_inline]] static const Digits& p() { return M::template derived<digits_of_p>(); }

  /// A reduced value plus p, which lies in (0, 2p).
  static Limbs<M::limbs + 1> from_digits(const Limb* value) {
    Limbs<M::limbs + 1> positive{};
    std::int64_t carry = 0;
#pragma GCC unroll 40
    for (std::size_t k = 0; k < digits; ++k) {
      carry += static_cast<std::int64_t>(value[k] + p()[k]);
      deposit_bits(positive, width * k, static_cast<Limb>(carry) & digit_mask);
      carry >>= width;
    }
    return positive;
  }
};

template <class Prime, class Unit>
using LayoutOn = LaneLayout<Prime, Unit::fused, Unit::operand_limit, Unit::paired>;

}  // namespace sidh::detail
