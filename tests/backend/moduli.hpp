// Odd moduli of every size and shape. No kernel needs its modulus to be prime.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <sidh/core/limbs.hpp>

namespace sidh::test {

/// The kinds of modulus that kernels tell apart. Each lies just below R/divisor. Operands
/// below Kp need a divisor of 3K^2.
inline constexpr std::array<detail::Limb, 8> divisors_of_r{
    1,                      // no spare bit
    2,                      // one, and no room for the kernels for Fp2
    3,                      // one, and the least room for them
    4,                      // two
    12,                     // three, and the least room to leave results below 2p
    27,                     // the least room for operands below 3p
    3072,                   // and below 32p
    detail::Limb{1} << 61,  // a top limb that is all but empty
};

/// A limb that looks random.
constexpr detail::Limb scrambled(detail::Limb seed) {
  for (int round = 0; round < 3; ++round) seed = (seed ^ (seed >> 29) ^ 1) * 0xD6E8FEB86659FD93;
  return seed;
}

/// Modulus number Kind of that size. The other traits rotate with the size, at different rates, so that
/// each size has every pattern of zero limbs, both in a tight modulus and in one with room.
/// p + 1 has at least LeastZeros zero limbs, if the size allows.
template <std::size_t Size, std::size_t Kind, std::size_t LeastZeros = 0>
struct TestModulus {
  static constexpr unsigned format = 1;
  static constexpr int nonresidue = Kind == (Size + Size / 8) % 8 ? std::array{-1, -3, -1, 5}[Size % 4] : -1;

  static constexpr detail::Limbs<Size> modulus = [] {
    constexpr detail::Limb ones = ~detail::Limb{0};
    constexpr std::array<std::size_t, 4> zero_limbs{0, 1, Size / 2, Size - 1};
    constexpr std::size_t zeros = std::min(std::max(zero_limbs[(Kind + Size) % 4], LeastZeros), Size - 1);
    constexpr bool looks_random = (Kind + Size / 4) % 2 == 1;

    detail::Limbs<Size> p{};
    for (std::size_t i = 0; i < Size; ++i) {
      p[i] = looks_random && i >= zeros ? scrambled(1000 * Size + 100 * Kind + i) : ones;
    }
    const detail::Limb top = ones / divisors_of_r[Kind] - 2;
    p.back() = looks_random ? top - p.back() % (top / 4) : top;
    p[zeros] &= ~detail::Limb{2};  // the carry of p + 1 stops here
    p[0] |= 1;
    return p;
  }();
};

}  // namespace sidh::test
