// Assembler macros for rows of word products, on top of limbs.inc, and included in the same way.
//
// A *row* is `lowest digit, low`, `low_halves digit` and `high_halves digit`. With B = 2^64, it computes
//
//   accumulator B + low = accumulator + factor digit.
//
// That is at most B^(width + 1) - B, so no carry is lost, even if one more limb is added to `low`. There
// is one carry flag, so the low and the high halves of the products take a chain each. The first chain
// also moves the accumulator down a limb, in place, so a row can be the body of a loop.

// `low` may be x4, if it is stored before the rest of the row.
R"(
  .macro sidh_lowest_step j, below, this, x, digit, low, c, d
    .if \j == .Lsidh_FIRST
      .if .Lsidh_EMPTY
        mul \low, \x, \digit
      .else
        mul x4, \x, \digit
        adds \low, \this, x4
      .endif
    .endif
  .endm
  .macro sidh_lowest digit, low
    sidh_each sidh_lowest_step, \digit, \low
  .endm
)"

// .Lsidh_EMPTY says that the accumulator stands for zero, whatever its registers hold. The first row ends that.
R"(
  .macro sidh_low_step j, below, this, x, digit, b, c, d
    .if \j > .Lsidh_FIRST
      .if .Lsidh_EMPTY
        mul \below, \x, \digit
      .else
        mul x4, \x, \digit
        adcs \below, \this, x4
      .endif
    .endif
    .if \j == (.Lsidh_END-1)
      .if .Lsidh_EMPTY
        mov \this, 0
      .else
        cset \this, cs
      .endif
    .endif
  .endm
  .macro sidh_low_halves digit
    sidh_each sidh_low_step, \digit
    .set .Lsidh_EMPTY, 0
  .endm
)"

// With `carry=1`, the chain takes in the carry of a limb that was added to `low` just before.
R"(
  .macro sidh_high_step j, below, this, x, digit, carry, c, d
    umulh x4, \x, \digit
    .if (\j == .Lsidh_FIRST) && (\carry == 0)
      adds \this, \this, x4
    .else
      adcs \this, \this, x4
    .endif
  .endm
  .macro sidh_high_halves digit, carry=0
    sidh_each sidh_high_step, \digit, \carry
  .endm
)"

// `clearing_row digit, p`: a row of Montgomery's reduction, with p in the factor and -1/p at p[-1]. It finds
// the digit that makes `low` zero. So the lowest product is not needed: it carries unless x6 is zero.
R"(
  .macro sidh_clearing_row digit, p
    ldur \digit, [\p, -8]
    mul \digit, \digit, x6
    cmp x6, 1
    sidh_low_halves \digit
    sidh_high_halves \digit
  .endm
)"

// `add_rows t, y, rows, carry, digit`: t[0, rows + width) += accumulator + factor y[0, rows) + carry B^rows.
// Each row takes in one limb of t and finishes it, in x30. The top of t and the carry join in a last
// chain, and `carry` receives that chain's.
R"(
  .macro sidh_add_rows t, y, rows, carry, digit
    cbz \rows, 3f
  2:
    ldr \digit, [\y], 8
    sidh_lowest \digit, x30
    sidh_low_halves \digit
    ldr x4, [\t]
    adds x30, x30, x4
    str x30, [\t], 8
    sidh_high_halves \digit, carry=1
    sub \rows, \rows, 1
    cbnz \rows, 2b
  3:
    cmp \carry, 1
    .set .Lsidh_START, -1
    sidh_combine add, \t
    sidh_accumulator st, \t
    cset \carry, cs
  .endm
  .set .Lsidh_EMPTY, 0
)"

#include "limbs.inc"

R"(
  .irp name, lowest_step, lowest, low_step, low_halves, high_step, high_halves, clearing_row, add_rows
    .purgem sidh_\name
  .endr
)"
