// The rows of a product of up to eight limbs, written out in full.
//
// `inline_rows first, finish, x, y`: for each limb of y, a row of x and then `finish`. `first` is first_row,
// or shared_row, which is a next_row that takes the low half of the shared product for the old accumulator.
// `finish` is a step of the reduction, or, for a plain product, keeps the low limb.
R"(
  .macro sidh_shared_row j, below, this, x, zero, shared
    .if \j == 0
      xor %%eax, %%eax
      mulx \x, %%rbx, %%rax
      adcx \shared, %%rbx
    .else
      sidh_next_limb \j, \below, 8*\j+\shared, \this, \x, \zero
    .endif
  .endm
  .macro sidh_row kind, x, zero
    .if .Lsidh_row == 0
      sidh_each \kind, \x, \zero, .Lsidh_SHARED(%%rsp)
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
