// The square in Fp2 with i^2 = -1: out = a^2/R, reduced, from (a0 + a1)(a0 - a1 + Kp) and (a1 + a1)a0.
//
// Operand    Each part is below Kp, where K is Modulus::operand_limit and 3K^2 p <= R.
// Aliasing   `out` does not overlap a, since one part is written before a is read for the other.
// Carries    Each factor is below 2Kp, so it fits in the limbs. The rows are of such an x, and x + p is below
//            (2K + 1)p <= R, as reduction.inc needs.
// Result     The parts are a0^2 - a1^2 + Kp(a0 + a1) and 2 a0 a1. Each is below 3(Kp)^2 <= pR, and so reduces
//            to below 2p. For a tight prime, `output` takes it below p.
#pragma once

#include "../../../core/config.hpp"
#include "../../../core/limbs.hpp"
#include "../../modulus.hpp"
#include "../frame.hpp"
#include "../syntax.hpp"
#include "table.hpp"

namespace sidh::detail {

template <class Prime>
struct InterleavedComplexSquare;

#if SIDH_DETAIL_X86_64

template <class Prime>
struct InterleavedComplexSquare {
  // NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through `out`
  [[gnu::noinline]] static void square_complex(Limb* out, const Limb* a) {
    const Limb* b = a;
    using M = Modulus<Prime>;
    const Limb* constants = InterleavedTable<Prime>::data();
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
#include "kernel.inc"
    );
  }
};

#endif

}  // namespace sidh::detail
