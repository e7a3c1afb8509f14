// The primes that the products in this folder cover, and the constants that they read.
#pragma once

#include "../../../core/limbs.hpp"
#include "../../modulus.hpp"

namespace sidh::detail {

/// There are twelve registers for the sum, and none for a carry out of them.
constexpr bool fits_in_registers(const Shape& shape) { return shape.limbs <= 12 && shape.has_spare_bit(); }

/// 0, -1/p modulo 2^64, what the reduction multiplies by, p, and Kp. frame.inc names their places.
template <class Prime>
class InterleavedTable {
  using M = Modulus<Prime>;
  static_assert(fits_in_registers(M::shape), "These products do not cover this prime.");

  static constexpr auto entries(const PrimeValue<M::limbs>& prime) {
    const auto reducer = M::zero_limbs > 0 ? prime.p_plus_one : prime.p;
    return concatenate(concatenate(Limbs<2>{0, prime.negated_inverse}, reducer),
                       concatenate(prime.p, scale(prime.p, M::operand_limit)));
  }

 public:
  [[gnu::always_inline]] static const Limb* data() { return M::template derived<entries>().data(); }
};

}  // namespace sidh::detail
