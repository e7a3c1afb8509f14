// Assembler macros for carry chains of any length, on top of limbs.inc, and included in the same way.
//
// A sum is `chain add, y` or `chain sub, y`, once or more, and then `finish`. The first chain starts from
// the operand `a`, and each later one from the result of the last. Twelve limbs or fewer stay in the
// accumulator until `finish` stores them at `out`. A longer number passes through it in blocks, and waits
// at `out` between chains. Loads and stores leave the flags alone, so the carry runs from block to block.
R"(
  .macro chain op, y, mask=0
    .set .LAT, 0
    .rept (%c[size]+11)/12
      .set .LSTART, -.LAT
      .set .LEND, %c[size]-.LAT
      .if .LCHAINS == 0
        accumulator ld, %[a], .LAT
      .elseif %c[size] > 12
        accumulator ld, %[out], .LAT
      .endif
      combine \op, \y, .LAT, \mask
      .if %c[size] > 12
        accumulator st, %[out], .LAT
      .endif
      .set .LAT, .LAT+12
    .endr
    .set .LCHAINS, .LCHAINS+1
  .endm
  .macro finish
    .if %c[size] <= 12
      accumulator st, %[out]
    .endif
  .endm
  .set .LCHAINS, 0
)"

#include "limbs.inc"

R"(
  .purgem chain
  .purgem finish
)"
