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
  .macro lowest_step j, below, this, x, digit, low, c, d
    .if \j == .LFIRST
      .if .LEMPTY
        mul \low, \x, \digit
      .else
        mul x4, \x, \digit
        adds \low, \this, x4
      .endif
    .endif
  .endm
  .macro lowest digit, low
    each lowest_step, \digit, \low
  .endm
)"

// .LEMPTY says that the accumulator stands for zero, whatever its registers hold. The first row ends that.
R"(
  .macro low_step j, below, this, x, digit, b, c, d
    .if \j > .LFIRST
      .if .LEMPTY
        mul \below, \x, \digit
      .else
        mul x4, \x, \digit
        adcs \below, \this, x4
      .endif
    .endif
    .if \j == (.LEND-1)
      .if .LEMPTY
        mov \this, 0
      .else
        cset \this, cs
      .endif
    .endif
  .endm
  .macro low_halves digit
    each low_step, \digit
    .set .LEMPTY, 0
  .endm
)"

// With `carry=1`, the chain takes in the carry of a limb that was added to `low` just before.
R"(
  .macro high_step j, below, this, x, digit, carry, c, d
    umulh x4, \x, \digit
    .if (\j == .LFIRST) && (\carry == 0)
      adds \this, \this, x4
    .else
      adcs \this, \this, x4
    .endif
  .endm
  .macro high_halves digit, carry=0
    each high_step, \digit, \carry
  .endm
)"

// `clearing_row digit, p`: a row of Montgomery's reduction, with p in the factor and -1/p at p[-1]. It finds
// the digit that makes `low` zero. So the lowest product is not needed: it carries unless x6 is zero.
R"(
  .macro clearing_row digit, p
    ldur \digit, [\p, -8]
    mul \digit, \digit, x6
    cmp x6, 1
    low_halves \digit
    high_halves \digit
  .endm
)"

// `add_rows t, y, rows, carry, digit`: t[0, rows + width) += accumulator + factor y[0, rows) + carry B^rows.
// Each row takes in one limb of t and finishes it, in x30. The top of t and the carry join in a last
// chain, and `carry` receives that chain's.
R"(
  .macro add_rows t, y, rows, carry, digit
    cbz \rows, 3f
  2:
    ldr \digit, [\y], 8
    lowest \digit, x30
    low_halves \digit
    ldr x4, [\t]
    adds x30, x30, x4
    str x30, [\t], 8
    high_halves \digit, carry=1
    sub \rows, \rows, 1
    cbnz \rows, 2b
  3:
    cmp \carry, 1
    .set .LSTART, -1
    combine add, \t
    accumulator st, \t
    cset \carry, cs
  .endm
  .set .LEMPTY, 0
)"

#include "limbs.inc"

R"(
  .irp name, lowest_step, lowest, low_step, low_halves, high_step, high_halves, clearing_row, add_rows
    .purgem \name
  .endr
)"
