#pragma once

#include <cstddef>
#include <iosfwd>

#include <sidh/sidh.hpp>

namespace sidh::bench {

/// What one more bit of the scalar adds to a ladder in the counting field G.
template <class G, class Ladder>
OperationCounts cost_of_a_bit(Ladder ladder) {
  const auto cost = [&](std::size_t bits) {
    return G::cost_of([&] { return ladder(Scalar{0}.truncated(bits)); });
  };
  return cost(2) - cost(1);
}

/// Markdown tables of the field operations in each formula and in each phase of each set.
void print_operation_counts(std::ostream& out);

}  // namespace sidh::bench
