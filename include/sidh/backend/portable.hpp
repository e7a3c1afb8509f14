// The scalar backend for every processor, in plain C++.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "../core/limbs.hpp"
#include "modulus.hpp"

namespace sidh::detail {

/// This class also defines the interface of a scalar backend. Pointers are to one element of Fp,
/// or to the real and imaginary parts of one of Fp2, side by side. Outputs overlap no input.
///
/// C++ has no carry flag, so products are formed on digits of 60 bits: a column of them fits in
/// 128 bits, and each costs one multiplication and one two-word addition.
template <class Prime>
class PortableKernels {
  using M = Modulus<Prime>;
  static constexpr std::size_t limbs = M::limbs;

 public:
  /// a + b on Count limbs, which must hold the sum.
  template <std::size_t Count>
  [[gnu::noinline]] static void add(Limb* out, const Limb* a, const Limb* b) {
    Limb carry = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Count; ++i) out[i] = add_with_carry(a[i], b[i], carry);
  }

  /// a + offset - b on Count limbs, which must hold the result.
  template <std::size_t Count>
  [[gnu::noinline]] static void subtract(Limb* out, const Limb* a, const Limb* b, const Limb* offset) {
    Limb carry = 0;
    Limb borrow = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Count; ++i) {
      out[i] = subtract_with_borrow(add_with_carry(a[i], offset[i], carry), b[i], borrow);
    }
  }

  /// a - b, plus m if that is negative.
  [[gnu::noinline]] static void subtract_modulo(Limb* out, const Limb* a, const Limb* b, const Limb* m) {
    Limb borrow = 0;
    for (std::size_t i = 0; i < limbs; ++i) out[i] = subtract_with_borrow(a[i], b[i], borrow);
    const Limb negative = Choice::from_bit(borrow).mask();
    Limb carry = 0;
    for (std::size_t i = 0; i < limbs; ++i) out[i] = add_with_carry(out[i], m[i] & negative, carry);
  }

  /// ab/R in Fp. Modulus::operand_limit gives the ranges, here and below.
  [[gnu::noinline]] static void multiply(Limb* out, const Limb* a, const Limb* b) {
    montgomery(out, unpack<radix_gap>(a), unpack<0>(b), no_columns);
  }

  /// ab/R in Fp2, by three products, of which the first is shared and never reduced.
  [[gnu::noinline]] static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    const Digits a0 = unpack<radix_gap>(a);
    const Digits a1 = unpack<radix_gap>(a + limbs);
    const Digits b0 = unpack<0>(b);
    const Digits b1 = unpack<0>(b + limbs);
    const Columns shared = product(a1, difference<0>(b0, b1));
    montgomery(out, difference<radix_gap>(a0, a1), b0, shared);
    montgomery(out + limbs, sum(a0, a1), b1, shared);
  }

  /// a^2/R in Fp2: (a0 + a1)(a0 - a1) and 2 a0 a1.
  [[gnu::noinline]] static void square_complex(Limb* out, const Limb* a) {
    const Digits a0 = unpack<radix_gap / 2>(a);
    const Digits a1 = unpack<radix_gap / 2>(a + limbs);
    montgomery(out, sum(a0, a1), difference<radix_gap / 2>(a0, a1), no_columns);
    montgomery(out + limbs, sum(a0, a0), a1, no_columns);
  }

 private:
  static constexpr unsigned width = 60;
  static constexpr Limb digit_mask = (Limb{1} << width) - 1;
  static constexpr std::size_t digits = 64 * limbs / width + 1;
  /// Reducing by whole digits divides by 2^radix_gap R, so the operands are shifted up to match.
  static constexpr std::size_t radix_gap = width * digits - 64 * limbs;
  static constexpr std::size_t zero_digits = M::zero_bits / width;

  // A column holds `digits` products of each of three kinds: the shared one, one with an
  // uncarried sum, which counts twice, and the reduction's.
  static_assert(4 * digits < (std::size_t{1} << (128 - 2 * width)), "A column would overflow.");

  using Digits = std::array<Limb, digits>;
  using Columns = std::array<Wide, 2 * digits>;
  static constexpr Columns no_columns{};

  template <std::size_t Shift>
  static constexpr Digits unpack(const Limb* value) {
    const std::span<const Limb> view{value, limbs};
    return [&]<std::size_t... K>(std::index_sequence<K...>) {
      return Digits{(value[0] << Shift) & digit_mask, extract_bits(view, width * (K + 1) - Shift, width)...};
    }(std::make_index_sequence<digits - 1>{});
  }

  static Digits sum(Digits a, const Digits& b) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < digits; ++k) a[k] += b[k];
    return a;
  }

  /// a - b + Kp, for operands that were shifted by Shift.
  template <std::size_t Shift>
  static Digits difference(Digits a, const Digits& b) {
    static constexpr Digits offset = unpack<Shift>(M::template multiple<M::operand_limit>.data());
    Limb carry = 1;  // the digits of -b are those of its complement, plus one
#pragma GCC unroll 16
    for (std::size_t k = 0; k < digits; ++k) {
      carry += a[k] + offset[k] + (b[k] ^ digit_mask);
      a[k] = carry & digit_mask;
      carry >>= width;
    }
    return a;
  }

  /// Adds column K of xy, leaving out the digits of x below First.
  template <std::size_t K, std::size_t First = 0>
  [[gnu::always_inline]] static void add_column(Wide& total, const Digits& x, const Digits& y) {
    constexpr std::size_t begin = std::max(First, K < digits ? 0 : K - digits + 1);
    constexpr std::size_t end = std::min(K + 1, digits);
    if constexpr (begin < end) {
#pragma GCC unroll 16
      for (std::size_t i = begin; i < end; ++i) total += Wide::product(x[i], y[K - i]);
    }
  }

  [[gnu::noinline]] static Columns product(const Digits& x, const Digits& y) {
    return [&]<std::size_t... K>(std::index_sequence<K...>) {
      return Columns{column<K>(x, y)...};
    }(std::make_index_sequence<2 * digits>{});
  }

  template <std::size_t K>
  [[gnu::always_inline]] static Wide column(const Digits& x, const Digits& y) {
    Wide total;
    add_column<K>(total, x, y);
    forget_loads();
    return total;
  }

  /// Without this, compilers keep every digit "in a register" and spill them all.
  [[gnu::always_inline]] static void forget_loads() { __asm__ volatile("" ::: "memory"); }

  /// The state of a Montgomery multiplication that goes column by column.
  struct Reduction {
    Wide total;
    Digits quotient;
    Digits result;
  };

  template <std::size_t K>
  [[gnu::always_inline]] static void reduce_column(Reduction& state, const Digits& x, const Digits& y,
                                                   const Columns& addend) {
    // If p = -1 modulo the radix, the quotient digit is the column's low digit, and adding
    // q(p + 1) - q clears that digit while it skips the zero digits of p + 1.
    static constexpr Digits modulus = unpack<0>(zero_digits > 0 ? M::p_plus_one.data() : M::p.data());
    Wide total = addend[K];
    add_column<K>(total, x, y);
    add_column<K, std::max<std::size_t>(zero_digits, 1)>(total, modulus, state.quotient);
    total += state.total;
    if constexpr (K >= digits) {
      state.result[K - digits] = total.low() & digit_mask;
    } else if constexpr (zero_digits > 0) {
      state.quotient[K] = total.low() & digit_mask;
    } else {
      state.quotient[K] = (total.low() * M::negated_inverse) & digit_mask;
      total += Wide::product(state.quotient[K], modulus[0]);
    }
    total >>= width;
    state.total = total;
    forget_loads();
  }

  /// (xy + addend) / 2^(width digits) modulo p.
  [[gnu::noinline]] static void montgomery(Limb* out, const Digits& x, const Digits& y,
                                           const Columns& addend) {
    Reduction state;  // NOLINT(*-member-init): each digit is written before it is read
    Limbs<limbs + 1> packed{};
    [&]<std::size_t... K>(std::index_sequence<K...>) {
      (reduce_column<K>(state, x, y, addend), ...);
      (reduce_column<digits + K>(state, x, y, addend), ...);
      (deposit_bits(packed, width * K, state.result[K]), ...);
    }(std::make_index_sequence<digits>{});
    if constexpr (M::tight) packed = subtract_if_possible(packed, slice<limbs + 1>(M::p));
#pragma GCC unroll 16
    for (std::size_t i = 0; i < limbs; ++i) out[i] = packed[i];
  }
};

}  // namespace sidh::detail
