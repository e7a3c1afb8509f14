// The scalar backend for x86-64 with BMI2 and ADX: inline assembly for 2 to 12 limbs.
#pragma once

#include <cstddef>

#include "../../core/config.hpp"
#include "../../core/limbs.hpp"
#include "../modulus.hpp"

namespace sidh::detail {

/// The multiplier keeps its accumulator in twelve registers, and leaves its result below 2p.
template <class Prime>
inline constexpr bool adx_covers =
    !Modulus<Prime>::tight && Modulus<Prime>::limbs >= 2 && Modulus<Prime>::limbs <= 12;

}  // namespace sidh::detail

#if SIDH_DETAIL_X86_64

// The text is in AT&T syntax, also in a build with -masm=intel. It names fixed registers, because
// compilers run out of free ones at -O0 and under sanitizers, and it avoids immediates, because
// clang drops their dollar signs under -masm=intel.
#define SIDH_DETAIL_ASSEMBLY(text) "{|.att_syntax\n}" text "{|.intel_syntax noprefix\n}"

// The multiplier moves the stack pointer and borrows rbp. This tells a profiler or debugger that
// stops inside it not to trust the caller's unwind rules.
#if defined(__GCC_HAVE_DWARF2_CFI_ASM)
#define SIDH_DETAIL_OWN_FRAME(text) ".cfi_remember_state\n.cfi_undefined %%rip\n" text ".cfi_restore_state\n"
#else
#define SIDH_DETAIL_OWN_FRAME(text) text
#endif

namespace sidh::detail {

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through `out`

/// The same interface and ranges as PortableKernels.
template <class Prime>
class AdxKernels {
  static_assert(adx_covers<Prime>, "The x86-64 assembly does not cover this prime.");

  using M = Modulus<Prime>;
  static constexpr std::size_t limbs = M::limbs;
  static constexpr std::size_t zero_limbs = M::zero_bits / 64;

 public:
  template <std::size_t Count>
  [[gnu::noinline]] static void add(Limb* out, const Limb* a, const Limb* b) {
    __asm__ volatile(SIDH_DETAIL_ASSEMBLY(R"(
      xor %%eax, %%eax
      .set .Lat, 0
      .rept %c[count]
        mov .Lat(%%rsi), %%rax
        adc .Lat(%%rdx), %%rax
        mov %%rax, .Lat(%%rdi)
        .set .Lat, .Lat + 8
      .endr
    )")
                     :
                     : "D"(out), "S"(a), "d"(b), [count] "n"(Count)
                     : "rax", "cc", "memory");
  }

  /// As a + offset + ~b + 1, on the two carry flags at once.
  template <std::size_t Count>
  [[gnu::noinline]] static void subtract(Limb* out, const Limb* a, const Limb* b, const Limb* offset) {
    __asm__ volatile(SIDH_DETAIL_ASSEMBLY(R"(
      xor %%eax, %%eax
      stc
      .set .Lat, 0
      .rept %c[count]
        mov .Lat(%%rdx), %%rax
        not %%rax
        adcx .Lat(%%rsi), %%rax
        adox .Lat(%%rcx), %%rax
        mov %%rax, .Lat(%%rdi)
        .set .Lat, .Lat + 8
      .endr
    )")
                     :
                     : "D"(out), "S"(a), "d"(b), "c"(offset), [count] "n"(Count)
                     : "rax", "cc", "memory");
  }

  /// The borrow goes to rdx as 0 or 1, and mulx applies it to m without touching the carry.
  [[gnu::noinline]] static void subtract_modulo(Limb* out, const Limb* a, const Limb* b, const Limb* m) {
    __asm__ volatile(SIDH_DETAIL_ASSEMBLY(R"(
      xor %%eax, %%eax
      .set .Lat, 0
      .rept %c[count]
        mov .Lat(%%rsi), %%rax
        sbb .Lat(%%rdx), %%rax
        mov %%rax, .Lat(%%rdi)
        .set .Lat, .Lat + 8
      .endr
      sbb %%edx, %%edx
      neg %%edx
      clc
      .set .Lat, 0
      .rept %c[count]
        mulx .Lat(%%rcx), %%rax, %%r8
        adc .Lat(%%rdi), %%rax
        mov %%rax, .Lat(%%rdi)
        .set .Lat, .Lat + 8
      .endr
    )")
                     : "+d"(b)
                     : "D"(out), "S"(a), "c"(m), [count] "n"(limbs)
                     : "rax", "r8", "cc", "memory");
  }

