// P + [k]Q for a fixed Q, from a table of its doublings (Faz-Hernandez et al. 2018, section 3.2).
//
// The ladder runs in the field G of x(Q), which is Fp where the parameters allow. It computes
// R = S + [k]Q for an anchor S that also has its abscissa in G, and one addition in Fp2 then
// trades S for P.
#pragma once

#include <cstddef>

#include "ladder.hpp"
#include "point.hpp"

namespace sidh::detail {

/// A point's table entry, (x + 1)/(x - 1). It is undefined for x = 1, of order 4.
template <Field G>
Fraction<G> ladder_table_fraction(const Point<G>& p) {
  return {p.x + p.z, p.x - p.z};
}

template <Field G>
G ladder_table_entry(const G& x) {
  return ladder_table_fraction(Point<G>{x}).value();
}

/// R = S + [k mod 2^bits]Q and R - [2^bits]Q, in 3M + 2S a bit (algorithm 3), from x(S) and
/// x(S - Q). entry(i) is the table entry of [2^i]Q. No S + [m]Q may be the identity or (0, 0).
template <Field G, class Entry, class Bits>
Neighbours<G> table_ladder(const G& anchor, const G& anchor_behind, Entry entry, const Bits& k,
                           std::size_t bits) {
  Point<G> total{anchor};
  Point<G> behind{anchor_behind};
  Choice swapped;
  for (std::size_t i = 0; i < bits; ++i) {
    swap_if(swapped ^ k.bit(i), total, behind);
    swapped = k.bit(i);
    const Hadamard hadamard{behind};
    const auto squares = hadamard_squares<G>(entry(i) * hadamard.difference, hadamard.sum);
    behind = {total.z * squares.sum, total.x * squares.difference};
  }
  swap_if(swapped, total, behind);
  return {total, behind};
}

}  // namespace sidh::detail
