// Assembler macros for interleaved Montgomery products, on top of rows.inc, and used in the same way: the
// asm statement defines a macro named `product_kernel`. Its operands are
//
//   rdi   InterleavedProducts::table       rsi   a       rcx   b       rdx   out
//   [limbs], [zero_limbs], [tight]         as in Modulus
//
// Up to eight limbs, the rows are written out inline, and rdi, rsi and rcx keep their pointers. Where the
// accumulator leaves them free, r15 holds `out` and r14 a zero. Beyond eight limbs it needs all those
// registers, so the pointers wait in the frame, and a row is a subroutine, to stay in the micro-op cache.
// `product_kernel` is told which registers point to a and b after `fetch .Lsidh_A` or `fetch .Lsidh_B`.
R"(
  .set .Lsidh_WIDTH, %c[limbs]
  .set .Lsidh_SIZE, 8 * .Lsidh_WIDTH
  .set .Lsidh_ZEROS, %c[zero_limbs]
  .set .Lsidh_INLINE, .Lsidh_WIDTH <= 8
  .set .Lsidh_LOOPS, .Lsidh_WIDTH == 12
)"

// The table. The frame begins with room for a copy of its first three entries.
R"(
  .set .Lsidh_ZERO, 0
  .set .Lsidh_INVERSE, 8
  .set .Lsidh_REDUCER, 16
  .set .Lsidh_P, .Lsidh_REDUCER + .Lsidh_SIZE
  .set .Lsidh_KP, .Lsidh_P + .Lsidh_SIZE
)"

// The rest of the frame: six pointers, a twelfth limb, the factors X and Y, and a product. It ends with
// the 128 bytes below the old rsp, which the compiler may be using.
R"(
  .set .Lsidh_OUT, .Lsidh_P
  .set .Lsidh_A, .Lsidh_OUT + 8
  .set .Lsidh_B, .Lsidh_A + 8
  .set .Lsidh_TABLE, .Lsidh_B + 8
  .set .Lsidh_MULTIPLIER, .Lsidh_TABLE + 8
  .set .Lsidh_LAST, .Lsidh_MULTIPLIER + 8
  .set .Lsidh_TOP, .Lsidh_LAST + 8
  .set .Lsidh_X, .Lsidh_TOP + 8
  .set .Lsidh_Y, .Lsidh_X + .Lsidh_SIZE
  .set .Lsidh_SHARED, .Lsidh_Y + .Lsidh_SIZE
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

// Of the element of Fp2 that a register points to: twice the imaginary part, real + imaginary, and
// real - imaginary + Kp. Each is below 2Kp, and goes to a slot.
R"(
  .macro sidh_twice_imaginary operand, target
    sidh_load .Lsidh_SIZE(\operand)
    sidh_plus .Lsidh_SIZE(\operand)
    sidh_store \target(%%rsp)
  .endm
  .macro sidh_sum operand, target
    sidh_load 0(\operand)
    sidh_plus .Lsidh_SIZE(\operand)
    sidh_store \target(%%rsp)
  .endm
  .macro sidh_difference operand, target
    sidh_load 0(\operand)
    sidh_with_entry sidh_plus, .Lsidh_KP
    sidh_minus .Lsidh_SIZE(\operand)
    sidh_store \target(%%rsp)
  .endm
)"

