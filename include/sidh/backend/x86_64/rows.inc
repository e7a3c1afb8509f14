// Assembler macros for rows of word products. This is a piece of a string: an asm statement defines a
// macro named `kernel`, and includes this file, which expands that macro and then forgets them all.
//
// The *accumulator* is a number of .Lsidh_WIDTH limbs in registers. rdx holds a row's multiplier, rax the low
// half of a product, and rbx the limb that leaves the accumulator. A memory argument always has a
// displacement, as in 0(%rsi), so that an offset can be put in front of it.
SIDH_DETAIL_ATT

// `each step, ...` expands `step index, limb below, limb, ...` for each limb of the accumulator.
R"(
  .macro sidh_limb step, j, below, this, x, y, z
    .if \j < .Lsidh_WIDTH
      \step \j, \below, \this, \x, \y, \z
    .endif
  .endm
  .macro sidh_each step, x=0, y=0, z=0
    sidh_limb \step, 0, %%rbx, %%r8, \x, \y, \z
    sidh_limb \step, 1, %%r8, %%r9, \x, \y, \z
    sidh_limb \step, 2, %%r9, %%r10, \x, \y, \z
    sidh_limb \step, 3, %%r10, %%r11, \x, \y, \z
    sidh_limb \step, 4, %%r11, %%r12, \x, \y, \z
    sidh_limb \step, 5, %%r12, %%r13, \x, \y, \z
    sidh_limb \step, 6, %%r13, %%r14, \x, \y, \z
    sidh_limb \step, 7, %%r14, %%r15, \x, \y, \z
    sidh_limb \step, 8, %%r15, %%rdi, \x, \y, \z
    sidh_limb \step, 9, %%rdi, %%rsi, \x, \y, \z
    sidh_limb \step, 10, %%rsi, %%rcx, \x, \y, \z
    sidh_limb \step, 11, %%rcx, %%rbx, \x, \y, \z
  .endm
)"

// The accumulator and a number in memory. `plus` and `minus` leave their carry in CF.
R"(
  .macro sidh_combine j, below, this, x, first, later
    .if \j == 0
      \first \x, \this
    .else
      \later 8*\j+\x, \this
    .endif
  .endm
  .macro sidh_load x
    sidh_each sidh_combine, \x, mov, mov
  .endm
  .macro sidh_plus x
    sidh_each sidh_combine, \x, add, adc
  .endm
  .macro sidh_minus x
    sidh_each sidh_combine, \x, sub, sbb
  .endm
  .macro sidh_store_limb j, below, this, x, unused, unused_too
    mov \this, 8*\j+\x
  .endm
  .macro sidh_store x
    sidh_each sidh_store_limb, \x
  .endm
)"

// `each first_row, x, zero`: accumulator B + rbx = x rdx, where `zero` holds 0. A twelfth limb has no
// register of its own: it lives in rbx between rows, and a row leaves it in rdx.
//
// Every row leaves CF clear. None has a plain add or adc, which on Zen 3 delay the adcx and adox around them.
R"(
  .macro sidh_first_row j, below, this, x, zero, unused
    .if \j == 0
      xor %%eax, %%eax
      mulx \x, %%rbx, \this
    .elseif \j == 11
      mulx 8*\j+\x, %%rax, %%rdx
      adcx %%rax, \below
      adcx \zero, %%rdx
    .else
      mulx 8*\j+\x, %%rax, \this
      adcx %%rax, \below
      .if \j == .Lsidh_WIDTH - 1
        adcx \zero, \this
      .endif
    .endif
  .endm
)"

// `each next_row, x, zero, top`: accumulator B + rbx = accumulator + x rdx, plus the limb at rdi if
// .Lsidh_ADDS is set. That is at most B^(width + 1) - 1, so no carry is lost. A twelfth limb waits in memory
// at `top`.
//
// Low halves are added on CF. Each old limb is added, on OF, to the high half below it, which frees its
// register for the next high half. So the accumulator moves down a limb in place, and a row can be a
// subroutine, or the body of a loop. No register is free for the first high half, so that goes to rax.
R"(
  .macro sidh_next_limb j, below, old, new, x, zero
    .if \j == 1
      adox \old, %%rax
      mulx 8+\x, \below, \new
    .else
      adox \old, \below
      mulx 8*\j+\x, %%rax, \new
    .endif
    adcx %%rax, \below
    .if \j == .Lsidh_WIDTH - 1
      adox \zero, \new
      adcx \zero, \new
    .endif
  .endm
  .macro sidh_next_row j, below, this, x, zero, top
    .if \j == 0
      .if .Lsidh_WIDTH == 12
        mov %%rbx, \top
      .endif
      xor %%eax, %%eax
      mulx \x, %%rbx, %%rax
      adcx \this, %%rbx
      .if .Lsidh_ADDS
        adox 0(%%rdi), %%rbx
      .endif
      .if .Lsidh_WIDTH == 1
        mov %%rax, \this
        adox \zero, \this
        adcx \zero, \this
      .endif
    .elseif \j == 11
      sidh_next_limb \j, \below, \top, %%rdx, \x, \zero
    .else
      sidh_next_limb \j, \below, \this, \this, \x, \zero
    .endif
  .endm
)"

R"(
  .set .Lsidh_ADDS, 0
  sidh_kernel
  .irp name, kernel, limb, each, combine, load, plus, minus, store_limb, store, first_row, next_limb, next_row
    .purgem sidh_\name
  .endr
)"
SIDH_DETAIL_END_ATT
