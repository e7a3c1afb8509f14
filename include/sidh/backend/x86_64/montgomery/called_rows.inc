// The rows of a product of nine to twelve limbs, where a row is a subroutine, to stay in the micro-op cache.
//
// The rows are of X. `multiplier y` notes where y is, and `multiplier_limb` loads the limb for this row.
// `called_rows first, y` reduces after each row, through `subroutine`: label 3 is a row, and label 4 its
// reduction. There the return address has moved the frame by 8 bytes. At twelve limbs the subroutine loops
// over all the rows, since a call for each costs 6% on Intel's Skylake.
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
    .ifc \first,sidh_shared_row
      sidh_load .Lsidh_SHARED(%%rsp)
    .endif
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
