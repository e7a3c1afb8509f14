// Montgomery's reduction, a limb at a time, and the last subtraction that a tight prime needs.

// `each reduce_row, table` follows a row: accumulator = (accumulator B + rbx + qp) / B, for the q < B that
// makes the division exact. Modulus::zero_limbs explains the two kinds of prime. If there is no zero limb,
// the two lowest limbs cancel, with a carry unless both are zero. Low halves are added on CF, and high
// halves, which pass through rbx, on OF. A single product needs only CF, which the row left clear. A twelfth
// limb waits in the frame meanwhile, which `table` then is.
//
// No carry is lost if the rows are of an x with x + p < R. A row and its reduction take an accumulator t to
// at most (t + (B - 1)(x + p)) / B, which is a mean of t and x + p, and so is below R if both are.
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