// `each reduce_row, table`: accumulator = (accumulator B + rbx + qp) / B, for the q < B that makes
// the division exact. Modulus::zero_limbs explains the two kinds of prime. If there is no zero limb, the
// two lowest limbs cancel, with a carry unless both are zero. Low halves are added on CF, and high halves,
// which pass through rbx, on OF. A twelfth limb waits in the frame meanwhile, which `table` then is.
//
// With rows of x, the accumulator stays below x + p, or below R if it began higher. So if x + p < R, no
// carry is lost.
R"(
  .macro sidh_reduce_row j, below, this, table, unused, unused_too
    .if \j == 0
      .if .Lsidh_WIDTH == 12
        mov %%rdx, .Lsidh_TOP+\table
      .endif
      mov %%rbx, %%rdx
      .if .Lsidh_ZEROS == 0
        imul .Lsidh_INVERSE+\table, %%rdx
      .endif
      .if .Lsidh_ZEROS < .Lsidh_WIDTH - 1 || .Lsidh_WIDTH == 12
        xor %%eax, %%eax
      .endif
      .if .Lsidh_ZEROS == 0
        not %%rax
        adcx %%rbx, %%rax
      .endif
    .endif
    .if \j >= .Lsidh_ZEROS
      mulx .Lsidh_REDUCER+8*\j+\table, %%rax, %%rbx
      .if .Lsidh_ZEROS == .Lsidh_WIDTH - 1 && .Lsidh_WIDTH < 12
        adcx %%rax, \below
        adcx %%rbx, \this
      .else
        .if \j > 0
          adcx %%rax, \below
        .endif
        .if \j < 11
          adox %%rbx, \this
        .else
          adox .Lsidh_TOP+\table, \this
        .endif
        .if \j == .Lsidh_WIDTH - 1
          adcx .Lsidh_ZERO+\table, \this
        .endif
      .endif
    .endif
  .endm
)"

// `inline_rows first, finish, x, y`: for each limb of y, a row of x and then `finish`. `first` is first_row,
// or next_row to go on from the accumulator. `finish` is a step of the reduction, or, for a plain product,
// keeps the low limb.
R"(
  .macro sidh_row kind, x, zero
    .if .Lsidh_row == 0
      sidh_each \kind, \x, \zero, .Lsidh_TOP(%%rsp)
    .else
      sidh_each sidh_next_row, \x, \zero, .Lsidh_TOP(%%rsp)
    .endif
  .endm
  .macro sidh_reduce
    sidh_each sidh_reduce_row, 0(%%rdi)
  .endm
  .macro sidh_keep
    mov %%rbx, .Lsidh_SHARED+8*.Lsidh_row(%%rsp)
    .if .Lsidh_WIDTH == 12
      mov %%rdx, %%rbx
    .endif
  .endm
  .macro sidh_inline_rows first, finish, x, y
    .set .Lsidh_row, 0
    .rept .Lsidh_WIDTH
      mov 8*.Lsidh_row+\y, %%rdx
      .if .Lsidh_WIDTH < 7
        sidh_row \first, \x, %%r14
      .else
        sidh_row \first, \x, .Lsidh_ZERO(%%rdi)
      .endif
      \finish
      .set .Lsidh_row, .Lsidh_row + 1
    .endr
  .endm
)"

