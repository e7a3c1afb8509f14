// The passes of backend/bands.hpp on AArch64, which states what each computes.
//
// The band's x is the factor, and its window of the sum is the accumulator. Once x is loaded, the register
// of its pointer holds each row's digit. The factor leaves x30 free, for the limb that a row finishes.
#pragma once

#include <cstddef>

#include "../../core/limbs.hpp"
#include "registers.hpp"

namespace sidh::detail {

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through these pointers
// NOLINTBEGIN(readability-duplicate-include): each asm statement needs the macros anew

struct Aarch64Passes {
  static constexpr std::size_t widest = aarch64_register_limbs - 1;
  static constexpr std::size_t widest_first = widest;

  /// For two rows or more. The window holds the top of the product, so nothing carries out.
  template <std::size_t Width>
  [[gnu::always_inline]] static void first_band(Limb* t, const Limb* x, const Limb* y, std::size_t rows) {
    static_assert(Width <= widest);
    __asm__ volatile(R"(
      .macro sidh_row
        ldr %[x], [%[y]], 8
        sidh_lowest %[x], x30
        str x30, [%[t]], 8
        sidh_low_halves %[x]
        sidh_high_halves %[x]
        sub %[rows], %[rows], 1
      .endm
      .macro sidh_kernel
        sidh_factor ld, %[x]
        .set .Lsidh_EMPTY, 1
        sidh_row
      1:
        sidh_row
        cbnz %[rows], 1b
        sidh_accumulator st, %[t]
        .purgem sidh_row
      .endm
    )"
#include "rows.inc"
                     : [t] "+&r"(t), [x] "+&r"(x), [y] "+&r"(y), [rows] "+&r"(rows)
                     : [size] "i"(Width)
                     : SIDH_DETAIL_BAND_CLOBBERS);
  }

  /// The window starts at zero.
  template <std::size_t Width>
  [[gnu::always_inline]] static Limb add_band(Limb* t, const Limb* x, const Limb* y, std::size_t rows,
                                              Limb carry) {
    static_assert(Width <= widest);
    __asm__ volatile(R"(
      .macro sidh_clear j, below, this, x, a, b, c, d
        mov \this, 0
      .endm
      .macro sidh_kernel
        sidh_factor ld, %[x]
        sidh_each sidh_clear
        sidh_add_rows %[t], %[y], %[rows], %[carry], %[x]
        .purgem sidh_clear
      .endm
    )"
#include "rows.inc"
                     : [t] "+&r"(t), [x] "+&r"(x), [y] "+&r"(y), [rows] "+&r"(rows), [carry] "+&r"(carry)
                     : [size] "i"(Width)
                     : SIDH_DETAIL_BAND_CLOBBERS);
    return carry;
  }

  /// The low limbs of p are the factor while q is found. Then q is, and the other limbs of p are the digits.
  template <std::size_t Width>
  [[gnu::always_inline]] static Limb reduce_band(Limb* t, const Limb* p, std::size_t rows, Limb carry) {
    static_assert(Width <= widest);
    Limb digit = 0;
    __asm__ volatile(
        R"(
      .macro sidh_kernel
        sidh_factor ld, %[p]
        sidh_accumulator ld, %[t]
        mov x30, %c[size]
      1:
        sidh_clearing_row %[digit], %[p]
        str %[digit], [%[t]], 8
        sub x30, x30, 1
        cbnz x30, 1b

        sidh_factor ld, %[t], -%c[size]
        add %[p], %[p], 8*%c[size]
        sidh_add_rows %[t], %[p], %[rows], %[carry], %[digit]
      .endm
    )"
#include "rows.inc"
        : [t] "+&r"(t), [p] "+&r"(p), [rows] "+&r"(rows), [carry] "+&r"(carry), [digit] "=&r"(digit)
        : [size] "i"(Width)
        : SIDH_DETAIL_BAND_CLOBBERS);
    return carry;
  }

  /// Row i has the digit x_i, and the limbs of x above it as its factor. It finishes limbs 2i and 2i + 1.
  template <std::size_t Width>
  [[gnu::always_inline]] static void triangle(Limb* t, const Limb* x) {
    static_assert(Width <= aarch64_register_limbs);
    __asm__ volatile(R"(
      .macro sidh_row i, below, this, digit, a, b, c, d
        .set .Lsidh_FIRST, \i+1
        .if .Lsidh_FIRST < .Lsidh_END
          sidh_lowest \digit, x4
          stp \this, x4, [%[t], 16*\i]
          sidh_low_halves \digit
          sidh_high_halves \digit
        .else
          stp \this, xzr, [%[t], 16*\i]
        .endif
      .endm
      .macro sidh_kernel
        sidh_factor ld, %[x]
        mov x6, 0
        .set .Lsidh_EMPTY, 1
        sidh_each sidh_row
        .purgem sidh_row
      .endm
    )"
#include "rows.inc"
                     :
                     : [t] "r"(t), [x] "r"(x), [size] "i"(Width)
                     : SIDH_DETAIL_ALL_CLOBBERS);
  }

  /// Doubling is a shift, with the limb below in x8, so the flag is free for the one chain. The result is a
  /// square of 2 Count limbs, so nothing carries out.
  template <std::size_t Count>
  [[gnu::always_inline]] static void add_diagonal(Limb* t, const Limb* x) {
    __asm__ volatile(R"(
      adds x8, xzr, xzr
      .rept %c[size]
        ldr x4, [%[x]], 8
        umulh x5, x4, x4
        mul x4, x4, x4
        lsr x7, x8, 63
        ldp x6, x8, [%[t]]
        orr x7, x7, x6, lsl 1
        adcs x4, x4, x7
        extr x7, x8, x6, 63
        adcs x5, x5, x7
        stp x4, x5, [%[t]], 16
      .endr
    )"
                     : [t] "+&r"(t), [x] "+&r"(x)
                     : [size] "i"(Count)
                     : SIDH_DETAIL_SUM_CLOBBERS);
  }

  template <std::size_t Count>
  [[gnu::always_inline]] static void copy(Limb* out, const Limb* a) {
    __asm__ volatile(R"(
      .rept %c[size]/2
        ldp x4, x5, [%[a]], 16
        stp x4, x5, [%[out]], 16
      .endr
      .if %c[size] & 1
        ldr x4, [%[a]]
        str x4, [%[out]]
      .endif
    )"
                     : [out] "+&r"(out), [a] "+&r"(a)
                     : [size] "i"(Count)
                     : SIDH_DETAIL_SUM_CLOBBERS);
  }

  /// If `carry` is set, the difference borrows. So carry - borrow is 0 or -1: the mask for adding p back.
  template <std::size_t Count>
  [[gnu::always_inline]] static void subtract_once(Limb* out, const Limb* a, Limb carry, const Limb* p) {
    __asm__ volatile(R"(
      .macro sidh_kernel
        sidh_chain sub, %[p]
        sbc %[carry], %[carry], xzr
        sidh_chain add, %[p], %[carry]
        sidh_finish
      .endm
    )"
#include "chains.inc"
                     : [carry] "+&r"(carry)
                     : [out] "r"(out), [a] "r"(a), [p] "r"(p), [size] "i"(Count)
                     : SIDH_DETAIL_SUM_CLOBBERS);
  }
};

// NOLINTEND(readability-duplicate-include)
// NOLINTEND(readability-non-const-parameter)

}  // namespace sidh::detail
