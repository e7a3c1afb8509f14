// Assembler macros for interleaved Montgomery products, on top of rows.inc, and used in the same way: the
// asm statement defines a macro named `product_kernel`. Its operands are
//
//   rdi   InterleavedProducts::table       rsi   a       rcx   b       rdx   out
//   [limbs], [zero_limbs], [tight]         as in Modulus
//
// Up to eight limbs, the rows are written out inline, and rdi, rsi and rcx keep their pointers. Where the
// accumulator leaves them free, r15 holds `out` and r14 a zero. Beyond eight limbs it needs all those
// registers, so the pointers wait in the frame, and a row is a subroutine, to stay in the micro-op cache.
// `product_kernel` is told which registers point to a and b after `fetch .LA` or `fetch .LB`.
R"(
  .set .LWIDTH, %c[limbs]
  .set .LSIZE, 8 * .LWIDTH
  .set .LZEROS, %c[zero_limbs]
  .set .LINLINE, .LWIDTH <= 8
  .set .LLOOPS, .LWIDTH == 12
)"

// The table. The frame begins with room for a copy of its first three entries.
R"(
  .set .LZERO, 0
  .set .LINVERSE, 8
  .set .LREDUCER, 16
  .set .LP, .LREDUCER + .LSIZE
  .set .LKP, .LP + .LSIZE
)"

// The rest of the frame: six pointers, a twelfth limb, the factors X and Y, and a product. It ends with
// the 128 bytes below the old rsp, which the compiler may be using.
R"(
  .set .LOUT, .LP
  .set .LA, .LOUT + 8
  .set .LB, .LA + 8
  .set .LTABLE, .LB + 8
  .set .LMULTIPLIER, .LTABLE + 8
  .set .LLAST, .LMULTIPLIER + 8
  .set .LTOP, .LLAST + 8
  .set .LX, .LTOP + 8
  .set .LY, .LX + .LSIZE
  .set .LSHARED, .LY + .LSIZE
  .set .LFRAME, .LSHARED + 2 * .LSIZE + 128

  .macro copy_entry at
    mov \at(%%rdi), %%rax
    mov %%rax, \at(%%rsp)
  .endm
  .macro open_frame
    lea -.LFRAME(%%rsp), %%rsp
    .if .LWIDTH < 7
      xor %%r14d, %%r14d
    .endif
    .if .LWIDTH < 8
      mov %%rdx, %%r15
    .else
      mov %%rdx, .LOUT(%%rsp)
    .endif
    .if .LINLINE == 0
      mov %%rsi, .LA(%%rsp)
      mov %%rcx, .LB(%%rsp)
      mov %%rdi, .LTABLE(%%rsp)
      copy_entry .LZERO
      .if .LZEROS == 0
        copy_entry .LINVERSE
      .endif
      .set .Lat, .LREDUCER + 8 * .LZEROS
      .rept .LWIDTH - .LZEROS
        copy_entry .Lat
        .set .Lat, .Lat + 8
      .endr
    .endif
  .endm
  .macro fetch slot
    .if .LINLINE == 0
      mov \slot(%%rsp), %%rax
    .endif
  .endm
)"

// `with_entry operation, entry` applies `plus` or `minus` to p or Kp.
R"(
  .macro with_entry operation, entry
    .if .LINLINE
      \operation \entry(%%rdi)
    .else
      mov .LTABLE(%%rsp), %%rdx
      \operation \entry(%%rdx)
    .endif
  .endm
)"

// Of the element of Fp2 that a register points to: twice the imaginary part, real + imaginary, and
// real - imaginary + Kp. Each is below 2Kp, and goes to a slot.
R"(
  .macro twice_imaginary operand, target
    load .LSIZE(\operand)
    plus .LSIZE(\operand)
    store \target(%%rsp)
  .endm
  .macro sum operand, target
    load 0(\operand)
    plus .LSIZE(\operand)
    store \target(%%rsp)
  .endm
  .macro difference operand, target
    load 0(\operand)
    with_entry plus, .LKP
    minus .LSIZE(\operand)
    store \target(%%rsp)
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
  .macro reduce_row j, below, this, table, unused, unused_too
    .if \j == 0
      .if .LWIDTH == 12
        mov %%rdx, .LTOP+\table
      .endif
      mov %%rbx, %%rdx
      .if .LZEROS == 0
        imul .LINVERSE+\table, %%rdx
      .endif
      .if .LZEROS < .LWIDTH - 1 || .LWIDTH == 12
        xor %%eax, %%eax
      .endif
      .if .LZEROS == 0
        not %%rax
        adcx %%rbx, %%rax
      .endif
    .endif
    .if \j >= .LZEROS
      mulx .LREDUCER+8*\j+\table, %%rax, %%rbx
      .if .LZEROS == .LWIDTH - 1 && .LWIDTH < 12
        add %%rax, \below
        adc %%rbx, \this
      .else
        .if \j > 0
          adcx %%rax, \below
        .endif
        .if \j < 11
          adox %%rbx, \this
        .else
          adox .LTOP+\table, \this
        .endif
        .if \j == .LWIDTH - 1
          adcx .LZERO+\table, \this
        .endif
      .endif
    .endif
  .endm
)"

