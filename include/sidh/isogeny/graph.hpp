// The whole graph of supersingular isogenies, for a small prime.
#pragma once

#include <deque>
#include <unordered_set>
#include <vector>

#include "../curve/supersingular_curve.hpp"
#include "neighbours.hpp"

namespace sidh::detail {

/// Calls visit(j, neighbours) for each supersingular j-invariant, with those of its ell + 1 quotients. The
/// graph is connected, so a search from one curve finds all of it. The errors are those of
/// neighbours_vartime().
template <QuadraticField F, class Visit>
Result<void> explore_graph_vartime(unsigned ell, Visit visit) {
  std::deque<Curve<F>> queue{supersingular_curve<F>().kummer()};
  std::unordered_set<F> found{queue.front().j_invariant()};
  for (; !queue.empty(); queue.pop_front()) {
    const auto codomains = neighbours_vartime(queue.front(), ell);
    if (!codomains) return codomains.error();
    std::vector<F> neighbours;
    for (const Curve<F>& codomain : *codomains) {
      if (found.insert(neighbours.emplace_back(codomain.j_invariant())).second) queue.push_back(codomain);
    }
    visit(queue.front().j_invariant(), neighbours);
  }
  return {};
}

}  // namespace sidh::detail
