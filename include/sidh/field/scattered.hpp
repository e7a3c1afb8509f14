// Candidates for a search that must give the same answer every time.
//
// Small elements do not behave like random ones. If p = -1 modulo 8 and modulo every small odd prime,
// as is the custom in isogenies, then each small prime is a square modulo p, by quadratic reciprocity.
// So is the norm of each small a + bi, and so all of those are squares in Fp2.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "../core/limbs.hpp"
#include "../core/shake256.hpp"

namespace sidh::detail {

/// Element `index` of a fixed sequence in Fp or Fp2 that does behave like a random one.
template <class F>
F scattered_element(std::uint32_t index) {
  std::uint64_t draws = 0;
  return F::random([&](std::span<std::uint8_t> out) {
    std::array<std::uint8_t, 8> seed{};
    limbs_to_bytes(seed, Limbs<1>{draws++ << 32 | index});
    shake256(out, {seed});
  });
}

}  // namespace sidh::detail