// Beyond eight limbs, the rows are of X. `multiplier y` notes where y is, and `multiplier_limb` loads the
// limb for this row. `called_rows first, y` reduces after each row, through `subroutine`: label 3 is a row,
// and label 4 its reduction. There the return address has moved the frame by 8 bytes. At twelve limbs the
// subroutine loops over all the rows, since a call for each costs 6% on Intel's Skylake.
R"(
  .macro sidh_multiplier y
    .if .Lsidh_WIDTH <= 10
      lea \y, %%rcx
    .else
      lea \y, %%rax
      mov %%rax, .Lsidh_MULTIPLIER(%%rsp)
    .endif
  .endm
  .macro sidh_multiplier_limb
    .if .Lsidh_WIDTH <= 10
      mov 8*.Lsidh_row(%%rcx), %%rdx
    .else
      mov .Lsidh_MULTIPLIER(%%rsp), %%rax
      mov 8*.Lsidh_row(%%rax), %%rdx
    .endif
  .endm
  .macro sidh_called_rows first, y
    .if .Lsidh_LOOPS
      lea .Lsidh_SIZE-8+\y, %%rdx
      mov %%rdx, .Lsidh_LAST(%%rsp)
    .endif
    sidh_multiplier \y
    .set .Lsidh_row, 0
    sidh_multiplier_limb
    .ifc \first,sidh_first_row
      sidh_each sidh_first_row, .Lsidh_X(%%rsp), .Lsidh_ZERO(%%rsp)
      call 4f
    .else
      call 3f
    .endif
    .if .Lsidh_LOOPS == 0
      .rept .Lsidh_WIDTH - 1
        .set .Lsidh_row, .Lsidh_row + 1
        sidh_multiplier_limb
        call 3f
      .endr
    .endif
  .endm
  .macro sidh_subroutine
    jmp 5f
    .p2align 5
    .if .Lsidh_LOOPS
    2:
      lea 8(%%rax), %%rax
      mov %%rax, 8+.Lsidh_MULTIPLIER(%%rsp)
      mov (%%rax), %%rdx
    .endif
  3:
    sidh_each sidh_next_row, 8+.Lsidh_X(%%rsp), 8+.Lsidh_ZERO(%%rsp), 8+.Lsidh_TOP(%%rsp)
  4:
    sidh_each sidh_reduce_row, 8(%%rsp)
    .if .Lsidh_LOOPS
      mov 8+.Lsidh_MULTIPLIER(%%rsp), %%rax
      cmp 8+.Lsidh_LAST(%%rsp), %%rax
      jne 2b
    .endif
    ret
  5:
  .endm
)"

// `reduced_product first, z` leaves Xz/R in the accumulator, and `shared_product z` leaves Xz in the frame.
// Inline, the rows are of z, since a processor passes a fresh store on to a plain load sooner than to a
// multiplication.
R"(
  .macro sidh_reduced_product first, z
    .if .Lsidh_INLINE
      sidh_inline_rows \first, sidh_reduce, \z, .Lsidh_X(%%rsp)
    .else
      sidh_called_rows \first, \z
    .endif
  .endm
  .macro sidh_shared_product z
    .if .Lsidh_INLINE
      sidh_inline_rows sidh_first_row, sidh_keep, \z, .Lsidh_X(%%rsp)
    .else
      sidh_multiplier \z
      .set .Lsidh_row, 0
      .rept .Lsidh_WIDTH
        sidh_multiplier_limb
        sidh_row sidh_first_row, .Lsidh_X(%%rsp), .Lsidh_ZERO(%%rsp)
        sidh_keep
        .set .Lsidh_row, .Lsidh_row + 1
      .endr
    .endif
    sidh_store .Lsidh_SHARED+.Lsidh_SIZE(%%rsp)
  .endm
)"

// `output offset` writes the accumulator, which is below 2p, as a reduced part of the result.
R"(
  .macro sidh_output_to place
    sidh_store \place
    .if %c[tight]
      sidh_with_entry sidh_minus, .Lsidh_P
      sidh_each sidh_combine, \place, cmovc, cmovc
      sidh_store \place
    .endif
  .endm
  .macro sidh_output offset
    .if .Lsidh_WIDTH < 8
      sidh_output_to \offset(%%r15)
    .else
      mov .Lsidh_OUT(%%rsp), %%rax
      sidh_output_to \offset(%%rax)
    .endif
  .endm
)"

R"(
  .macro sidh_kernel
    sidh_open_frame
    .if .Lsidh_INLINE
      sidh_product_kernel %%rsi, %%rcx
    .else
      sidh_product_kernel %%rax, %%rax
      sidh_subroutine
    .endif
    lea .Lsidh_FRAME(%%rsp), %%rsp
    .irp name, product_kernel, copy_entry, open_frame, fetch, with_entry, twice_imaginary, sum, difference
      .purgem sidh_\name
    .endr
    .irp name, reduce_row, row, reduce, keep, inline_rows, multiplier, multiplier_limb, called_rows
      .purgem sidh_\name
    .endr
    .irp name, subroutine, reduced_product, shared_product, output_to, output
      .purgem sidh_\name
    .endr
  .endm
)"
#include "rows.inc"
