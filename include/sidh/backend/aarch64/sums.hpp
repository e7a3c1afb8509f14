// Sums and differences on AArch64. backend/kernels.hpp gives their ranges.
#pragma once

#include <cstddef>

#include "../../core/limbs.hpp"
#include "../modulus.hpp"
#include "registers.hpp"

namespace sidh::detail {

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through these pointers
// NOLINTBEGIN(readability-duplicate-include): each asm statement needs the macros anew

template <class Prime>
class Aarch64Sums {
  using M = Modulus<Prime>;
  static constexpr std::size_t limbs = M::limbs;

 public:
  template <std::size_t Count>
  [[gnu::always_inline]] static void add(Limb* out, const Limb* a, const Limb* b) {
    __asm__ volatile(R"(
      .macro sidh_kernel
        sidh_chain add, %[b]
        sidh_finish
      .endm
    )"
#include "chains.inc"
                     :
                     : [out] "r"(out), [a] "r"(a), [b] "r"(b), [size] "i"(Count)
                     : SIDH_DETAIL_SUM_CLOBBERS);
  }

  /// If the first chain carries, the second borrows, since the result fits.
  template <std::size_t Count>
  [[gnu::always_inline]] static void subtract(Limb* out, const Limb* a, const Limb* b, const Limb* offset) {
    __asm__ volatile(R"(
      .macro sidh_kernel
        sidh_chain add, %[offset]
        sidh_chain sub, %[b]
        sidh_finish
      .endm
    )"
#include "chains.inc"
                     :
                     : [out] "r"(out), [a] "r"(a), [b] "r"(b), [offset] "r"(offset), [size] "i"(Count)
                     : SIDH_DETAIL_SUM_CLOBBERS);
  }

  template <std::size_t Parts>
  [[gnu::always_inline]] static void add_reduced(Limb* out, const Limb* a, const Limb* b) {
    const Limb* const m = M::template multiple<M::reduced_bound>().data();
    add_part(out, a, b, m);
    if constexpr (Parts == 2) add_part(out + limbs, a + limbs, b + limbs, m);
  }

  template <std::size_t Parts>
  [[gnu::always_inline]] static void subtract_modulo(Limb* out, const Limb* a, const Limb* b, const Limb* m) {
    subtract_part(out, a, b, m);
    if constexpr (Parts == 2) subtract_part(out + limbs, a + limbs, b + limbs, m);
  }

 private:
  /// a + b - m, plus m if that is negative, for a and b below m. A sum that carries exceeds m, and the
  /// difference then borrows. So carry - borrow is 0 or -1, and is the mask. It takes the register of b.
  [[gnu::always_inline]] static void add_part(Limb* out, const Limb* a, const Limb* b, const Limb* m) {
    __asm__ volatile(R"(
      .macro sidh_kernel
        sidh_chain add, %[b]
        cset %[b], cs
        sidh_chain sub, %[m]
        sbc %[b], %[b], xzr
        sidh_chain add, %[m], %[b]
        sidh_finish
      .endm
    )"
#include "chains.inc"
                     : [b] "+&r"(b)
                     : [out] "r"(out), [a] "r"(a), [m] "r"(m), [size] "i"(limbs)
                     : SIDH_DETAIL_SUM_CLOBBERS);
  }

  /// a - b, plus m if that borrows. The mask takes the register of b.
  [[gnu::always_inline]] static void subtract_part(Limb* out, const Limb* a, const Limb* b, const Limb* m) {
    __asm__ volatile(R"(
      .macro sidh_kernel
        sidh_chain sub, %[b]
        csetm %[b], cc
        sidh_chain add, %[m], %[b]
        sidh_finish
      .endm
    )"
#include "chains.inc"
                     : [b] "+&r"(b)
                     : [out] "r"(out), [a] "r"(a), [m] "r"(m), [size] "i"(limbs)
                     : SIDH_DETAIL_SUM_CLOBBERS);
  }
};

// NOLINTEND(readability-duplicate-include)
// NOLINTEND(readability-non-const-parameter)

}  // namespace sidh::detail
