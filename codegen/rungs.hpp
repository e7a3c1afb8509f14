// Which multiples of the kernel key generation should take from tables.
// <sidh/protocol/rungs.hpp> explains them.
#pragma once

#include <cstddef>
#include <sidh/isogeny/strategy.hpp>
#include <vector>

#include "shape.hpp"

namespace sidh::codegen {

struct Ladder {
  std::size_t table_degree;  // of the table's field over Fp
  bool on_twice_q;           // as with a Substitute

  /// The bits of the secret that it reads for a rung of order degree^height. For the degree 2 that
  /// leaves two, because the points of order 4 and 2 have no table entry.
  [[nodiscard]] std::size_t bits(unsigned degree, std::size_t height) const;
};

/// The heights of the cheapest rungs, falling from the torsion's exponent.
std::vector<std::size_t> rung_heights(const Torsion& torsion, const Strategy& strategy, const Ladder& ladder);

}  // namespace sidh::codegen
