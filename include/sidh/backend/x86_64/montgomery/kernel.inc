// The end of the asm statement of each product in this folder. The statement defines a macro named
// `product_kernel`, and includes this file, which expands that macro in a frame and lists the operands:
//
//   rdi   constants, an InterleavedTable       rsi   a       rcx   b       rdx   out
//   [limbs], [zero_limbs], [tight]             as in M, the Modulus
//
// ../rows.inc explains the accumulator and the rows, on which all these macros are built.
#include "frame.inc"

#include "called_rows.inc"
#include "factors.inc"
#include "inline_rows.inc"
#include "reduction.inc"

// `shared_product z` leaves Xz in the frame. `reduced_product first, z` leaves Xz/R in the accumulator, with
// the low half of the shared product added to Xz if `first` is shared_row. Inline, the rows are of z, since a
// processor passes a fresh store on to a plain load sooner than to a multiplication.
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
    .irp name, reduce_row, shared_row, row, reduce, keep, inline_rows, multiplier, multiplier_limb, called_rows
      .purgem sidh_\name
    .endr
    .irp name, subroutine, reduced_product, shared_product, output_to, output
      .purgem sidh_\name
    .endr
  .endm
)"
#include "../rows.inc"
: "+D"(constants), "+S"(a), "+c"(b), "+d"(out)
: [limbs] "n"(M::limbs), [zero_limbs] "n"(M::zero_limbs), [tight] "n"(M::tight ? 1 : 0)
: "rax", "rbx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc", "memory"
