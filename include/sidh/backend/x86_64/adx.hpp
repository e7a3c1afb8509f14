// The kernels for x86-64 with BMI2 and ADX, put together from their three parts.
//
// Rules for the assembly in this folder, apart from the few lines of inline_sums.hpp:
// - It is in AT&T syntax, also under -masm=intel, and has no immediates, because clang drops their dollar
//   signs there, and no label 0 or 1, because it reads 1b as a binary number.
// - It names fixed registers, because compilers run out of free ones at -O0.
// - It has no unwind directives, sections or named labels, which differ between ELF and Mach-O. The
//   compiler saves every register and describes the frame. See keep_frame_pointer().
// - Its macros and symbols share a file with the user's, so each has the prefix sidh_. Comments leave it out.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../bands.hpp"
#include "../modulus.hpp"
#include "interleaved.hpp"
#include "passes.hpp"
#include "sums.hpp"

namespace sidh::detail {

constexpr bool adx_supports(const Shape& shape) { return shape.limbs >= 2; }

template <class Prime>
class AdxKernels : public AdxSums<Prime>, public BandKernels<Prime, AdxPasses, AdxKernels<Prime>> {
  using M = Modulus<Prime>;
  using Bands = BandKernels<Prime, AdxPasses, AdxKernels>;
  using Products = std::conditional_t<fits_in_registers(M::shape), InterleavedProducts<Prime>, Bands>;
  static_assert(adx_supports(M::shape), "The x86-64 assembly does not cover this prime.");

  /// Below this size, a squaring's extra passes cost more than the products that it saves.
  static constexpr std::size_t least_limbs_to_square = 9;

 public:
  static void multiply(Limb* out, const Limb* a, const Limb* b) { Products::multiply(out, a, b); }

  static void square(Limb* out, const Limb* a) {
    if constexpr (M::limbs >= least_limbs_to_square) {
      Bands::square(out, a);
    } else {
      multiply(out, a, a);
    }
  }

  // As addresses, so that a table of functions needs no jump to reach them.
  static constexpr void (*multiply_complex)(Limb* out, const Limb* a,
                                            const Limb* b) = Products::multiply_complex;
  static constexpr void (*square_complex)(Limb* out, const Limb* a) = Products::square_complex;
};

}  // namespace sidh::detail
