// The twist of the starting curve on which the torsion lies, and the search for points on it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <sidh/curve/full_point.hpp>

#include "field.hpp"
#include "shape.hpp"
#include "starting_curve.hpp"

namespace sidh::codegen {

using BigPoint = FullPoint<RuntimeFp2>;
using BigBasis = Basis<RuntimeFp2>;

/// Where a search looks for abscissas. After 1024 of these it takes pseudo-random ones of the same kind.
enum class Candidates : std::uint8_t {
  real,          // 0, 1, 2, ... with y in Fp
  twisted,       // the same with y outside Fp: the points of the twist over Fp
  off_the_axis,  // i, 1 + i, ..., 63 + i, 2i, 1 + 2i, ...
};

/// A group isomorphic to (Z/n)^2, for n = p + 1 or p - 1.
class Group : public FullCurve<RuntimeFp2> {
 public:
  /// `curve` must be supersingular.
  Group(const BigCurve& curve, const Shape& shape)
      : Group{curve, shape.group_exponent(FieldScope::prime())} {}

  /// n.
  [[nodiscard]] const Integer& exponent() const { return exponent_; }

  /// The exponent of the points with real abscissas, on either twist over Fp. It needs a real A
  /// and n = p + 1.
  [[nodiscard]] Integer real_exponent() const;

  /// [k]P with z = 1. It must not be the identity.
  [[nodiscard]] BigPoint times(const Integer& k, const BigPoint& p) const;

  /// x([k]P), from x(P).
  [[nodiscard]] Point<RuntimeFp2> times(const Integer& k, const RuntimeFp2& x) const;

  /// The multiple of prime order of the point with abscissa x, if [cofactor] takes that point to
  /// one of exactly the torsion's order.
  [[nodiscard]] std::optional<Point<RuntimeFp2>> bottom(const RuntimeFp2& x, const Torsion& torsion,
                                                        const Integer& cofactor = 1) const;

  /// The first point, with its even ordinate, whose abscissa is accepted, if one comes in time.
  [[nodiscard]] std::optional<BigPoint> find(Candidates candidates,
                                             const std::function<bool(const RuntimeFp2&)>& accept) const;

  /// x(P), x(Q) and x(P - Q).
  [[nodiscard]] BigBasis abscissas(const BigPoint& p, const BigPoint& q) const;

 private:
  Group(const BigCurve& curve, const Integer& exponent);

  Integer exponent_;
};

}  // namespace sidh::codegen
