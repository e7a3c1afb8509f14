// Assembler macros for the passes of ../bands.hpp, on top of rows.inc, and used in the same way: the asm
// statement defines a macro named `band_kernel`. Its operands are
//
//   rdi   t       rsi   x       rcx   y       rdx   rows       rax   carry, in and out       [width]
//
// The frame holds a zero, the end of y, and the carry. It lies below the 128 bytes under the old rsp, which
// the compiler may be using.
R"(
  .set .LWIDTH, %c[width]
  .set .LSIZE, 8 * .LWIDTH
  .set .LZERO, 0
  .set .LEND, 8
  .set .LCARRY, 16
  .set .LFRAME, 32 + 128

  .macro clear j, below, this, unused, unused_too, unused_also
    xor \this, \this
  .endm
)"

// `row kind` does one row, writes the limb of t that it finishes, and moves on. `other_rows` does all that
// remain, if any do.
R"(
  .macro row kind
    mov (%%rcx), %%rdx
    each \kind, 0(%%rsi), .LZERO(%%rsp)
    mov %%rbx, (%%rdi)
    lea 8(%%rdi), %%rdi
    lea 8(%%rcx), %%rcx
  .endm
  .macro other_rows
    cmp .LEND(%%rsp), %%rcx
    je 2f
    .p2align 4
  4:
    row next_row
    cmp .LEND(%%rsp), %%rcx
    jne 4b
  2:
  .endm
)"

// `add_rows` adds the remaining rows to t, and then the accumulator and the carry to the limbs above them.
R"(
  .macro add_rows
    .set .LADDS, 1
    other_rows
    mov .LCARRY(%%rsp), %%rax
    neg %%rax
    each combine, 0(%%rdi), adc, adc
    store 0(%%rdi)
    sbb %%eax, %%eax
    neg %%eax
  .endm
)"

R"(
  .macro kernel
    lea -.LFRAME(%%rsp), %%rsp
    mov %%rax, .LCARRY(%%rsp)
    lea (%%rcx,%%rdx,8), %%rdx
    mov %%rdx, .LEND(%%rsp)
    xor %%eax, %%eax
    mov %%rax, .LZERO(%%rsp)
    band_kernel
    lea .LFRAME(%%rsp), %%rsp
    .irp name, band_kernel, clear, row, other_rows, add_rows
      .purgem \name
    .endr
  .endm
)"
#include "rows.inc"
