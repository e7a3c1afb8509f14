// Montgomery products on AArch64, for a prime that fits in the accumulator.
//
// A product is one band, and so is a reduction. Both are straight code, and each does at its ends what
// would otherwise take a pass of its own: a product adds a second one, and a reduction writes the result.
#pragma once

#include <cstddef>

#include "../../core/limbs.hpp"
#include "../modulus.hpp"
#include "passes.hpp"
#include "registers.hpp"
#include "sums.hpp"

namespace sidh::detail {

// NOLINTBEGIN(*-member-init, readability-non-const-parameter): the assembly writes these in full
// NOLINTBEGIN(readability-duplicate-include): each asm statement needs the macros anew

/// backend/kernels.hpp gives the ranges of the public members.
template <class Prime>
class UnrolledProducts {
  using M = Modulus<Prime>;
  using Sums = Aarch64Sums<Prime>;
  using Product = Limbs<2 * M::limbs>;
  static constexpr std::size_t limbs = M::limbs;
  static_assert(limbs <= aarch64_register_limbs);

 public:
  [[gnu::noinline]] static void multiply(Limb* out, const Limb* a, const Limb* b) {
    Product t;
    product<false>(t.data(), a, b);
    montgomery(out, t.data());
  }

  [[gnu::noinline]] static void square(Limb* out, const Limb* a) {
    Product t;
    Aarch64Passes::triangle<limbs>(t.data(), a);
    Aarch64Passes::add_diagonal<limbs>(t.data(), a);
    montgomery(out, t.data());
  }

  /// With the shared product s = (b0 - b1)a1, the parts are s + (a0 - a1)b0 and s + (a0 + a1)b1. They take
  /// turns in one loop, which spares the instruction cache a product and a reduction.
  [[gnu::noinline]] static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    Limbs<2 * limbs> factors;
    Limbs<4 * limbs> t;  // a part's sum, and then s
    difference(factors.data(), b);
    product<false>(t.data() + 2 * limbs, factors.data(), a + limbs);
    difference(factors.data(), a);
    Sums::template add<limbs>(factors.data() + limbs, a, a + limbs);
#pragma GCC unroll 1
    for (std::size_t at = 0; at < 2 * limbs; at += limbs) {
      product<true>(t.data(), factors.data() + at, b + at);
      montgomery(out + at, t.data());
    }
  }

 private:
  static constexpr auto reduction_table(const PrimeValue<limbs>& prime) {
    return concatenate(Limbs<1>{prime.negated_inverse}, concatenate(prime.p, prime.p_plus_one));
  }

  /// a0 - a1 + Kp.
  [[gnu::always_inline]] static void difference(Limb* out, const Limb* a) {
    Sums::template subtract<limbs>(out, a, a + limbs, M::template multiple<M::operand_limit>().data());
  }

