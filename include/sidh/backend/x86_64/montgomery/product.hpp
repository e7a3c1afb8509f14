// The product in Fp: out = ab/R, reduced.
//
// Operands   a < Kp and b < R, with ab < pR. K is Modulus::operand_limit.
// Aliasing   `out` overlaps neither operand, and a may be b.
// Carries    The rows are of a, so reduction.inc needs a + p < R. If K = 1 the spare bit gives that, and
//            otherwise (K + 1)p < 3K^2 p <= R does.
// Result     (ab + qp)/R for some q < R, which is below 2p. For a tight prime, `output` takes it below p.
#pragma once

#include "../../../core/config.hpp"
#include "../../../core/limbs.hpp"
#include "../../modulus.hpp"
#include "../frame.hpp"
#include "../syntax.hpp"
#include "table.hpp"

namespace sidh::detail {

template <class Prime>
struct InterleavedProduct;

#if SIDH_DETAIL_X86_64

template <class Prime>
struct InterleavedProduct {
  // NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through `out`
  [[gnu::noinline]] static void multiply(Limb* out, const Limb* a, const Limb* b) {
    using M = Modulus<Prime>;
    const Limb* constants = InterleavedTable<Prime>::data();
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
#include "kernel.inc"
    );
  }
};

#endif

}  // namespace sidh::detail
