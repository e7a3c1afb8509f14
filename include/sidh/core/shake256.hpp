// SHAKE256 (FIPS 202).
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "secret.hpp"

namespace sidh::detail {

using KeccakState = std::array<std::uint64_t, 25>;  // lane (x, y) is at x + 5y

/// The constants of step iota, from their shift register (FIPS 202, algorithms 5 and 6).
inline constexpr auto keccak_round_constants = [] {
  std::array<std::uint64_t, 24> constants{};
  unsigned shift_register = 1;
  for (auto& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= std::uint64_t{shift_register & 1} << ((1U << j) - 1);
      shift_register = (shift_register << 1) ^ ((shift_register >> 7) * 0x171);
    }
  }
  return constants;
}();

/// The rotations of step rho (FIPS 202, algorithm 2).
inline constexpr auto keccak_rotations = [] {
  std::array<int, 25> rotations{};
  std::size_t x = 1;
  std::size_t y = 0;
  for (int t = 0; t < 24; ++t) {
    rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    const std::size_t next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
  }
  return rotations;
}();

inline void keccak_permute(KeccakState& state) {
  for (const std::uint64_t round_constant : keccak_round_constants) {
    std::array<std::uint64_t, 5> parity{};
    for (std::size_t x = 0; x < 5; ++x) {
      parity[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
    }
    KeccakState moved{};  // after theta, rho and pi
    for (std::size_t x = 0; x < 5; ++x) {
      const std::uint64_t theta = parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
      for (std::size_t y = 0; y < 5; ++y) {
        moved[y + 5 * ((2 * x + 3 * y) % 5)] =
            std::rotl(state[x + 5 * y] ^ theta, keccak_rotations[x + 5 * y]);
      }
    }
    for (std::size_t row = 0; row < 25; row += 5) {
      for (std::size_t x = 0; x < 5; ++x) {
        state[row + x] = moved[row + x] ^ (~moved[row + (x + 1) % 5] & moved[row + (x + 2) % 5]);
      }
    }
    state[0] ^= round_constant;
  }
}

/// Fills `out` with SHAKE256 of the concatenated parts.
inline void shake256(std::span<std::uint8_t> out,
                     std::initializer_list<std::span<const std::uint8_t>> parts) {
  constexpr std::size_t rate = 136;
  KeccakState state{};
  const auto mix = [&](std::size_t position, std::uint64_t byte) {
    state[position / 8] ^= byte << (8 * (position % 8));
  };

  std::size_t position = 0;
  for (const auto part : parts) {
    for (const std::uint8_t byte : part) {
      mix(position, byte);
      if (++position == rate) {
        keccak_permute(state);
        position = 0;
      }
    }
  }
  mix(position, 0x1F);
  mix(rate - 1, 0x80);

  for (std::size_t i = 0; i < out.size(); ++i) {
    position = i % rate;
    if (position == 0) keccak_permute(state);
    out[i] = static_cast<std::uint8_t>(state[position / 8] >> (8 * (position % 8)));
  }
  wipe(state.data(), sizeof state);
}

}  // namespace sidh::detail

namespace sidh {

/// Public, since a shared j-invariant must be hashed before it is used as a key.
using detail::shake256;

}  // namespace sidh
