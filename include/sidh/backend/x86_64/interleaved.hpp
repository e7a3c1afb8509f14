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
  static constexpr auto table =
      concatenate(concatenate(Limbs<2>{0, M::negated_inverse}, M::zero_limbs > 0 ? M::p_plus_one : M::p),
                  concatenate(M::p, M::template multiple<M::operand_limit>));

 public:
  [[gnu::noinline]] static void multiply(Limb* out, const Limb* a, const Limb* b) {
    const Limb* constants = table.data();
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro product_kernel a, b
        .if .LINLINE
          inline_rows first_row, reduce, 0(\a), 0(\b)
        .else
          fetch .LA
          load 0(\a)
          store .LX(%%rsp)
          fetch .LB
          called_rows first_row, 0(\b)
        .endif
        output 0
      .endm
    )"
#include "montgomery.inc"
                     SIDH_DETAIL_OPERANDS);
  }

  /// With the shared product s = (b0 - b1)a1, the parts are s + (a0 - a1)b0 and s + (a0 + a1)b1. The low
  /// half of s starts off the accumulator, and its high half is added at the end.
  [[gnu::noinline]] static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    const Limb* constants = table.data();
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro product_kernel a, b
        fetch .LB
        difference \b, .LX
        fetch .LA
        shared_product .LSIZE(\a)

        .irp part, .LSIZE, 0
          fetch .LA
          .if \part == 0
            difference \a, .LX
          .else
            sum \a, .LX
          .endif
          load .LSHARED(%%rsp)
          fetch .LB
          reduced_product next_row, \part(\b)
          plus .LSHARED+.LSIZE(%%rsp)
          output \part
        .endr
      .endm
    )"
#include "montgomery.inc"
                     SIDH_DETAIL_OPERANDS);
  }

  /// (a1 + a1)a0 and (a0 + a1)(a0 - a1).
  [[gnu::noinline]] static void square_complex(Limb* out, const Limb* a) {
    const Limb* b = a;
    const Limb* constants = table.data();
    keep_frame_pointer();
    __asm__ volatile(R"(
      .macro product_kernel a, b
        fetch .LA
        twice_imaginary \a, .LX
        difference \a, .LY
        reduced_product first_row, 0(\a)
        output .LSIZE

        fetch .LA
        sum \a, .LX
        reduced_product first_row, .LY(%%rsp)
        output 0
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
