// Integers on which arithmetic is likely to go wrong.
#pragma once

#include <array>
#include <cstdint>

#include "codegen/integer.hpp"
#include "seeded_random.hpp"

namespace sidh::test {

/// Long runs of ones and zeros, where carries and estimates of a quotient go wrong.
inline codegen::Integer awkward_integer(SeededRandom& random, std::uint64_t most_runs = 8) {
  codegen::Integer value;
  for (std::uint64_t runs = random.word() % most_runs; runs > 0; --runs) {
    const auto bits = static_cast<unsigned>(1 + random.word() % 64);
    const std::array<std::uint64_t, 3> choices{0, ~std::uint64_t{0}, random.word()};
    value = (value << bits) + (choices[random.word() % 3] >> (64 - bits));
  }
  return value;
}

}  // namespace sidh::test
