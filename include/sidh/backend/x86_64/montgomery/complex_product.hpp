// The product in Fp2 with i^2 = -1: out = ab/R, reduced, from three products in Fp and two reductions.
//
// With the shared product s = (b0 - b1 + Kp)a1, the parts are s + (a0 - a1 + Kp)b0 and s + (a0 + a1)b1. The
// low half of s starts off the accumulator, and its high half is added at the end.
//
// Operands   Each part is below Kp, where K is Modulus::operand_limit and 3K^2 p <= R.
// Aliasing   `out` overlaps neither operand, since one part is written before they are read for the other.
//            a may be b.
// Carries    Each factor is below 2Kp, so it fits in the limbs. The rows are of such an x, and x + p is below
//            (2K + 1)p <= R, as reduction.inc needs. The low half of s is below R too. Adding the high half
//            gives the result, which fits.
// Result     The parts are a0 b0 - a1 b1 + Kp(a1 + b0) and a0 b1 + a1 b0 + Kp a1. Each is below
//            3(Kp)^2 <= pR, and so reduces to below 2p. For a tight prime, `output` takes it below p.
#pragma once

#include "../../../core/config.hpp"
#include "../../../core/limbs.hpp"
#include "../../modulus.hpp"
#include "../frame.hpp"
#include "../syntax.hpp"
#include "table.hpp"

namespace sidh::detail {

template <class Prime>
struct InterleavedComplexProduct;

#if SIDH_DETAIL_X86_64

template <class Prime>
struct InterleavedComplexProduct {
  // NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through `out`
  [[gnu::noinline]] static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    using M = Modulus<Prime>;
    const Limb* constants = InterleavedTable<Prime>::data();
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
          sidh_fetch .Lsidh_B
          sidh_reduced_product sidh_shared_row, \part(\b)
          sidh_plus .Lsidh_SHARED+.Lsidh_SIZE(%%rsp)
          sidh_output \part
        .endr
      .endm
    )"
#include "kernel.inc"
    );
  }
};

#endif

}  // namespace sidh::detail
