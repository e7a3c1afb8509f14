// The scalar backend for every processor, in plain C++.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "../../core/limbs.hpp"
#include "../kernels.hpp"
#include "../modulus.hpp"

namespace sidh::detail {

/// The kernels of ../kernels.hpp.
///
/// C++ has no carry flag, so products are formed on digits of 60 bits: a column of them fits in
/// 128 bits, and each costs one multiplication and one two-word addition.
template <class Prime>
class PortableKernels : public DefaultKernels<Prime, PortableKernels<Prime>> {
  using M = Modulus<Prime>;
  static constexpr std::size_t limbs = M::limbs;

 public:
  template <std::size_t Count>
  [[gnu::noinline]] static void add(Limb* out, const Limb* a, const Limb* b) {
    Limb carry = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Count; ++i) out[i] = add_with_carry(a[i], b[i], carry);
  }

  template <std::size_t Count>
  [[gnu::noinline]] static void subtract(Limb* out, const Limb* a, const Limb* b, const Limb* offset) {
    Limb carry = 0;
    Limb borrow = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Count; ++i) {
      out[i] = subtract_with_borrow(add_with_carry(a[i], offset[i], carry), b[i], borrow);
    }
  }

  /// As a - (m - b), which cannot overflow even if p fills its top limb.
  template <std::size_t Parts>
  [[gnu::noinline]] static void add_reduced(Limb* out, const Limb* a, const Limb* b) {
    const auto& m = M::template multiple<M::reduced_bound>();
    for (std::size_t at = 0; at < Parts * limbs; at += limbs) {
      Limbs<limbs> negated;  // NOLINT(*-member-init)
      Limb borrow = 0;
      for (std::size_t i = 0; i < limbs; ++i) negated[i] = subtract_with_borrow(m[i], b[at + i], borrow);
      subtract_modulo<1>(out + at, a + at, negated.data(), m.data());
    }
  }

  template <std::size_t Parts>
  [[gnu::noinline]] static void subtract_modulo(Limb* out, const Limb* a, const Limb* b, const Limb* m) {
    for (std::size_t part = 0; part < Parts; ++part, out += limbs, a += limbs, b += limbs) {
      Limb borrow = 0;
      for (std::size_t i = 0; i < limbs; ++i) out[i] = subtract_with_borrow(a[i], b[i], borrow);
      const Limb negative = Choice::from_bit(borrow).mask();
      Limb carry = 0;
      for (std::size_t i = 0; i < limbs; ++i) out[i] = add_with_carry(out[i], m[i] & negative, carry);
    }
  }

  [[gnu::noinline]] static void multiply(Limb* out, const Limb* a, const Limb* b) {
    montgomery(out, product(unpack(a), unpack(b)));
  }

  /// Three products, of which the first is shared and never reduced.
  [[gnu::noinline]] static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    const Digits a0 = unpack(a);
    const Digits a1 = unpack(a + limbs);
    const Digits b0 = unpack(b);
    const Digits b1 = unpack(b + limbs);
    const Columns shared = product(a1, difference(b0, b1));
    montgomery(out, product(difference(a0, a1), b0, shared));
    montgomery(out + limbs, product(sum(a0, a1), b1, shared));
  }

  /// (a0 + a1)(a0 - a1) and 2 a0 a1.
  [[gnu::noinline]] static void square_complex(Limb* out, const Limb* a) {
    const Digits a0 = unpack(a);
    const Digits a1 = unpack(a + limbs);
    montgomery(out, product(sum(a0, a1), difference(a0, a1)));
    montgomery(out + limbs, product(sum(a0, a0), a1));
  }

 private:
  static constexpr unsigned width = 60;
  static constexpr Limb digit_mask = (Limb{1} << width) - 1;
  static constexpr std::size_t digits = 64 * limbs / width + 1;
  /// Reducing by whole digits divides by more than R, so both operands are shifted up to match.
  static constexpr std::size_t operand_shift = (width * digits - 64 * limbs) / 2;
  static constexpr std::size_t zero_digits = M::zero_bits / width;

  /// See column(). A shorter product has few multiplications to save, and a longer one would take twice as
  /// long to compile.
  static constexpr bool pairs_terms = digits >= 10 && digits <= 18;

  // A column holds `digits` products of each of three kinds: the shared one, one with an
  // uncarried sum, which counts twice, and the reduction's.
  static_assert(4 * digits < (std::size_t{1} << (128 - 2 * width)), "A column would overflow.");

  using Digits = std::array<Limb, digits>;
  using Columns = std::array<Wide, 2 * digits>;
  static constexpr Columns no_columns{};

  template <std::size_t Shift>
  [[gnu::always_inline]] static constexpr Digits split(const Limb* value) {
    Digits result{(value[0] << Shift) & digit_mask};
#pragma GCC unroll 64
    for (std::size_t k = 1; k < digits; ++k)
      result[k] = extract_bits({value, limbs}, width * k - Shift, width);
    return result;
  }

  static constexpr Digits offset_digits(const PrimeValue<limbs>& prime) {
    return split<operand_shift>(scale(prime.p, M::operand_limit).data());
  }

  static constexpr Digits modulus_digits(const PrimeValue<limbs>& prime) {
    return split<0>(zero_digits > 0 ? prime.p_plus_one.data() : prime.p.data());
  }

  [[gnu::noinline]] static Digits unpack(const Limb* value) { return split<operand_shift>(value); }

  static Digits sum(Digits a, const Digits& b) {
#pragma GCC unroll 16
    for (std::size_t k = 0; k < digits; ++k) a[k] += b[k];
    return a;
  }

  /// a - b + Kp.
  [[gnu::noinline]] static Digits difference(const Digits& a, const Digits& b) {
    const Digits& offset = M::template derived<offset_digits>();
    Digits result;   // NOLINT(*-member-init)
    Limb carry = 1;  // the digits of -b are those of its complement, plus one
#pragma GCC unroll 16
    for (std::size_t k = 0; k < digits; ++k) {
      carry += a[k] + offset[k] + (b[k] ^ digit_mask);
      result[k] = carry & digit_mask;
      carry >>= width;
    }
    return result;
  }

  /// Adds column K of xy, leaving out the digits of x below First.
  template <std::size_t K, std::size_t First = 0>
  [[gnu::always_inline]] static void add_column(Wide& total, const Limb* x, const Limb* y) {
    constexpr std::size_t begin = std::max<std::size_t>(First, K < digits ? 0 : K - digits + 1);
    constexpr std::size_t end = std::min<std::size_t>(K + 1, digits);
    if constexpr (begin < end) {
#pragma GCC unroll 16
      for (std::size_t i = begin; i < end; ++i) total.add_product(x[i], y[K - i]);
    }
  }

  /// xy + addend. It is apart from the reduction so that both fit in a micro-op cache.
  [[gnu::noinline]] static Columns product(const Digits& x, const Digits& y,
                                           const Columns& addend = no_columns) {
    Wide diagonal;
    return [&]<std::size_t... K>(std::index_sequence<K...>) {
      return Columns{column<K>(x.data(), y.data(), addend[K], diagonal)...};
    }(std::make_index_sequence<2 * digits>{});
  }

  /// Adds column K of xy. The columns must come in order, with one `diagonal` that begins as zero.
  ///
  /// Terms can be taken in pairs: x_i y_j + x_j y_i = (x_i - x_j)(y_j - y_i) + x_i y_i + x_j y_j.
  /// `diagonal` is the sum of x_i y_i over each i that occurs in the column, and from one column to the next
  /// only one i comes or goes. Digits are below 2^61, so a difference fits in a signed word. A partial sum
  /// may wrap around, since the column itself fits.
  template <std::size_t K>
  [[gnu::always_inline]] static Wide column(const Limb* x, const Limb* y, Wide total, Wide& diagonal) {
    if constexpr (!pairs_terms) {
      add_column<K>(total, x, y);
    } else {
      if constexpr (K < digits) {
        diagonal.add_product(x[K], y[K]);
      } else {
        diagonal -= Wide::product(x[K - digits], y[K - digits]);
      }
      total += diagonal;
#pragma GCC unroll 16
      for (std::size_t i = K < digits ? 0 : K - digits + 1; 2 * i < K; ++i)
        total.add_signed_product(x[i] - x[K - i], y[K - i] - y[i]);
    }
    return total;
  }

  /// The state of a Montgomery reduction that goes column by column.
  struct Reduction {
    Wide total;
    Digits quotient;
    Digits result;
  };

  template <std::size_t K>
  [[gnu::always_inline]] static void reduce_column(Reduction& state, const Columns& column_sums) {
    // If p = -1 modulo the radix, the quotient digit is the column's low digit, and adding
    // q(p + 1) - q clears that digit while it skips the zero digits of p + 1.
    const Digits& modulus = M::template derived<modulus_digits>();
    Wide total = column_sums[K];
    add_column<K, std::max<std::size_t>(zero_digits, 1)>(total, modulus.data(), state.quotient.data());
    total += state.total;
    if constexpr (K >= digits) {
      state.result[K - digits] = total.low() & digit_mask;
    } else if constexpr (zero_digits > 0) {
      state.quotient[K] = total.low() & digit_mask;
    } else {
      state.quotient[K] = (total.low() * M::prime().negated_inverse) & digit_mask;
      total += Wide::product(state.quotient[K], modulus[0]);
    }
    total >>= width;
    state.total = total;
  }

  /// columns / 2^(width digits) modulo p.
  [[gnu::noinline]] static void montgomery(Limb* out, const Columns& column_sums) {
    Reduction state;  // NOLINT(*-member-init): each digit is written before it is read
    Limbs<limbs + 1> packed{};
    [&]<std::size_t... K>(std::index_sequence<K...>) {
      (reduce_column<K>(state, column_sums), ...);
      (reduce_column<digits + K>(state, column_sums), ...);
    }(std::make_index_sequence<digits>{});
#pragma GCC unroll 64
    for (std::size_t k = 0; k < digits; ++k) deposit_bits(packed, width * k, state.result[k]);
    if constexpr (M::tight) packed = subtract_if_possible(packed, slice<limbs + 1>(M::prime().p));
#pragma GCC unroll 16
    for (std::size_t i = 0; i < limbs; ++i) out[i] = packed[i];
  }
};

}  // namespace sidh::detail
