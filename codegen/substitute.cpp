#include "substitute.hpp"

#include <sidh/pairing/miller.hpp>
#include <stdexcept>

#include "basis.hpp"

namespace sidh::codegen {
namespace {

BigFp2 raised(const BigFp2& base, const Integer& exponent) {
  return detail::public_power_of(base, to_words(exponent));
}

/// The reduced Tate pairing of order 2^e, which on this torsion is a power of Weil's.
BigFp2 pairing(const Group& group, std::size_t e, const BigPoint& first, const BigPoint& second) {
  const auto value = detail::miller_function_vartime(group, first, second, to_words(power(2, e)));
  if (!value) return BigFp2::one();
  return raised(value->conjugate() * value->inverse(), group.exponent() >> e);
}

/// For a base of order 2^e and norm one: the low half of the bits, and then the high half.
Integer logarithm(const BigFp2& base, const BigFp2& value, std::size_t e) {
  if (e == 1) return value == base ? 1 : 0;
  const std::size_t half = e / 2;
  const Integer low = logarithm(raised(base, power(2, e - half)), raised(value, power(2, e - half)), half);
  const BigFp2 rest = value * raised(base.conjugate(), low);
  return low + (logarithm(raised(base, power(2, half)), rest, e - half) << half);
}

/// A point of that torsion's order with a real abscissa, above the given point of order 2.
std::optional<BigPoint> real_point_above(const Group& group, const Torsion& torsion,
                                         const Point<BigFp2>& bottom) {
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
  if (!group.a().is_real() || group.exponent() < ModulusScope::current().prime()) return std::nullopt;
  const Torsion over_fp{2, valuation(group.real_exponent(), 2)};
  const auto real = real_point_above(group, over_fp, group.times(power(2, e - 1), q.x));
  if (!real) return std::nullopt;

  // The points over Fp may reach only half the order. Then U has half their coordinates.
  const Integer shortfall = power(2, e - over_fp.exponent);
  const BigFp2 base = pairing(group, e, p, q);
  const Integer m = logarithm(base, pairing(group, e, q, *real).conjugate(), e) / shortfall;
  const Integer n = logarithm(base, pairing(group, e, p, *real), e) / shortfall;
  const BigPoint u = *group.add(group.multiply(p, to_words(m)), group.multiply(q, to_words(n))).normalized();
  if (group.times(shortfall, u) != *real) throw std::logic_error{"A point disagrees with its coordinates."};
  return Substitute{m, n, u};
}

}  // namespace sidh::codegen
