// The passes of ../bands.hpp, which says what each computes. band.inc has the macros.
#pragma once

#include <cstddef>

#include "../../core/config.hpp"
#include "../../core/limbs.hpp"
#include "frame.hpp"
#include "syntax.hpp"

namespace sidh::detail {

struct AdxPasses;

#if SIDH_DETAIL_X86_64

#define SIDH_DETAIL_OPERANDS                           \
  : "+D"(t), "+S"(x), "+c"(y), "+d"(rows), "+a"(carry)    \
  : [width] "n"(Width)                                    \
  : "rbx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc", "memory"

// The assembly writes through `t` and `out`, and each statement includes its macros.
// NOLINTBEGIN(readability-non-const-parameter, readability-duplicate-include)

struct AdxPasses {
  static constexpr std::size_t widest = 8;
  static constexpr std::size_t widest_first = widest;

  template <std::size_t Width>
  [[gnu::always_inline]] static void first_band(Limb* t, const Limb* x, const Limb* y, std::size_t rows) {
    Limb carry = 0;
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro sidh_band_kernel
        sidh_row sidh_first_row
        sidh_other_rows
        sidh_store 0(%%rdi)
      .endm
    )"
#include "band.inc"
                     SIDH_DETAIL_OPERANDS);
  }

  template <std::size_t Width>
  [[gnu::always_inline]] static Limb add_band(Limb* t, const Limb* x, const Limb* y, std::size_t rows,
                                              Limb carry) {
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro sidh_band_kernel
        sidh_each sidh_clear
        sidh_add_rows
      .endm
    )"
#include "band.inc"
                     SIDH_DETAIL_OPERANDS);
    return carry;
  }

  /// The first Width rows are of the low limbs of p, each times the limb of q that clears its lowest limb.
  /// The others are of q, each times a higher limb of p.
  template <std::size_t Width>
  [[gnu::always_inline]] static Limb reduce_band(Limb* t, const Limb* p, std::size_t rows, Limb carry) {
    const Limb* x = p;
    const Limb* y = p + Width;
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro sidh_band_kernel
        sidh_load 0(%%rdi)
        lea .Lsidh_SIZE(%%rdi), %%rcx
        .p2align 4
      3:
        mov %%r8, %%rdx
        imul -8(%%rsi), %%rdx
        sidh_each sidh_next_row, 0(%%rsi), .Lsidh_ZERO(%%rsp)
        mov %%rdx, (%%rdi)
        lea 8(%%rdi), %%rdi
        cmp %%rcx, %%rdi
        jne 3b

        lea .Lsidh_SIZE(%%rsi), %%rcx
        lea -.Lsidh_SIZE(%%rdi), %%rsi
        sidh_add_rows
      .endm
    )"
#include "band.inc"
                     SIDH_DETAIL_OPERANDS);
    return carry;
  }

  /// Row j is x_j times the j limbs below it, so the accumulator grows by a limb with each row.
  template <std::size_t Width>
  [[gnu::always_inline]] static void triangle(Limb* t, const Limb* x) {
    const Limb* y = x;
    std::size_t rows = Width;
    Limb carry = 0;
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro sidh_band_kernel
        sidh_each sidh_clear
        mov %%r8, (%%rdi)
        .set .Lsidh_WIDTH, 1
        .rept %c[width] - 1
          mov 8*.Lsidh_WIDTH(%%rsi), %%rdx
          sidh_each sidh_next_row, 0(%%rsi), .Lsidh_ZERO(%%rsp)
          mov %%rbx, 8*.Lsidh_WIDTH(%%rdi)
          .set .Lsidh_WIDTH, .Lsidh_WIDTH + 1
        .endr
        sidh_store .Lsidh_SIZE(%%rdi)
      .endm
    )"
#include "band.inc"
                     SIDH_DETAIL_OPERANDS);
  }

  /// Doubles on CF, and adds the squares on OF.
  template <std::size_t Count>
  [[gnu::always_inline]] static void add_diagonal(Limb* t, const Limb* x) {
    __asm__ volatile(SIDH_DETAIL_ATT R"(
      xor %%eax, %%eax
      .set .Lsidh_at, 0
      .rept %c[count]
        mov .Lsidh_at(%%rsi), %%rdx
        mulx %%rdx, %%rax, %%rdx
        mov 2*.Lsidh_at(%%rdi), %%r8
        mov 2*.Lsidh_at+8(%%rdi), %%r9
        adcx %%r8, %%r8
        adcx %%r9, %%r9
        adox %%rax, %%r8
        adox %%rdx, %%r9
        mov %%r8, 2*.Lsidh_at(%%rdi)
        mov %%r9, 2*.Lsidh_at+8(%%rdi)
        .set .Lsidh_at, .Lsidh_at + 8
      .endr
    )" SIDH_DETAIL_END_ATT
                     :
                     : "D"(t), "S"(x), [count] "n"(Count)
                     : "rax", "rdx", "r8", "r9", "cc", "memory");
  }

  template <std::size_t Count>
  [[gnu::always_inline]] static void copy(Limb* out, const Limb* a) {
    __asm__ volatile(SIDH_DETAIL_ATT R"(
      .set .Lsidh_at, 0
      .rept %c[count]
        mov .Lsidh_at(%%rsi), %%rax
        mov %%rax, .Lsidh_at(%%rdi)
        .set .Lsidh_at, .Lsidh_at + 8
      .endr
    )" SIDH_DETAIL_END_ATT
                     :
                     : "D"(out), "S"(a), [count] "n"(Count)
                     : "rax", "memory");
  }

  /// Writes a - p, and then puts a back if that borrowed and there was no carry to borrow from.
  template <std::size_t Count>
  [[gnu::always_inline]] static void subtract_once(Limb* out, const Limb* a, Limb carry, const Limb* p) {
    __asm__ volatile(SIDH_DETAIL_ATT R"(
      xor %%r8d, %%r8d
      .set .Lsidh_at, 0
      .rept %c[count]
        mov .Lsidh_at(%%rsi), %%rax
        sbb .Lsidh_at(%%rcx), %%rax
        mov %%rax, .Lsidh_at(%%rdi)
        .set .Lsidh_at, .Lsidh_at + 8
      .endr
      sbb %%r8, %%rdx
      .set .Lsidh_at, 0
      .rept %c[count]
        mov .Lsidh_at(%%rdi), %%rax
        cmovc .Lsidh_at(%%rsi), %%rax
        mov %%rax, .Lsidh_at(%%rdi)
        .set .Lsidh_at, .Lsidh_at + 8
      .endr
    )" SIDH_DETAIL_END_ATT
                     : "+d"(carry)
                     : "D"(out), "S"(a), "c"(p), [count] "n"(Count)
                     : "rax", "r8", "cc", "memory");
  }
};

// NOLINTEND(readability-non-const-parameter, readability-duplicate-include)

#undef SIDH_DETAIL_OPERANDS

#endif

}  // namespace sidh::detail