  /// t = xy. If Adds, another double-length number follows t in memory, which saves a register, and is added.
  /// The result must fit, so nothing carries out. That number's low half is where the accumulator starts.
  /// Digits are loaded in pairs, the first into the register of x, which is free once the factor is loaded.
  template <bool Adds>
  [[gnu::always_inline]] static void product(Limb* t, const Limb* x, const Limb* y) {
    Limb odd_digit = 0;
    __asm__ volatile(R"(
      .macro sidh_row i, digit
        sidh_lowest \digit, x4
        str x4, [%[t], 8*\i]
        sidh_low_halves \digit
        sidh_high_halves \digit
      .endm
      .macro sidh_row_step i, below, this, x, a, b, c, d
        .if (\i & 1) == 0
          sidh_pair ld, \i, %[x], %[odd_digit], %[y], 0
          sidh_row \i, %[x]
        .else
          sidh_row \i, %[odd_digit]
        .endif
      .endm
      .macro sidh_kernel
        sidh_factor ld, %[x]
        .if %c[adds]
          sidh_accumulator ld, %[t], (2*%c[size])
          sidh_each sidh_row_step
          sidh_combine add, %[t], (3*%c[size])
        .else
          .set .Lsidh_EMPTY, 1
          sidh_each sidh_row_step
        .endif
        sidh_accumulator st, %[t], %c[size]
        .purgem sidh_row
        .purgem sidh_row_step
      .endm
    )"
#include "rows.inc"
                     : [x] "+&r"(x), [odd_digit] "=&r"(odd_digit)
                     : [t] "r"(t), [y] "r"(y), [size] "i"(limbs), [adds] "i"(int{Adds})
                     : SIDH_DETAIL_ALL_CLOBBERS);
  }

  /// t/R, reduced, for t < pR.
  ///
  /// The rows turn the low half of t into (low half + qp)/R, which is at most p, in the accumulator. The
  /// high half is below p, so the sum of the two is below 2p. A tight prime then subtracts p, unless that
  /// borrows from the sum's carry.
  ///
  /// If p + 1 has zero limbs, only its others are the factor, and the digits are the limbs of t. Row i
  /// finishes limb i + zeros, which is the digit of a later row or else a low limb of the result. So the rows
  /// go in rounds of `zeros`. The low registers of the factor and of the accumulator are free: a round reads
  /// its digits from one set and writes the next round's to the other, and the last writes the accumulator.
  [[gnu::always_inline]] static void montgomery(Limb* out, const Limb* t) {
    const auto& table = M::template derived<reduction_table>();
    Limb digit = 0;
    __asm__ volatile(R"(
      .macro sidh_row i, digit, low
        .if \i >= 0
          .if \i < %c[zeros]
            ldr \digit, [%[t], 8*\i]
          .endif
          .set .Lsidh_FIRST, %c[zeros]
          sidh_lowest \digit, \low
          sidh_low_halves \digit
          sidh_high_halves \digit
          .set .Lsidh_FIRST, 0
        .endif
      .endm
      .macro sidh_round_step j, below, this, x, a, b, c, d
        .if \j < %c[zeros]
          .if .Lsidh_ROUNDS & 1
            sidh_row (%c[size]-.Lsidh_ROUNDS*%c[zeros]+\j), \x, \this
          .else
            sidh_row (%c[size]-.Lsidh_ROUNDS*%c[zeros]+\j), \this, \x
          .endif
        .endif
      .endm
      .macro sidh_subtract_limb j, below, this, x, a, b, c, d
        sidh_link sub, \j, \x, \this, \x
      .endm
      .macro sidh_select_limb j, below, this, x, a, b, c, d
        csel \this, \x, \this, cs
      .endm

      .macro sidh_kernel
        .set .Lsidh_FIRST, %c[zeros]
        sidh_accumulator ld, %[t]
        .if %c[zeros] == 0
          sidh_factor ld, %[p]
          .rept %c[size]
            sidh_clearing_row %[digit], %[p]
          .endr
        .else
          sidh_factor ld, %[p], %c[size]
          .set .Lsidh_FIRST, 0
          .set .Lsidh_ROUNDS, (%c[size]+%c[zeros]-1)/%c[zeros]
          .rept .Lsidh_ROUNDS
            sidh_each sidh_round_step
            .set .Lsidh_ROUNDS, .Lsidh_ROUNDS-1
          .endr
        .endif
        sidh_combine add, %[t], %c[size]
        .if %c[tight]
          cset %[digit], cs
          sidh_factor ld, %[p]
          sidh_each sidh_subtract_limb
          sbcs xzr, %[digit], xzr
          sidh_each sidh_select_limb
        .endif
        sidh_accumulator st, %[out]
        .irp name, row, round_step, subtract_limb, select_limb
          .purgem sidh_\name
        .endr
      .endm
    )"
#include "rows.inc"
                     : [digit] "=&r"(digit)
                     : [out] "r"(out), [t] "r"(t), [p] "r"(table.data() + 1), [size] "i"(limbs),
                       [zeros] "i"(M::zero_limbs), [tight] "i"(int{M::tight})
                     : SIDH_DETAIL_ALL_CLOBBERS);
  }
};

// NOLINTEND(readability-duplicate-include)
// NOLINTEND(*-member-init, readability-non-const-parameter)

}  // namespace sidh::detail
