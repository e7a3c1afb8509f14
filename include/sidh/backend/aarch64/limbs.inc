// Assembler macros that move and add numbers in the registers of registers.hpp. This is a piece of a
// string: an asm statement defines a macro named `kernel`, and includes this file, which expands that
// macro and then forgets them all.
//
// Each macro works on the limbs j with .Lsidh_FIRST <= j < .Lsidh_END. At first these are 0 and the operand `size`.

// `each step, ...` expands `step j, accumulator[j - 1], accumulator[j], factor[j], ...`.
R"(
  .macro sidh_limb step, j, below, this, x, a, b, c, d
    .if (\j >= .Lsidh_FIRST) && (\j < .Lsidh_END)
      \step \j, \below, \this, \x, \a, \b, \c, \d
    .endif
  .endm
  .macro sidh_each step, a=0, b=0, c=0, d=0
    sidh_limb \step, 0, xzr, x6, x5, \a, \b, \c, \d
    sidh_limb \step, 1, x6, x7, x19, \a, \b, \c, \d
    sidh_limb \step, 2, x7, x8, x20, \a, \b, \c, \d
    sidh_limb \step, 3, x8, x9, x21, \a, \b, \c, \d
    sidh_limb \step, 4, x9, x10, x22, \a, \b, \c, \d
    sidh_limb \step, 5, x10, x11, x23, \a, \b, \c, \d
    sidh_limb \step, 6, x11, x12, x24, \a, \b, \c, \d
    sidh_limb \step, 7, x12, x13, x25, \a, \b, \c, \d
    sidh_limb \step, 8, x13, x14, x26, \a, \b, \c, \d
    sidh_limb \step, 9, x14, x15, x27, \a, \b, \c, \d
    sidh_limb \step, 10, x15, x16, x28, \a, \b, \c, \d
    sidh_limb \step, 11, x16, x17, x30, \a, \b, \c, \d
  .endm
)"

// `accumulator ld, base, at` loads limb j from base[at + j], and `st` stores it. So does `factor`.
// Limbs go in pairs as far as the offset of ldp and stp reaches. No flag changes.
R"(
  .macro sidh_single op, j, this, base, at
    .if (\j >= .Lsidh_FIRST) && (\j < .Lsidh_END)
      \op\()r \this, [\base, 8*(\at+\j)]
    .endif
  .endm
  .macro sidh_pair op, j, this, next, base, at
    .if (\j >= .Lsidh_FIRST) && ((\j+1) < .Lsidh_END) && ((\at+\j) < 64)
      \op\()p \this, \next, [\base, 8*(\at+\j)]
    .else
      sidh_single \op, \j, \this, \base, \at
      sidh_single \op, (\j+1), \next, \base, \at
    .endif
  .endm
  .macro sidh_accumulator op, base, at=0
    sidh_pair \op, 0, x6, x7, \base, \at
    sidh_pair \op, 2, x8, x9, \base, \at
    sidh_pair \op, 4, x10, x11, \base, \at
    sidh_pair \op, 6, x12, x13, \base, \at
    sidh_pair \op, 8, x14, x15, \base, \at
    sidh_pair \op, 10, x16, x17, \base, \at
  .endm
  .macro sidh_factor op, base, at=0
    sidh_pair \op, 0, x5, x19, \base, \at
    sidh_pair \op, 2, x20, x21, \base, \at
    sidh_pair \op, 4, x22, x23, \base, \at
    sidh_pair \op, 6, x24, x25, \base, \at
    sidh_pair \op, 8, x26, x27, \base, \at
    sidh_pair \op, 10, x28, x30, \base, \at
  .endm
)"

// `link add, j, ...` is one link of a carry chain, and `link sub` of a borrow chain. A chain starts at
// j = .Lsidh_START. Where that is no limb, it takes in the carry flag.
R"(
  .macro sidh_link op, j, out, a, b
    .if \j == .Lsidh_START
      \op\()s \out, \a, \b
    .else
      .ifc \op,add
        adcs \out, \a, \b
      .else
        sbcs \out, \a, \b
      .endif
    .endif
  .endm
)"

// `combine add, base, at` adds base[at + j] to the accumulator, and `combine sub` subtracts it. A mask, if
// there is one, applies to those limbs first. Both overwrite x4 and x5, and leave their carry in the flag.
R"(
  .macro sidh_combine_limb op, j, this, y, mask
    .ifnc \mask,0
      and \y, \y, \mask
    .endif
    sidh_link \op, \j, \this, \this, \y
  .endm
  .macro sidh_combine_step j, below, this, x, op, base, at, mask
    .if (\j & 1) == 0
      sidh_pair ld, \j, x4, x5, \base, \at
      sidh_combine_limb \op, \j, \this, x4, \mask
    .else
      sidh_combine_limb \op, \j, \this, x5, \mask
    .endif
  .endm
  .macro sidh_combine op, base, at=0, mask=0
    sidh_each sidh_combine_step, \op, \base, \at, \mask
  .endm
)"

R"(
  .set .Lsidh_FIRST, 0
  .set .Lsidh_START, 0
  .set .Lsidh_END, %c[size]
  sidh_kernel
  .irp name, kernel, limb, each, single, pair, accumulator, factor, link, combine_limb, combine_step, combine
    .purgem sidh_\name
  .endr
)"
