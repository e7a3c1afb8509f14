// On the degree 2, a point that can stand in for Q, and whose ladder runs in Fp at less than half
// the cost.
//
// If U lies above the same point of order 2 as Q, the groups of P + [k]U are those of P + [k]Q in
// another order, and an isogeny depends only on the group.
#pragma once

#include <cstddef>
#include <optional>

#include "group.hpp"

namespace sidh::codegen {

/// U = [m]P + [n]Q, with m even, n odd and x([2]U) in Fp.
struct Substitute {
  Integer m;
  Integer n;
  BigPoint point;
};

/// For a basis of order 2^e. There is one if A is real, the torsion lies in p + 1, and the curve or
/// its twist has a point of the greatest order over Fp above the same point as Q. On SIKE's curve
/// that point is (0, 0).
std::optional<Substitute> find_substitute(const Group& group, std::size_t e, const BigPoint& p,
                                          const BigPoint& q);

}  // namespace sidh::codegen