  static void multiply(Limb* out, const Limb* a, const Limb* b) { run(out, a, b, real_product); }
  static void multiply_complex(Limb* out, const Limb* a, const Limb* b) { run(out, a, b, complex_product); }
  static void square_complex(Limb* out, const Limb* a) { run(out, a, a, complex_square); }

 private:
  static constexpr Limb real_product = 0;
  static constexpr Limb complex_product = 1;
  static constexpr Limb complex_square = 2;

  /// Up to this size the rows are unrolled. Beyond it they loop, to stay in the micro-op cache.
  static constexpr std::size_t most_unrolled_limbs = 8;

  /// What the reduction multiplies by, then -1/p mod 2^64, then the offset Kp.
  static constexpr auto constants =
      concatenate(concatenate(zero_limbs > 0 ? M::p_plus_one : M::p, Limbs<1>{M::negated_inverse}),
                  M::template multiple<M::operand_limit>);

  /// All three multiplications, so that they share one copy of the Montgomery subroutine.
  ///
  /// Twelve limbs of accumulator, the limb that leaves it (rbp), the multiplier (rdx) and a low
  /// product (rax) fill every register, so all else lives in a stack frame:
  ///   X, Y     the multiplicand, and a multiplier that had to be computed
  ///   MODULUS  the limbs of p + 1 that are not zero, or those of p
  ///   SHARED   the double-width product that both halves of a complex product add
  [[gnu::noinline]] static void run(Limb* out, const Limb* a, const Limb* b, Limb operation) {
    const Limb* table = constants.data();
    __asm__ volatile(SIDH_DETAIL_ASSEMBLY(SIDH_DETAIL_OWN_FRAME(R"(
      .set .LN, %c[limbs]
      .set .LZ, %c[zero_limbs]
      .set .LUNROLLED, %c[unrolled]
      .set .LSIZE, 8 * .LN

      .set .LX, 0
      .set .LMODULUS, .LX + .LSIZE - 8 * .LZ
      .set .LINVERSE, .LMODULUS + .LSIZE
      .set .LZERO, .LINVERSE + 8
      .set .LCURSOR, .LZERO + 8
      .set .LEND, .LCURSOR + 8
      .set .LOUT, .LEND + 8
      .set .LA, .LOUT + 8
      .set .LB, .LA + 8
      .set .LTABLE, .LB + 8
      .set .LRBP, .LTABLE + 8
      .set .LY, .LRBP + 8
      .set .LSHARED, .LY + .LSIZE
      .set .LFRAME, .LSHARED + 2 * .LSIZE + 128   # past the caller's red zone
      .set .LOFFSET, .LSIZE + 8                   # of Kp in the table
      .set .LDEPTH, 0                             # 8 inside the subroutine

      # Applies a step to each limb of the accumulator: step index, limb below, limb, arguments.
      .macro limb step, j, below, this, x, y, z
        .if \j < .LN
          \step \j, \below, \this, \x, \y, \z
        .endif
      .endm
      .macro each step, x=0, y=0, z=0
        limb \step, 0, %%rbp, %%r8, \x, \y, \z
        limb \step, 1, %%r8, %%r9, \x, \y, \z
        limb \step, 2, %%r9, %%r10, \x, \y, \z
        limb \step, 3, %%r10, %%r11, \x, \y, \z
        limb \step, 4, %%r11, %%rcx, \x, \y, \z
        limb \step, 5, %%rcx, %%rsi, \x, \y, \z
        limb \step, 6, %%rsi, %%rbx, \x, \y, \z
        limb \step, 7, %%rbx, %%r12, \x, \y, \z
        limb \step, 8, %%r12, %%r13, \x, \y, \z
        limb \step, 9, %%r13, %%r14, \x, \y, \z
        limb \step, 10, %%r14, %%r15, \x, \y, \z
        limb \step, 11, %%r15, %%rdi, \x, \y, \z
      .endm

      # Combines the accumulator with a number in memory: mov, add or sub.
      .macro apply j, below, this, op, at, base
        .if \j == 0
          \op \at(\base), \this
        .else
          .ifc \op,add
            adc \at+8*\j(\base), \this
          .endif
          .ifc \op,sub
            sbb \at+8*\j(\base), \this
          .endif
          .ifc \op,mov
            mov \at+8*\j(\base), \this
          .endif
        .endif
      .endm
      .macro store j, below, this, at, base, unused
        mov \this, \at+8*\j(\base)
      .endm

      # real + imaginary, or real - imaginary + Kp, of the operand whose address is in a slot.
      .macro sum operand, second, target
        mov \operand(%%rsp), %%rax
        each apply, mov, 0, %%rax
        each apply, add, \second, %%rax
        each store, \target, %%rsp
      .endm
      .macro difference operand, target
        mov \operand(%%rsp), %%rax
        mov .LTABLE(%%rsp), %%rdx
        each apply, mov, 0, %%rax
        each apply, add, .LOFFSET, %%rdx
        each apply, sub, .LSIZE, %%rax
        each store, \target, %%rsp
      .endm

      # accumulator:rbp = X * rdx.
      .macro first_row j, below, this, x, y, z
        .if \j == 0
          xor %%eax, %%eax
          mulx .LDEPTH+.LX(%%rsp), \below, \this
        .else
          mulx .LDEPTH+.LX+8*\j(%%rsp), %%rax, \this
          adc %%rax, \below
        .endif
        .if \j == .LN - 1
          adc {$0|.LDEPTH+.LZERO(%%rsp)}, \this
        .endif
      .endm

      # accumulator:rbp = accumulator + X * rdx. Each old limb is added, on the overflow flag, to
      # the high product below it, which frees its register for the next high product. So the
      # accumulator moves down a limb in place, and the row can be the body of a loop.
      .macro next_row j, below, this, x, y, z
        .if \j == 0
          xor %%eax, %%eax
          mov \this, \below
          mulx .LDEPTH+.LX(%%rsp), %%rax, \this
          adcx %%rax, \below
        .else
          adox \this, \below
          mulx .LDEPTH+.LX+8*\j(%%rsp), %%rax, \this
          adcx %%rax, \below
        .endif
        .if \j == .LN - 1
          adox .LDEPTH+.LZERO(%%rsp), \this
          adc {$0|.LDEPTH+.LZERO(%%rsp)}, \this
        .endif
      .endm

      # Adds the multiple of p that clears rbp. If p + 1 has zero limbs, that multiple is
      # rbp (p + 1) - rbp. If not, the low limbs cancel with a carry unless rbp is zero.
      .macro reduce j, below, this, x, y, z
        .if \j == 0
          mov %%rbp, %%rdx
          .if .LZ == 0
            imul .LDEPTH+.LINVERSE(%%rsp), %%rdx
          .endif
          xor %%eax, %%eax
        .endif
        .if \j == 0 && .LZ == 0
          not %%rax
          adcx %%rax, %%rbp
        .endif
        .if \j >= .LZ
          mulx .LDEPTH+.LMODULUS+8*\j(%%rsp), %%rax, %%rbp
          .if \j > 0
            adcx %%rax, \below
          .endif
          adox %%rbp, \this
        .endif
        .if \j == .LN - 1
          adc {$0|.LDEPTH+.LZERO(%%rsp)}, \this
        .endif
      .endm

      # Loads limb i of the multiplier. Below twelve limbs, rdi is free to hold its address.
      .macro multiplier_at_rax
        .if .LN < 12
          mov %%rax, %%rdi
        .else
          mov %%rax, .LDEPTH+.LCURSOR(%%rsp)
        .endif
        mov (%%rax), %%rdx
      .endm
      .macro multiplier_limb i
        .if .LN < 12
          mov 8*\i(%%rdi), %%rdx
        .else
          mov .LDEPTH+.LCURSOR(%%rsp), %%rax
          mov 8*\i(%%rax), %%rdx
        .endif
      .endm

      # Calls an entry of the subroutine with the multiplier that a slot points to.
      .macro montgomery entry, operand, part
        mov \operand(%%rsp), %%rax
        lea \part(%%rax), %%rax
        call \entry
      .endm
      .macro output part
        mov .LOUT(%%rsp), %%rax
        each store, \part, %%rax
      .endm

      lea -.LFRAME(%%rsp), %%rsp
      mov %%rbp, .LRBP(%%rsp)
      mov %%rdi, .LOUT(%%rsp)
      mov %%rsi, .LA(%%rsp)
      mov %%rdx, .LB(%%rsp)
      mov %%rcx, .LTABLE(%%rsp)
      xor %%r8d, %%r8d
      mov %%r8, .LZERO(%%rsp)
      .set .Li, .LZ
      .rept .LN - .LZ + (1 - (.LZ + 63) / 64)     # the inverse too, if there is no zero limb
        mov 8*.Li(%%rcx), %%r8
        mov %%r8, .LMODULUS+8*.Li(%%rsp)
        .set .Li, .Li + 1
      .endr
      dec %%eax
      je .Lcomplex_product%=
      jg .Lcomplex_square%=

      mov %%rsi, %%rax
      each apply, mov, 0, %%rax
      each store, .LX, %%rsp
      montgomery .Lproduct%=, .LB, 0
      output 0
      jmp .Ldone%=

      # The subroutine: accumulator = X * (rax) / R, or (accumulator + X * (rax)) / R.
      .set .LDEPTH, 8
      .macro begin_rows
        multiplier_at_rax
        .if .LUNROLLED == 0
          lea .LSIZE-8(%%rax), %%rax
          mov %%rax, .LDEPTH+.LEND(%%rsp)
        .endif
      .endm
    .Lproduct%=:
      begin_rows
      each first_row
      jmp .Lreduce%=
    .Lproduct_and_accumulator%=:
      begin_rows
      .if .LUNROLLED
        each next_row
      .Lreduce%=:
        each reduce
        .set .Li, 1
        .rept .LN - 1
          multiplier_limb .Li
          each next_row
          each reduce
          .set .Li, .Li + 1
        .endr
      .else
        jmp .Lrow%=
        .p2align 5
      .Lnext_limb%=:
        .if .LN < 12
          lea 8(%%rdi), %%rdi
          mov (%%rdi), %%rdx
        .else
          lea 8(%%rax), %%rax
          multiplier_at_rax
        .endif
      .Lrow%=:
        each next_row
      .Lreduce%=:
        each reduce
        .if .LN < 12
          cmp .LDEPTH+.LEND(%%rsp), %%rdi
        .else
          mov .LDEPTH+.LCURSOR(%%rsp), %%rax
          cmp .LDEPTH+.LEND(%%rsp), %%rax
        .endif
        jne .Lnext_limb%=
      .endif
      ret
      .set .LDEPTH, 0

      # (a0 + a1)(a0 - a1) and (a0 + a0) a1.
    .Lcomplex_square%=:
      sum .LA, .LSIZE, .LX
      difference .LA, .LY
      lea .LY(%%rsp), %%rax
      call .Lproduct%=
      output 0
      sum .LA, 0, .LX
      montgomery .Lproduct%=, .LA, .LSIZE
      output .LSIZE
      jmp .Ldone%=

      # With t = (b0 - b1) a1: t + (a0 - a1) b0 and t + (a0 + a1) b1. The low half of t starts off
      # the accumulator, and its high half is added at the end.
    .Lcomplex_product%=:
      difference .LB, .LX
      mov .LA(%%rsp), %%rax
      lea .LSIZE(%%rax), %%rax
      multiplier_at_rax
      each first_row
      mov %%rbp, .LSHARED(%%rsp)
      .set .Li, 1
      .rept .LN - 1
        multiplier_limb .Li
        each next_row
        mov %%rbp, .LSHARED+8*.Li(%%rsp)
        .set .Li, .Li + 1
      .endr
      each store, .LSHARED+.LSIZE, %%rsp
      .macro complex_half part
        each apply, mov, .LSHARED, %%rsp
        montgomery .Lproduct_and_accumulator%=, .LB, \part
        each apply, add, .LSHARED+.LSIZE, %%rsp
        output \part
      .endm
      difference .LA, .LX
      complex_half 0
      sum .LA, .LSIZE, .LX
      complex_half .LSIZE

    .Ldone%=:
      mov .LRBP(%%rsp), %%rbp
      lea .LFRAME(%%rsp), %%rsp

      .irp name, limb, each, apply, store, sum, difference, first_row, next_row, reduce
        .purgem \name
      .endr
      .irp name, multiplier_at_rax, multiplier_limb, montgomery, output, begin_rows, complex_half
        .purgem \name
      .endr
    )"))
                     : "+D"(out), "+S"(a), "+d"(b), "+c"(table), "+a"(operation)
                     : [limbs] "n"(limbs), [zero_limbs] "n"(zero_limbs),
                       [unrolled] "n"(limbs <= most_unrolled_limbs ? 1 : 0)
                     : "rbx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc", "memory");
  }
};

// NOLINTEND(readability-non-const-parameter)

}  // namespace sidh::detail

#undef SIDH_DETAIL_OWN_FRAME
#undef SIDH_DETAIL_ASSEMBLY

#endif
