// Montgomery products that hold the whole sum in registers, and reduce it by a limb after each row.
// montgomery.inc has the macros, and ../kernels.hpp the ranges.
#pragma once

#include <cstddef>

#include "../../core/config.hpp"
#include "../../core/limbs.hpp"
#include "../modulus.hpp"
#include "frame.hpp"
#include "syntax.hpp"

namespace sidh::detail {

/// There are twelve registers for the sum, and none for a carry out of them.
constexpr bool fits_in_registers(const Shape& shape) { return shape.limbs <= 12 && shape.has_spare_bit(); }

template <class Prime>
class InterleavedProducts;

#if SIDH_DETAIL_X86_64

#define SIDH_DETAIL_OPERANDS                                                              \
  : "+D"(constants), "+S"(a), "+c"(b), "+d"(out)                                               \
  : [limbs] "n"(M::limbs), [zero_limbs] "n"(M::zero_limbs), [tight] "n"(M::tight ? 1 : 0)      \
  : "rax", "rbx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc", "memory"

// The assembly writes through `out`, and each statement includes its macros.
// NOLINTBEGIN(readability-non-const-parameter, readability-duplicate-include)

template <class Prime>
class InterleavedProducts {
  using M = Modulus<Prime>;
  static_assert(fits_in_registers(M::shape), "These products do not cover this prime.");

  /// 0, -1/p modulo 2^64, what the reduction multiplies by, p, and Kp.
  static constexpr auto table(const PrimeValue<M::limbs>& prime) {
    const auto reducer = M::zero_limbs > 0 ? prime.p_plus_one : prime.p;
    return concatenate(concatenate(Limbs<2>{0, prime.negated_inverse}, reducer),
                       concatenate(prime.p, scale(prime.p, M::operand_limit)));
  }

 public:
  [[gnu::noinline]] static void multiply(Limb* out, const Limb* a, const Limb* b) {
    const Limb* constants = M::template derived<table>().data();
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro sidh_product_kernel a, b
        .if .Lsidh_INLINE
          sidh_inline_rows sidh_first_row, sidh_reduce, 0(\a), 0(\b)
        .else
          sidh_fetch .Lsidh_A
          sidh_load 0(\a)
          sidh_store .Lsidh_X(%%rsp)
          sidh_fetch .Lsidh_B
          sidh_called_rows sidh_first_row, 0(\b)
        .endif
        sidh_output 0
      .endm
    )"
#include "montgomery.inc"
                     SIDH_DETAIL_OPERANDS);
  }

  /// With the shared product s = (b0 - b1)a1, the parts are s + (a0 - a1)b0 and s + (a0 + a1)b1. The low
  /// half of s starts off the accumulator, and its high half is added at the end.
  [[gnu::noinline]] static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    const Limb* constants = M::template derived<table>().data();
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro sidh_product_kernel a, b
        sidh_fetch .Lsidh_B
        sidh_difference \b, .Lsidh_X
        sidh_fetch .Lsidh_A
        sidh_shared_product .Lsidh_SIZE(\a)

        .irp part, .Lsidh_SIZE, 0
          sidh_fetch .Lsidh_A
          .if \part == 0
            sidh_difference \a, .Lsidh_X
          .else
            sidh_sum \a, .Lsidh_X
          .endif
          sidh_load .Lsidh_SHARED(%%rsp)
          sidh_fetch .Lsidh_B
          sidh_reduced_product sidh_next_row, \part(\b)
          sidh_plus .Lsidh_SHARED+.Lsidh_SIZE(%%rsp)
          sidh_output \part
        .endr
      .endm
    )"
#include "montgomery.inc"
                     SIDH_DETAIL_OPERANDS);
  }

  /// (a1 + a1)a0 and (a0 + a1)(a0 - a1).
  [[gnu::noinline]] static void square_complex(Limb* out, const Limb* a) {
    const Limb* b = a;
    const Limb* constants = M::template derived<table>().data();
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro sidh_product_kernel a, b
        sidh_fetch .Lsidh_A
        sidh_twice_imaginary \a, .Lsidh_X
        sidh_difference \a, .Lsidh_Y
        sidh_reduced_product sidh_first_row, 0(\a)
        sidh_output .Lsidh_SIZE

        sidh_fetch .Lsidh_A
        sidh_sum \a, .Lsidh_X
        sidh_reduced_product sidh_first_row, .Lsidh_Y(%%rsp)
        sidh_output 0
      .endm
    )"
#include "montgomery.inc"
                     SIDH_DETAIL_OPERANDS);
  }
};

// NOLINTEND(readability-non-const-parameter, readability-duplicate-include)

#undef SIDH_DETAIL_OPERANDS

#endif

}  // namespace sidh::detail
