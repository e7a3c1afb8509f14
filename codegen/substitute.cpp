#include "substitute.hpp"

#include <sidh/pairing/decomposition.hpp>
#include <stdexcept>

#include "basis.hpp"

namespace sidh::codegen {
namespace {

/// A point of that torsion's order with a real abscissa, above the given point of order 2.
std::optional<BigPoint> real_point_above(const Group& group, const Torsion& torsion,
                                         const Point<RuntimeFp2>& bottom) {
  for (const Candidates candidates : {Candidates::real, Candidates::twisted}) {
    BigPoint point = first_generator(group, torsion, group.real_exponent() / torsion.order(), candidates,
                                     [](const auto& /*bottom*/) { return true; });
    if (group.bottom(point.x, torsion) == bottom) return point;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Substitute> find_substitute(const Group& group, std::size_t e, const BigPoint& p,
                                          const BigPoint& q) {
  if (!is_real(group.a()) || group.exponent() < FieldScope::prime()) return std::nullopt;
  const Torsion over_fp{2, valuation(group.real_exponent(), 2)};
  const auto real = real_point_above(group, over_fp, group.times(power(2, e - 1), q.x));
  if (!real) return std::nullopt;

  // The points over Fp may reach only half the order. Then U has half their coordinates.
  const Integer shortfall = power(2, e - over_fp.exponent);
  const auto coordinates = decompose_vartime(group, p, q, *real, Factored{{2, e}}).value();
  const Integer m = to_integer(coordinates.m) / shortfall;
  const Integer n = to_integer(coordinates.n) / shortfall;
  const BigPoint u = *group.add(group.multiply(p, to_words(m)), group.multiply(q, to_words(n))).normalized();
  if (group.times(shortfall, u) != *real) throw std::logic_error{"A point disagrees with its coordinates."};
  return Substitute{m, n, u};
}

}  // namespace sidh::codegen
