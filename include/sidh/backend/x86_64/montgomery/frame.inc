// Where a product keeps its pointers, its constants and its partial results.
//
// Up to eight limbs, the rows are written out inline, and rdi, rsi and rcx keep their pointers. Where the
// accumulator leaves them free, r15 holds `out` and r14 a zero. Beyond eight limbs it needs all those
// registers, so the pointers wait in the frame. Either way, the registers that `product_kernel` is given
// point to a and b after `fetch .Lsidh_A` or `fetch .Lsidh_B`.
R"(
  .set .Lsidh_WIDTH, %c[limbs]
  .set .Lsidh_SIZE, 8 * .Lsidh_WIDTH
  .set .Lsidh_ZEROS, %c[zero_limbs]
  .set .Lsidh_INLINE, .Lsidh_WIDTH <= 8
  .set .Lsidh_LOOPS, .Lsidh_WIDTH == 12
)"

// The table. Beyond eight limbs, the frame begins with room for a copy of its first three entries.
R"(
  .set .Lsidh_ZERO, 0
  .set .Lsidh_INVERSE, 8
  .set .Lsidh_REDUCER, 16
  .set .Lsidh_P, .Lsidh_REDUCER + .Lsidh_SIZE
  .set .Lsidh_KP, .Lsidh_P + .Lsidh_SIZE
)"

// The rest of the frame: `out`; beyond eight limbs, five more pointers and a twelfth limb; the factor X; and
// either the factor Y or the shared product. The less there is, the more offsets fit in a byte. It ends with
// the 128 bytes below the old rsp, which the compiler may be using.
R"(
  .if .Lsidh_INLINE
    .set .Lsidh_OUT, 0
    .set .Lsidh_X, 8
  .else
    .set .Lsidh_OUT, .Lsidh_P
    .set .Lsidh_A, .Lsidh_OUT + 8
    .set .Lsidh_B, .Lsidh_A + 8
    .set .Lsidh_TABLE, .Lsidh_B + 8
    .set .Lsidh_MULTIPLIER, .Lsidh_TABLE + 8
    .set .Lsidh_LAST, .Lsidh_MULTIPLIER + 8
    .set .Lsidh_TOP, .Lsidh_LAST + 8
    .set .Lsidh_X, .Lsidh_TOP + 8
  .endif
  .set .Lsidh_Y, .Lsidh_X + .Lsidh_SIZE
  .set .Lsidh_SHARED, .Lsidh_Y
  .set .Lsidh_FRAME, .Lsidh_SHARED + 2 * .Lsidh_SIZE + 128

  .macro sidh_copy_entry at
    mov \at(%%rdi), %%rax
    mov %%rax, \at(%%rsp)
  .endm
  .macro sidh_open_frame
    lea -.Lsidh_FRAME(%%rsp), %%rsp
    .if .Lsidh_WIDTH < 7
      xor %%r14d, %%r14d
    .endif
    .if .Lsidh_WIDTH < 8
      mov %%rdx, %%r15
    .else
      mov %%rdx, .Lsidh_OUT(%%rsp)
    .endif
    .if .Lsidh_INLINE == 0
      mov %%rsi, .Lsidh_A(%%rsp)
      mov %%rcx, .Lsidh_B(%%rsp)
      mov %%rdi, .Lsidh_TABLE(%%rsp)
      sidh_copy_entry .Lsidh_ZERO
      .if .Lsidh_ZEROS == 0
        sidh_copy_entry .Lsidh_INVERSE
      .endif
      .set .Lsidh_at, .Lsidh_REDUCER + 8 * .Lsidh_ZEROS
      .rept .Lsidh_WIDTH - .Lsidh_ZEROS
        sidh_copy_entry .Lsidh_at
        .set .Lsidh_at, .Lsidh_at + 8
      .endr
    .endif
  .endm
  .macro sidh_fetch slot
    .if .Lsidh_INLINE == 0
      mov \slot(%%rsp), %%rax
    .endif
  .endm
)"

// `with_entry operation, entry` applies `plus` or `minus` to p or Kp.
R"(
  .macro sidh_with_entry operation, entry
    .if .Lsidh_INLINE
      \operation \entry(%%rdi)
    .else
      mov .Lsidh_TABLE(%%rsp), %%rdx
      \operation \entry(%%rdx)
    .endif
  .endm
)"
