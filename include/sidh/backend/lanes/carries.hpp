// Carrying digits, and taking a sum of many values back to a reduced one. Every unit does these alike.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "layout.hpp"
#include "vectors.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

template <class Prime, class Unit>
class LaneCarries {
  using Layout = LayoutOn<Prime, Unit>;
  using Vector = typename Unit::Vector;
  using Signed = typename Unit::Signed;
  using M = Modulus<Prime>;
  static constexpr std::size_t digits = Layout::digits;
  static constexpr std::size_t width = Layout::width;

 public:
  // Carries use logical shifts, which every unit has, on values raised by 2^63. So a carry of zero is this.
  static constexpr Limb no_carry = Limb{1} << (63 - width);

  /// What a column gains so that it is positive, and so that its digit is centred on zero.
  static constexpr Limb bias = (no_carry << width) + Layout::half - no_carry;

  /// digit = column + carry, less the multiple of the radix that becomes the next carry.
  [[gnu::always_inline]] static void carry_digit(Vector& digit, const Vector& column, Vector& carry) {
    carry_biased(digit, column + bias, carry);
    digit -= Layout::half;
  }

  /// The same for a column that has its bias. The digit is too large by `half`.
  [[gnu::always_inline]] static void carry_biased(Vector& digit, const Vector& column, Vector& carry) {
    const Vector raised = column + carry;
    digit = raised & Layout::digit_mask;
    carry = raised >> width;
  }

  /// Takes a value of any bound up to 32 to a reduced one, in place.
  static void reduce(Vector* value) { Unit::template run<&subtract_nearest_multiple>(value); }

 private:
  /// p is about 2^(dropped + 32)/reciprocal.
  struct Size {
    std::size_t dropped;
    std::int64_t reciprocal;
  };

  static constexpr Size size_of(const PrimeValue<M::limbs>& prime) {
    const std::size_t dropped = std::max<std::size_t>(bit_length_vartime(prime.p), 16) - 16;
    return {dropped, static_cast<std::int64_t>((Limb{1} << 32) / extract_bits(prime.p, dropped, 16))};
  }

  /// Estimates value/p from the digits that reach into the top 16 bits of p, which leaves at most 0.51p. The
  /// estimate is small, so it may be summed modulo 2^64.
  [[gnu::always_inline]] static void subtract_nearest_multiple(Vector* value) {
    const auto [dropped, reciprocal] = M::template derived<size_of>();
    const std::size_t end = std::min<std::size_t>(divide_rounding_up(dropped + 64, width), digits);
    Signed top{};
    for (std::size_t k = std::max<std::size_t>(dropped / width, 1) - 1; k < end; ++k) {
      const auto digit = reinterpret_cast<Signed>(value[k]);
      top += width * k >= dropped ? reinterpret_cast<Signed>(value[k] << (width * k - dropped))
                                  : digit >> std::min<std::size_t>(dropped - width * k, 63);
    }
    const auto quotient = reinterpret_cast<Vector>((top * reciprocal + (std::int64_t{1} << 31)) >> 32);
    Vector carry = Vector{} + no_carry;
    for (std::size_t k = 0; k + 1 < digits; ++k)
      carry_digit(value[k], value[k] - quotient * Layout::p()[k], carry);
    value[digits - 1] += carry - no_carry - quotient * Layout::p()[digits - 1];
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
