// Primes of any size that need no generated header.
#pragma once

#include <cstddef>
#include <sidh/core/limbs.hpp>

namespace sidh::test {

/// 2^Bits - Offset. Its R mod p is Offset 2^spare, whose square must be below p too.
template <std::size_t Bits, detail::Limb Offset, int Nonresidue = -1>
struct PseudoMersenne {
  static constexpr std::size_t limbs = detail::divide_rounding_up(Bits, 64);
  static constexpr std::size_t spare = 64 * limbs - Bits;
  using Value = detail::Limbs<limbs>;

  static constexpr unsigned format = 1;
  static constexpr int nonresidue = Nonresidue;
  static constexpr Value modulus = [] {
    Value power{};  // zero stands for R
    if constexpr (spare > 0) power.back() = detail::Limb{1} << (64 - spare);
    return detail::subtract(power, Value{Offset});
  }();
  static constexpr Value radix = detail::scale(Value{Offset}, detail::Limb{1} << spare);
  static constexpr Value radix_squared = detail::slice<limbs>(detail::multiply(radix, radix));
};

}  // namespace sidh::test
