// The search for primes of the form lA^eA * lB^eB * f ± 1.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "progress.hpp"

namespace sidh::codegen {

struct SearchRequest {
  std::size_t bits = 0;   // the most that a prime may have
  std::size_t slack = 8;  // how many fewer it may have
  std::array<unsigned, 2> degrees{2, 3};
  unsigned max_cofactor = 1;
  std::size_t count = 10;
};

struct FoundPrime {
  std::string expression;
  std::size_t bits;
  std::size_t alice_bits;  // of lA^eA - 1
  std::size_t bob_bits;

  [[nodiscard]] std::size_t imbalance() const {
    return alice_bits > bob_bits ? alice_bits - bob_bits : bob_bits - alice_bits;
  }

  /// The unused bits of the top limb, which lazy reduction and the assembly need.
  [[nodiscard]] std::size_t spare_bits() const { return (64 - bits % 64) % 64; }
};

/// The best `count` primes with both exponents at least 2: the most balanced first, and among
/// equals those with the most spare bits.
std::vector<FoundPrime> search(const SearchRequest& request, const Progress& progress = ignore_progress);

}  // namespace sidh::codegen
