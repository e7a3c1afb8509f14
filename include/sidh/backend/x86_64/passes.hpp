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
      .macro band_kernel
        row first_row
        other_rows
        store 0(%%rdi)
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
      .macro band_kernel
        each clear
        add_rows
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
      .macro band_kernel
        load 0(%%rdi)
        lea .LSIZE(%%rdi), %%rcx
        .p2align 4
      3:
        mov %%r8, %%rdx
        imul -8(%%rsi), %%rdx
        each next_row, 0(%%rsi), .LZERO(%%rsp)
        mov %%rdx, (%%rdi)
        lea 8(%%rdi), %%rdi
        cmp %%rcx, %%rdi
        jne 3b

        lea .LSIZE(%%rsi), %%rcx
        lea -.LSIZE(%%rdi), %%rsi
        add_rows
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
      .macro band_kernel
        each clear
        mov %%r8, (%%rdi)
        .set .LWIDTH, 1
        .rept %c[width] - 1
          mov 8*.LWIDTH(%%rsi), %%rdx
          each next_row, 0(%%rsi), .LZERO(%%rsp)
          mov %%rbx, 8*.LWIDTH(%%rdi)
          .set .LWIDTH, .LWIDTH + 1
        .endr
        store .LSIZE(%%rdi)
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
      .set .Lat, 0
      .rept %c[count]
        mov .Lat(%%rsi), %%rdx
        mulx %%rdx, %%rax, %%rdx
        mov 2*.Lat(%%rdi), %%r8
        mov 2*.Lat+8(%%rdi), %%r9
        adcx %%r8, %%r8
        adcx %%r9, %%r9
        adox %%rax, %%r8
        adox %%rdx, %%r9
        mov %%r8, 2*.Lat(%%rdi)
        mov %%r9, 2*.Lat+8(%%rdi)
        .set .Lat, .Lat + 8
      .endr
    )" SIDH_DETAIL_END_ATT
                     :
                     : "D"(t), "S"(x), [count] "n"(Count)
                     : "rax", "rdx", "r8", "r9", "cc", "memory");
  }

  template <std::size_t Count>
  [[gnu::always_inline]] static void copy(Limb* out, const Limb* a) {
    __asm__ volatile(SIDH_DETAIL_ATT R"(
      .set .Lat, 0
      .rept %c[count]
        mov .Lat(%%rsi), %%rax
        mov %%rax, .Lat(%%rdi)
        .set .Lat, .Lat + 8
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
      .set .Lat, 0
      .rept %c[count]
        mov .Lat(%%rsi), %%rax
        sbb .Lat(%%rcx), %%rax
        mov %%rax, .Lat(%%rdi)
        .set .Lat, .Lat + 8
      .endr
      sbb %%r8, %%rdx
      .set .Lat, 0
      .rept %c[count]
        mov .Lat(%%rdi), %%rax
        cmovc .Lat(%%rsi), %%rax
        mov %%rax, .Lat(%%rdi)
        .set .Lat, .Lat + 8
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
