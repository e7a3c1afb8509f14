// The public generators of each party's torsion.
#pragma once

#include <cstddef>

#include "group.hpp"
#include "progress.hpp"
#include "shape.hpp"

namespace sidh::codegen {

/// The rule that gives SIKE's generators, extended to every curve and degree.
///
/// For the degree 2, Q lies above (0, 0) and P does not, so no kernel P + [k]Q contains that point.
/// For an odd degree, P and Q have real abscissas where that is possible, and then so have tables.
BigBasis standard_basis(const Group& group, const Torsion& torsion, const Progress& progress);

/// On y^2 = x^3 + x, a point over Fp and its image under (x, y) -> (-x, iy) (Costello-Longa-Naehrig
/// 2016, section 4). For the degree 2 they share (0, 0), and so are not quite a basis.
BigBasis distortion_basis(const Group& group, const Torsion& torsion);

/// [cofactor]R for the first candidate R that gives a point of the torsion's order whose multiple
/// of prime order is accepted.
BigPoint first_generator(const Group& group, const Torsion& torsion, const Integer& cofactor,
                         Candidates candidates, const std::function<bool(const Point<RuntimeFp2>&)>& accept);

/// The least k for which P and Q generate different groups of order degree^k. It is 1 for a basis
/// and is never reported above 2. Refuses values that are not x(P), x(Q) and x(P - Q) for two
/// points of the group with the torsion's order, and points that have more in common.
std::size_t independence_exponent(const Group& group, const Torsion& torsion, const BigBasis& basis);

}  // namespace sidh::codegen
