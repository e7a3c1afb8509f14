// Assembler macros for carry chains of any length, on top of limbs.inc, and included in the same way.
//
// A sum is `chain add, y` or `chain sub, y`, once or more, and then `finish`. The first chain starts from
// the operand `a`, and each later one from the result of the last. Twelve limbs or fewer stay in the
// accumulator until `finish` stores them at `out`. A longer number passes through it in blocks, and waits
// at `out` between chains. Loads and stores leave the flags alone, so the carry runs from block to block.
R"(
  .macro sidh_chain op, y, mask=0
    .set .Lsidh_AT, 0
    .rept (%c[size]+11)/12
      .set .Lsidh_START, -.Lsidh_AT
      .set .Lsidh_END, %c[size]-.Lsidh_AT
      .if .Lsidh_CHAINS == 0
        sidh_accumulator ld, %[a], .Lsidh_AT
      .elseif %c[size] > 12
        sidh_accumulator ld, %[out], .Lsidh_AT
      .endif
      sidh_combine \op, \y, .Lsidh_AT, \mask
      .if %c[size] > 12
        sidh_accumulator st, %[out], .Lsidh_AT
      .endif
      .set .Lsidh_AT, .Lsidh_AT+12
    .endr
    .set .Lsidh_CHAINS, .Lsidh_CHAINS+1
  .endm
  .macro sidh_finish
    .if %c[size] <= 12
      sidh_accumulator st, %[out]
    .endif
  .endm
  .set .Lsidh_CHAINS, 0
)"

#include "limbs.inc"

R"(
  .purgem sidh_chain
  .purgem sidh_finish
)"