// `inline_rows first, finish, x, y`: for each limb of y, a row of x and then `finish`. `first` is first_row,
// or next_row to go on from the accumulator. `finish` is a step of the reduction, or, for a plain product,
// keeps the low limb.
R"(
  .macro row kind, x, zero
    .if .Lrow == 0
      each \kind, \x, \zero, .LTOP(%%rsp)
    .else
      each next_row, \x, \zero, .LTOP(%%rsp)
    .endif
  .endm
  .macro reduce
    each reduce_row, 0(%%rdi)
  .endm
  .macro keep
    mov %%rbx, .LSHARED+8*.Lrow(%%rsp)
    .if .LWIDTH == 12
      mov %%rdx, %%rbx
    .endif
  .endm
  .macro inline_rows first, finish, x, y
    .set .Lrow, 0
    .rept .LWIDTH
      mov 8*.Lrow+\y, %%rdx
      .if .LWIDTH < 7
        row \first, \x, %%r14
      .else
        row \first, \x, .LZERO(%%rdi)
      .endif
      \finish
      .set .Lrow, .Lrow + 1
    .endr
  .endm
)"

// Beyond eight limbs, the rows are of X. `multiplier y` notes where y is, and `multiplier_limb` loads the
// limb for this row. `called_rows first, y` reduces after each row, through `subroutine`: label 3 is a row,
// and label 4 its reduction. There the return address has moved the frame by 8 bytes. At twelve limbs the
// subroutine loops over all the rows, since a call for each costs 6% on Intel's Skylake.
R"(
  .macro multiplier y
    .if .LWIDTH <= 10
      lea \y, %%rcx
    .else
      lea \y, %%rax
      mov %%rax, .LMULTIPLIER(%%rsp)
    .endif
  .endm
  .macro multiplier_limb
    .if .LWIDTH <= 10
      mov 8*.Lrow(%%rcx), %%rdx
    .else
      mov .LMULTIPLIER(%%rsp), %%rax
      mov 8*.Lrow(%%rax), %%rdx
    .endif
  .endm
  .macro called_rows first, y
    .if .LLOOPS
      lea .LSIZE-8+\y, %%rdx
      mov %%rdx, .LLAST(%%rsp)
    .endif
    multiplier \y
    .set .Lrow, 0
    multiplier_limb
    .ifc \first,first_row
      each first_row, .LX(%%rsp), .LZERO(%%rsp)
      call 4f
    .else
      call 3f
    .endif
    .if .LLOOPS == 0
      .rept .LWIDTH - 1
        .set .Lrow, .Lrow + 1
        multiplier_limb
        call 3f
      .endr
    .endif
  .endm
  .macro subroutine
    jmp 5f
    .p2align 5
    .if .LLOOPS
    2:
      lea 8(%%rax), %%rax
      mov %%rax, 8+.LMULTIPLIER(%%rsp)
      mov (%%rax), %%rdx
    .endif
  3:
    each next_row, 8+.LX(%%rsp), 8+.LZERO(%%rsp), 8+.LTOP(%%rsp)
  4:
    each reduce_row, 8(%%rsp)
    .if .LLOOPS
      mov 8+.LMULTIPLIER(%%rsp), %%rax
      cmp 8+.LLAST(%%rsp), %%rax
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
  .macro reduced_product first, z
    .if .LINLINE
      inline_rows \first, reduce, \z, .LX(%%rsp)
    .else
      called_rows \first, \z
    .endif
  .endm
  .macro shared_product z
    .if .LINLINE
      inline_rows first_row, keep, \z, .LX(%%rsp)
    .else
      multiplier \z
      .set .Lrow, 0
      .rept .LWIDTH
        multiplier_limb
        row first_row, .LX(%%rsp), .LZERO(%%rsp)
        keep
        .set .Lrow, .Lrow + 1
      .endr
    .endif
    store .LSHARED+.LSIZE(%%rsp)
  .endm
)"

// `output offset` writes the accumulator, which is below 2p, as a reduced part of the result.
R"(
  .macro output_to place
    store \place
    .if %c[tight]
      with_entry minus, .LP
      each combine, \place, cmovc, cmovc
      store \place
    .endif
  .endm
  .macro output offset
    .if .LWIDTH < 8
      output_to \offset(%%r15)
    .else
      mov .LOUT(%%rsp), %%rax
      output_to \offset(%%rax)
    .endif
  .endm
)"

R"(
  .macro kernel
    open_frame
    .if .LINLINE
      product_kernel %%rsi, %%rcx
    .else
      product_kernel %%rax, %%rax
      subroutine
    .endif
    lea .LFRAME(%%rsp), %%rsp
    .irp name, product_kernel, copy_entry, open_frame, fetch, with_entry, twice_imaginary, sum, difference
      .purgem \name
    .endr
    .irp name, reduce_row, row, reduce, keep, inline_rows, multiplier, multiplier_limb, called_rows
      .purgem \name
    .endr
    .irp name, subroutine, reduced_product, shared_product, output_to, output
      .purgem \name
    .endr
  .endm
)"
#include "rows.inc"
