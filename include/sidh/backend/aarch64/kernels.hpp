// The kernels for AArch64, put together from their parts. registers.hpp has the rules for the assembly.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../../core/limbs.hpp"
#include "../bands.hpp"
#include "../modulus.hpp"
#include "passes.hpp"
#include "registers.hpp"
#include "sums.hpp"
#include "unrolled.hpp"

namespace sidh::detail {

constexpr bool aarch64_supports(const Shape& shape) { return shape.limbs >= 2; }

template <class Prime>
class Aarch64Kernels : public Aarch64Sums<Prime>,
                       public BandKernels<Prime, Aarch64Passes, Aarch64Kernels<Prime>> {
  using M = Modulus<Prime>;
  using Bands = BandKernels<Prime, Aarch64Passes, Aarch64Kernels>;
  using Products = std::conditional_t<M::limbs <= aarch64_register_limbs, UnrolledProducts<Prime>, Bands>;
  static_assert(aarch64_supports(M::shape), "The AArch64 assembly does not cover this prime.");

  /// Below this size, a squaring's extra pass costs more than the products that it saves.
  static constexpr std::size_t least_limbs_to_square = 4;

 public:
  static void multiply(Limb* out, const Limb* a, const Limb* b) { Products::multiply(out, a, b); }

  static void square(Limb* out, const Limb* a) {
    if constexpr (M::limbs >= least_limbs_to_square) {
      Products::square(out, a);
    } else {
      multiply(out, a, a);
    }
  }

  static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    Products::multiply_complex(out, a, b);
  }
};

}  // namespace sidh::detail
