// Primes of any size that need no generated header.
#pragma once

#include <bit>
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

/// Cofactor 2^Twos - 1, whose top limb must have a spare bit.
template <detail::Limb Cofactor, std::size_t Twos>
struct TwoAdic {
  static constexpr std::size_t limbs = detail::divide_rounding_up(Twos + std::bit_width(Cofactor), 64);
  using Value = detail::Limbs<limbs>;

  static constexpr unsigned format = 1;
  static constexpr int nonresidue = -1;
  static constexpr Value modulus = [] {
    Value p_plus_one{};
    detail::deposit_bits(p_plus_one, Twos, Cofactor);
    return detail::subtract(p_plus_one, Value{1});
  }();
  static constexpr auto times_radix = [](Value x) {
    for (std::size_t bit = 0; bit < 64 * limbs; ++bit)
      x = detail::subtract_if_possible(detail::add(x, x), modulus);
    return x;
  };
  static constexpr Value radix = times_radix(Value{1});
  static constexpr Value radix_squared = times_radix(radix);
};

}  // namespace sidh::test
