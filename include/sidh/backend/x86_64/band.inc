// Assembler macros for the passes of ../bands.hpp, on top of rows.inc, and used in the same way: the asm
// statement defines a macro named `band_kernel`. Its operands are
//
//   rdi   t       rsi   x       rcx   y       rdx   rows       rax   carry, in and out       [width]
//
// The frame holds a zero, the end of y, and the carry. It lies below the 128 bytes under the old rsp, which
// the compiler may be using.
R"(
  .set .Lsidh_WIDTH, %c[width]
  .set .Lsidh_SIZE, 8 * .Lsidh_WIDTH
  .set .Lsidh_ZERO, 0
  .set .Lsidh_END, 8
  .set .Lsidh_CARRY, 16
  .set .Lsidh_FRAME, 32 + 128

  .macro sidh_clear j, below, this, unused, unused_too, unused_also
    xor \this, \this
  .endm
)"

// `row kind` does one row, writes the limb of t that it finishes, and moves on. `other_rows` does all that
// remain, if any do.
R"(
  .macro sidh_row kind
    mov (%%rcx), %%rdx
    sidh_each \kind, 0(%%rsi), .Lsidh_ZERO(%%rsp)
    mov %%rbx, (%%rdi)
    lea 8(%%rdi), %%rdi
    lea 8(%%rcx), %%rcx
  .endm
  .macro sidh_other_rows
    cmp .Lsidh_END(%%rsp), %%rcx
    je 2f
    .p2align 4
  4:
    sidh_row sidh_next_row
    cmp .Lsidh_END(%%rsp), %%rcx
    jne 4b
  2:
  .endm
)"

// `add_rows` adds the remaining rows to t, and then the accumulator and the carry to the limbs above them.
R"(
  .macro sidh_add_rows
    .set .Lsidh_ADDS, 1
    sidh_other_rows
    mov .Lsidh_CARRY(%%rsp), %%rax
    neg %%rax
    sidh_each sidh_combine, 0(%%rdi), adc, adc
    sidh_store 0(%%rdi)
    sbb %%eax, %%eax
    neg %%eax
  .endm
)"

R"(
  .macro sidh_kernel
    lea -.Lsidh_FRAME(%%rsp), %%rsp
    mov %%rax, .Lsidh_CARRY(%%rsp)
    lea (%%rcx,%%rdx,8), %%rdx
    mov %%rdx, .Lsidh_END(%%rsp)
    xor %%eax, %%eax
    mov %%rax, .Lsidh_ZERO(%%rsp)
    sidh_band_kernel
    lea .Lsidh_FRAME(%%rsp), %%rsp
    .irp name, band_kernel, clear, row, other_rows, add_rows
      .purgem sidh_\name
    .endr
  .endm
)"
#include "rows.inc"
