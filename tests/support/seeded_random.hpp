// Randomness that repeats, so that a failure does.
#pragma once

#include <cstdint>
#include <span>

namespace sidh::test {

/// A RandomSource for tests only: SplitMix64 (Steele, Lea and Flood 2014).
class SeededRandom {
 public:
  explicit SeededRandom(std::uint64_t seed = 0) : state_{seed} {}

  std::uint64_t word() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  void operator()(std::span<std::uint8_t> out) {
    for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(word());
  }

 private:
  std::uint64_t state_;
};

}  // namespace sidh::test
