// Sums and differences of any size. They need no frame, and no register that a callee must save.
// ../kernels.hpp has the ranges.
#pragma once

#include <cstddef>

#include "../../core/config.hpp"
#include "../../core/limbs.hpp"
#include "../modulus.hpp"
#include "syntax.hpp"

namespace sidh::detail {

template <class Prime>
class AdxSums;

#if SIDH_DETAIL_X86_64

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through `out`

template <class Prime>
class AdxSums {
  using M = Modulus<Prime>;
  static constexpr std::size_t limbs = M::limbs;

 public:
  template <std::size_t Count>
  [[gnu::always_inline]] static void add(Limb* out, const Limb* a, const Limb* b) {
    __asm__ volatile(SIDH_DETAIL_ATT R"(
      xor %%eax, %%eax
      .set .Lsidh_at, 0
      .rept %c[count]
        mov .Lsidh_at(%%rsi), %%rax
        adc .Lsidh_at(%%rdx), %%rax
        mov %%rax, .Lsidh_at(%%rdi)
        .set .Lsidh_at, .Lsidh_at + 8
      .endr
    )" SIDH_DETAIL_END_ATT
                     :
                     : "D"(out), "S"(a), "d"(b), [count] "n"(Count)
                     : "rax", "cc", "memory");
  }

  /// As a + offset + ~b + 1, on the two carry flags at once.
  template <std::size_t Count>
  [[gnu::always_inline]] static void subtract(Limb* out, const Limb* a, const Limb* b, const Limb* offset) {
    __asm__ volatile(SIDH_DETAIL_ATT R"(
      xor %%eax, %%eax
      stc
      .set .Lsidh_at, 0
      .rept %c[count]
        mov .Lsidh_at(%%rdx), %%rax
        not %%rax
        adcx .Lsidh_at(%%rsi), %%rax
        adox .Lsidh_at(%%rcx), %%rax
        mov %%rax, .Lsidh_at(%%rdi)
        .set .Lsidh_at, .Lsidh_at + 8
      .endr
    )" SIDH_DETAIL_END_ATT
                     :
                     : "D"(out), "S"(a), "d"(b), "c"(offset), [count] "n"(Count)
                     : "rax", "cc", "memory");
  }

  /// With m = reduced_bound p, it forms a + b + (R - m) on the two carry flags. That is below 2R, so at most
  /// one of them ends up set, and neither does just if a + b < m.
  template <std::size_t Parts>
  [[gnu::always_inline]] static void add_reduced(Limb* out, const Limb* a, const Limb* b) {
    const auto& m = M::template multiple<M::reduced_bound>();
    const auto& negated = M::template derived<negated_bound>();
#pragma GCC unroll 2
    for (std::size_t at = 0; at < Parts * limbs; at += limbs) {
      Limb carry = 0;
      __asm__ volatile(SIDH_DETAIL_ATT R"(
        xor %%r8d, %%r8d
        .set .Lsidh_at, 0
        .rept %c[count]
          mov .Lsidh_at(%%rsi), %%r9
          adcx .Lsidh_at(%%rdx), %%r9
          adox .Lsidh_at(%%rcx), %%r9
          mov %%r9, .Lsidh_at(%%rdi)
          .set .Lsidh_at, .Lsidh_at + 8
        .endr
        seto %%al
        adc %%r8d, %%eax
      )" SIDH_DETAIL_END_ATT
                       : "+a"(carry)
                       : "D"(out + at), "S"(a + at), "d"(b + at), "c"(negated.data()), [count] "n"(limbs)
                       : "r8", "r9", "cc", "memory");
      add_multiple(out + at, m.data(), carry ^ 1);
    }
  }

  template <std::size_t Parts>
  [[gnu::always_inline]] static void subtract_modulo(Limb* out, const Limb* a, const Limb* b, const Limb* m) {
#pragma GCC unroll 2
    for (std::size_t at = 0; at < Parts * limbs; at += limbs) {
      Limb borrow = 0;
      __asm__ volatile(SIDH_DETAIL_ATT R"(
        xor %%r8d, %%r8d
        .set .Lsidh_at, 0
        .rept %c[count]
          mov .Lsidh_at(%%rsi), %%r8
          sbb .Lsidh_at(%%rdx), %%r8
          mov %%r8, .Lsidh_at(%%rdi)
          .set .Lsidh_at, .Lsidh_at + 8
        .endr
        setc %%al
      )" SIDH_DETAIL_END_ATT
                       : "+a"(borrow)
                       : "D"(out + at), "S"(a + at), "d"(b + at), [count] "n"(limbs)
                       : "r8", "cc", "memory");
      add_multiple(out + at, m, borrow);
    }
  }

 private:
  static constexpr auto negated_bound(const PrimeValue<limbs>& prime) {
    return detail::subtract(Limbs<limbs>{}, scale(prime.p, M::reduced_bound));
  }

  /// Adds m modulo R if the bit is 1. mulx applies the bit to each limb without touching the carry.
  [[gnu::always_inline]] static void add_multiple(Limb* out, const Limb* m, Limb bit) {
    __asm__ volatile(SIDH_DETAIL_ATT R"(
      xor %%eax, %%eax
      .set .Lsidh_at, 0
      .rept %c[count]
        mulx .Lsidh_at(%%rcx), %%rax, %%r8
        adc .Lsidh_at(%%rdi), %%rax
        mov %%rax, .Lsidh_at(%%rdi)
        .set .Lsidh_at, .Lsidh_at + 8
      .endr
    )" SIDH_DETAIL_END_ATT
                     :
                     : "D"(out), "c"(m), "d"(bit), [count] "n"(limbs)
                     : "rax", "r8", "cc", "memory");
  }
};

// NOLINTEND(readability-non-const-parameter)

#endif

}  // namespace sidh::detail
