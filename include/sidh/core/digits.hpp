// Schoolbook arithmetic on numbers of any length (Knuth, "Seminumerical Algorithms", section 4.3.1). Natural
// and Integer own the digits, and share this.
//
// Digits are 64-bit words, the lowest first. An operand has no leading zero, though a result may. The time
// depends on the values.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstddef>
#include <span>

#include "limbs.hpp"
#include "word_divisor.hpp"

namespace sidh::detail::digits {

using In = std::span<const Limb>;
using Out = std::span<Limb>;

/// How many are left without the leading zeros.
inline std::size_t length(In a) {
  std::size_t count = a.size();
  while (count > 0 && a[count - 1] == 0) --count;
  return count;
}

/// Also for two of one length, with leading zeros.
inline std::strong_ordering compare(In a, In b) {
  if (a.size() != b.size()) return a.size() <=> b.size();
  for (std::size_t i = a.size(); i-- > 0;) {
    if (a[i] != b[i]) return a[i] <=> b[i];
  }
  return std::strong_ordering::equal;
}

// These two write as many digits as `a` has, which is no fewer than b. `out` may be either operand.
// Their time depends on the lengths alone, which scalar_ring.hpp relies on.

/// Returns the carry.
inline Limb add(Out out, In a, In b) {
  Limb carry = 0;
  for (std::size_t i = 0; i < b.size(); ++i) out[i] = add_with_carry(a[i], b[i], carry);
  for (std::size_t i = b.size(); i < a.size(); ++i) out[i] = add_with_carry(a[i], 0, carry);
  return carry;
}

/// Returns the borrow.
inline Limb subtract(Out out, In a, In b) {
  Limb borrow = 0;
  for (std::size_t i = 0; i < b.size(); ++i) out[i] = subtract_with_borrow(a[i], b[i], borrow);
  for (std::size_t i = b.size(); i < a.size(); ++i) out[i] = subtract_with_borrow(a[i], 0, borrow);
  return borrow;
}

/// The low word of ab + c + carry. The high word is the next carry.
[[gnu::always_inline]] inline Limb multiply_add(Limb a, Limb b, Limb c, Limb& carry) {
  const Wide product = Wide::product(a, b);
  const Limb partial = product.low() + c;
  const Limb high = product.high() + Limb{partial < c};
  const Limb sum = partial + carry;
  carry = high + Limb{sum < partial};
  return sum;
}

/// `out` has as many digits as both together, and is neither of them.
inline void multiply(Out out, In a, In b) {
  if (a.size() < b.size()) std::swap(a, b);
  Limb carry = 0;
  const Limb lowest = b.empty() ? 0 : b[0];
  for (std::size_t i = 0; i < a.size(); ++i) out[i] = multiply_add(a[i], lowest, 0, carry);
  if (!b.empty()) out[a.size()] = carry;
  for (std::size_t j = 1; j < b.size(); ++j) {
    const Limb factor = b[j];
    carry = 0;
    for (std::size_t i = 0; i < a.size(); ++i) out[i + j] = multiply_add(a[i], factor, out[i + j], carry);
    out[a.size() + j] = carry;
  }
}

/// The digit of 2^shift a at that distance below a's top one, for a shift below 64.
inline Limb shifted_digit(In a, std::size_t from_top, unsigned shift) {
  const auto at = [&](std::size_t k) { return k < a.size() ? a[a.size() - 1 - k] : 0; };
  return at(from_top) << shift | at(from_top + 1) >> 1 >> (63 - shift);
}

/// `out` has bits/64 + 1 digits more than `a`.
inline void shift_left(Out out, In a, std::size_t bits) {
  std::fill_n(out.data(), out.size(), Limb{0});
  for (std::size_t i = 0; i < a.size(); ++i) deposit_bits(out, 64 * i + bits, a[i]);
}

/// Knuth's algorithm D. `rest` is the dividend with one leading zero, and becomes the remainder. The quotient
/// has as many digits as `rest` has more than the divisor. Only the leading digits are ever shifted, to make
/// estimates.
inline void divide(Out quotient, Out rest, In divisor) {
  const auto shift = static_cast<unsigned>(std::countl_zero(divisor.back()));
  const Limb top = shifted_digit(divisor, 0, shift);
  const Limb next = shifted_digit(divisor, 1, shift);
  const WordDivisor by_top{top};

  // Never too small, and hardly ever too large.
  const auto estimate = [&](In part) {
    if (shifted_digit(part, 0, shift) == top) return ~Limb{0};
    const auto [digit, left] =
        by_top.divide_vartime(shifted_digit(part, 0, shift), shifted_digit(part, 1, shift));
    return digit - Limb{Wide::product(digit, next).high() > left};
  };

  for (std::size_t j = quotient.size(); j-- > 0;) {
    const Out part = rest.subspan(j, divisor.size() + 1);
    Limb digit = estimate(part);
    Limb carry = 0;
    for (std::size_t i = 0; digit != 0 && i < divisor.size(); ++i) {
      const Limb low = multiply_add(divisor[i], digit, 0, carry);
      carry += Limb{part[i] < low};
      part[i] -= low;
    }
    bool is_negative = part.back() < carry;
    part.back() -= carry;
    for (; is_negative; --digit) is_negative = add(part, part, divisor) == 0;
    quotient[j] = digit;
  }
}

}  // namespace sidh::detail::digits
