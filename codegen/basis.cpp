#include "basis.hpp"

#include <sidh/curve/torsion.hpp>

#include "refusal.hpp"

namespace sidh::codegen {
namespace {

bool any_point(const Point<RuntimeFp2>& /*bottom*/) { return true; }

bool is_origin(const Point<RuntimeFp2>& point) { return point.x.is_zero().reveal(); }

}  // namespace

BigPoint first_generator(const Group& group, const Torsion& torsion, const Integer& cofactor,
                         Candidates candidates, const std::function<bool(const Point<RuntimeFp2>&)>& accept) {
  const auto found = group.find(candidates, [&](const RuntimeFp2& x) {
    const auto bottom = group.bottom(x, torsion, cofactor);
    return bottom && accept(*bottom);
  });
  if (!found)
    refuse("The search found no basis of order ", torsion.degree, "^", torsion.exponent, " on this curve.");
  return group.times(cofactor, *found);
}

BigBasis standard_basis(const Group& group, const Torsion& torsion, const Progress& progress) {
  int trials = 0;
  const auto first = [&](Candidates candidates, const std::function<bool(const Point<RuntimeFp2>&)>& accept) {
    const Integer exponent =
        candidates == Candidates::off_the_axis ? group.exponent() : group.real_exponent();
    return first_generator(group, torsion, exponent / torsion.order(), candidates,
                           [&](const Point<RuntimeFp2>& bottom) {
                             progress("finding a basis on " + std::to_string(torsion.degree) + ": point " +
                                      std::to_string(++trials));
                             return accept(bottom);
                           });
  };

  if (torsion.degree == 2) {
    const BigPoint p = first(Candidates::off_the_axis, std::not_fn(is_origin));
    return group.abscissas(p, first(Candidates::off_the_axis, is_origin));
  }
  if (is_real(group.a()) && group.exponent() > FieldScope::prime()) {
    const BigPoint p = first(Candidates::real, any_point);
    return group.abscissas(p, first(Candidates::twisted, any_point));
  }
  const BigPoint p = first(Candidates::off_the_axis, any_point);
  const Point<RuntimeFp2> below_p = group.times(torsion.order() / torsion.degree, p.x);
  const auto is_independent = [&](const Point<RuntimeFp2>& bottom) {
    return !detail::same_subgroup(group.kummer(), below_p, bottom, torsion.degree).reveal();
  };
  return group.abscissas(p, first(Candidates::off_the_axis, is_independent));
}

BigBasis distortion_basis(const Group& group, const Torsion& torsion) {
  const BigPoint p =
      first_generator(group, torsion, group.exponent() / torsion.order(), Candidates::real, any_point);
  return group.abscissas(p, {-p.x, RuntimeFp2::i() * p.y});
}

std::size_t independence_exponent(const Group& group, const Torsion& torsion, const BigBasis& basis) {
  const std::string name =
      "the basis of order " + std::to_string(torsion.degree) + "^" + std::to_string(torsion.exponent);
  const auto below_p = group.bottom(basis.p, torsion);
  const auto below_q = group.bottom(basis.q, torsion);
  if (!below_p || !below_q)
    refuse("In ", name, ", ", below_p ? "Q" : "P", " has another order on this curve.");
  const auto curve = BigCurve::from_basis(basis);
  if (!curve || *curve != group.kummer()) refuse("In ", name, ", the third value is not x(P - Q).");
  if (!detail::same_subgroup(*curve, *below_p, *below_q, torsion.degree).reveal()) return 1;
  const Integer quarter = torsion.order() / 4;
  if (torsion.degree == 2 && group.times(quarter, basis.p) != group.times(quarter, basis.q)) return 2;
  refuse("In ", name, ", P and Q are not independent.");
}

}  // namespace sidh::codegen
