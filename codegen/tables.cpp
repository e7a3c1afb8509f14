#include "tables.hpp"

#include <sidh/curve/table_ladder.hpp>
#include <stdexcept>

#include "rungs.hpp"

namespace sidh::codegen {
namespace {

/// Whether the group has a point S with [2 order]S ≠ O, over Fp if `real`.
bool has_anchor(const Group& group, const Torsion& torsion, bool real) {
  return 2 * torsion.order() % (real ? group.real_exponent() : group.exponent()) != 0;
}

/// Such a point, which keeps the ladder and the last addition clear of their exceptions. For a real
/// table it shares Q's group over Fp, so that all of S + <Q> is real too.
std::optional<BigPoint> find_anchor(const Group& group, const Torsion& torsion, const BigPoint& q,
                                    bool real) {
  Candidates candidates = Candidates::off_the_axis;
  if (real) candidates = is_real(q.y) ? Candidates::real : Candidates::twisted;
  const Integer twice_order = 2 * torsion.order();
  if (!has_anchor(group, torsion, real)) return std::nullopt;
  return group.find(candidates,
                    [&](const RuntimeFp2& x) { return !group.times(twice_order, x).is_identity().reveal(); });
}

void append_entries(std::vector<RuntimeFp2>& entries, const BigCurve& curve, Point<RuntimeFp2> point,
                    std::size_t count) {
  for (; count > 0; --count, point = curve.doubled(point)) {
    entries.push_back(detail::ladder_table_entry(*point.abscissa()));
  }
}

/// Whether the rung gives P' + [k]Q', computed the way the library does it.
bool reproduces(const Group& group, const Tables& tables, const Rung& rung, const BigBasis& basis,
                const Integer& k) {
  const Integer multiple = tables.substitute ? k / 2 : k;
  const Integer left = (multiple >> rung.bits) + (tables.substitute ? k % 2 * 4 : 0);
  const auto words = to_words(multiple);
  const auto entry = [&](std::size_t i) { return tables.entries.at(rung.first_entry + i); };
  const auto ladder_end =
      detail::table_ladder(tables.anchor, rung.anchor_behind, entry, Scalar{words}, rung.bits);
  const Rung::Correction& correction = rung.corrections.at(static_cast<std::size_t>(left));
  return detail::add_by_ordinate_ratio(group.a(), ladder_end, rung.top, correction.abscissa,
                                       detail::Fraction<RuntimeFp2>{correction.ordinate_ratio}) ==
         three_point_ladder(group.kummer(), basis, to_words(k));
}

/// Those for P' - S, and on the degree 2 for each of the multiples of T that the ladder leaves.
void append_corrections(Rung& rung, const Group& group, unsigned ell, BigPoint correction,
                        const BigPoint& top) {
  for (int tail = 0; tail < (ell == 2 ? 4 : 1); ++tail, correction = group.add(correction, top)) {
    const BigPoint affine = *correction.normalized();
    rung.corrections.push_back({affine.x, affine.y * top.y.inverse()});
  }
}

}  // namespace

Tables make_tables(const Group& group, const Torsion& torsion, const BigBasis& basis,
                   const Strategy& strategy, const Progress& progress) {
  if (torsion.order() < power(2, 32)) return {};
  const unsigned ell = torsion.degree;
  BigPoint p = *group.lift(basis.p);
  BigPoint q = *group.partner(p, basis).normalized();
  const bool q_is_real = is_real(group.a()) && is_real(basis.q);
  std::optional<Substitute> substitute;
  if (ell == 2 && !q_is_real && has_anchor(group, torsion, true)) {
    progress("looking for a table in Fp on 2");
    substitute = find_substitute(group, torsion.exponent, p, q);
  }
  if (substitute) q = substitute->point;
  const Ladder ladder{q_is_real || substitute ? 1U : 2U, substitute.has_value()};
  const auto step_of = [&](const BigPoint& point) { return substitute ? group.times(2, point) : point; };
  const auto anchor = find_anchor(group, torsion, step_of(q), ladder.table_degree == 1);
  if (!anchor) return {};

  Tables tables{ladder.table_degree, substitute, anchor->x, {}, {}};
  Engine engine{torsion.exponent};
  std::size_t previous_height = torsion.exponent;
  for (const std::size_t height : rung_heights(torsion, strategy, ladder)) {
    progress("making the tables on " + std::to_string(ell) + ": height " + std::to_string(height));
    const Integer descent = power(ell, std::exchange(previous_height, height) - height);
    p = group.times(descent, p);
    q = group.times(descent, q);

    const BigPoint step = step_of(q);
    const std::size_t bits = ladder.bits(ell, height);
    // For the degree 2, the doublings of Q' are among those of Q.
    const std::size_t first_entry = ell == 2 ? torsion.exponent - height : tables.entries.size();
    if (first_entry == tables.entries.size())
      append_entries(tables.entries, group.kummer(), step.kummer(), bits);

    const BigPoint top = group.times(power(2, bits), step);
    Rung rung{height, bits, first_entry, group.abscissas(*anchor, step).difference, top.x, {}};
    const BigPoint correction = group.subtract(p, *anchor);
    append_corrections(rung, group, ell, correction, top);
    if (substitute) append_corrections(rung, group, ell, group.add(correction, q), top);

    const Integer k = random_below(power(ell, height), engine);
    if (!reproduces(group, tables, rung, group.abscissas(p, q), k)) {
      throw std::logic_error{"A table disagrees with the three-point ladder."};
    }
    tables.rungs.push_back(std::move(rung));
  }
  return tables;
}

}  // namespace sidh::codegen
