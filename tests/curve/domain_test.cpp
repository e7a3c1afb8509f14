// Arguments outside a formula's domain give an error or no point, never a plausible value.
#include <cstddef>
#include <initializer_list>

#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"

namespace sidh::test::domain_test {
namespace {

template <Field F>
bool is_undefined(const Point<F>& p) {
  return p.x == F{} && p.z == F{};
}

template <Field F>
bool is_undefined(const FullPoint<F>& p) {
  return p.x == F{} && p.y == F{} && p.z == F{};
}

/// Two points of a curve with their basis, and some things that do not belong there.
struct Setting {
  SeededRandom random;
  Curve<DjpField> curve = generic_curve();
  FullCurve<DjpField> group{curve};
  FullPoint<DjpField> p = random_point(group, random);
  FullPoint<DjpField> q = random_point(group, random);
  Basis<DjpField> basis{p.x, q.x, *group.subtract(p, q).kummer().abscissa()};

  Point<DjpField> nothing{{}, {}};
  FullPoint<DjpField> full_nothing{{}, {}, {}};
  FullPoint<DjpField> stray{p.x, q.y};
  FullPoint<DjpField> origin{{}, {}};
};

}  // namespace

TEST_CASE_METHOD(Setting, "(0 : 0 : 0) is no point", "[curve]") {
  for (const auto& other : {p, FullPoint<DjpField>::identity(), full_nothing}) {
    CHECK(full_nothing != other);
    CHECK(other != full_nothing);
  }
  CHECK_FALSE(full_nothing.is_identity().reveal());
  CHECK_FALSE(group.contains(full_nothing));
  CHECK(is_undefined(full_nothing.kummer()));
  CHECK(verdict(full_nothing.normalized()) == "point_at_infinity");

  const FullPoint<DjpField> jacobian_identity{DjpField{1}, DjpField{1}, {}};
  CHECK(jacobian_identity == FullPoint<DjpField>::identity());
  CHECK(group.add(jacobian_identity, p) == p);
  for (const auto& identity : {jacobian_identity, FullPoint<DjpField>::identity()}) {
    CHECK(group.slope(identity, p) == group.slope(p, -p));  // vertical
    CHECK(is_undefined(group.slope(identity, identity)));
  }
}

TEST_CASE_METHOD(Setting, "The group law gives no point for one that is off the curve", "[curve]") {
  for (const auto& bad : {stray, full_nothing, FullPoint<DjpField>{p.x, {}}}) {
    for (const auto& good : {q, FullPoint<DjpField>::identity()}) {
      CHECK(is_undefined(group.add(bad, good)));
      CHECK(is_undefined(group.subtract(good, bad)));
      CHECK(is_undefined(group.slope(good, bad)));
    }
    CHECK(is_undefined(group.partner(bad, basis)));
    for (const int k : {0, 1, 2, 7}) CHECK(is_undefined(group.multiply(bad, k)));
  }
  for (const int k : {0, 1, 2, 7}) CHECK(is_undefined(ladder(curve, nothing, k)));
}

TEST_CASE_METHOD(Setting, "recover_y gives no point for abscissas that do not fit", "[curve]") {
  const auto identity = Point<DjpField>::identity();
  const auto sum = group.add(p, q).kummer();
  CHECK(is_undefined(*group.recover_y(p, nothing, nothing)));
  CHECK(is_undefined(*group.recover_y(p, q.kummer(), nothing)));
  CHECK(is_undefined(*group.recover_y(p, nothing, sum)));
  CHECK(is_undefined(*group.recover_y(stray, q.kummer(), sum)));
  for (const auto& r : {q.kummer(), p.kummer(), identity})
    CHECK(is_undefined(*group.recover_y(p, r, q.kummer())));
  CHECK(is_undefined(*group.recover_y(p, q.kummer(), identity)));

  for (const auto& r : {p, -p, origin, FullPoint<DjpField>::identity()})
    CHECK(*group.recover_y(p, r.kummer(), group.add(r, p).kummer()) == r);
}

TEST_CASE_METHOD(Setting, "A basis that is not the curve's gives no point", "[curve]") {
  const DjpField one = DjpField::one();
  const auto of_order_two = *torsion_basis_vartime<2>(curve, 1);
  for (const auto& bad : {Basis{basis.p, basis.q, basis.difference + one}, Basis{basis.p, basis.p, basis.q},
                          starting_basis<params::Djp, Party::alice>(), Basis<DjpField>{},
                          Basis{of_order_two.p, of_order_two.q, one}}) {
    CHECK(is_undefined(group.partner(p, bad)));
    for (const int k : {0, 1, 6}) {
      CHECK(is_undefined(three_point_ladder(curve, bad, k)));
      CHECK(is_undefined(linear_combination(curve, bad, k, 1)));
      CHECK(is_undefined(linear_combination(curve, bad, 0, k)));
    }
  }
  CHECK(is_undefined(group.partner(q, basis)));
  CHECK(is_undefined(group.partner(FullPoint<DjpField>::identity(), basis)));
  CHECK(is_undefined(group.partner(origin, {{}, p.x, p.x.inverse()})));
  CHECK(group.partner(group.add(group.subtract(p, q), q), basis) == q);
}

TEST_CASE("On any two points, the three-point ladder gives the right sum or no point", "[curve]") {
  const auto curve = starting_curve<params::P431>();
  for (std::size_t e = 1; e <= 2; ++e) {
    const auto [p, q, difference] = *torsion_basis_vartime<2>(curve, e);
    for (const auto& basis : {Basis{p, q, difference}, Basis{q, p, difference}, Basis{p, difference, q}}) {
      for (int k = 0; k < 8; ++k) {
        const auto sum = three_point_ladder(curve, basis, k);
        CHECK((sum == linear_combination(curve, basis, 1, k) || (e == 1 && is_undefined(sum))));
      }
    }
  }
}

TEST_CASE_METHOD(Setting, "A differential addition gives no point where its formula fails", "[curve]") {
  CHECK(is_undefined(differential_add(p.kummer(), p.kummer(), Point<DjpField>::identity())));
  CHECK(is_undefined(differential_add(group.add(p, origin).kummer(), p.kummer(), origin.kummer())));
  CHECK(is_undefined(differential_add(nothing, p.kummer(), q.kummer())));
  CHECK(is_undefined(differential_add(p.kummer(), q.kummer(), nothing)));
}

TEST_CASE("The dual's kernel comes only from the torsion of the chain's degree", "[isogeny]") {
  const auto start = starting_curve<params::P431>();
  const auto large = starting_basis<params::P431, Party::alice>();  // of order 16
  for (std::size_t e = 1; e <= 3; ++e) {
    const auto exact = *torsion_basis_vartime<2>(start, e);
    for (int n = 0; n < 1 << e; ++n) {
      CAPTURE(e, n);
      const auto kernel = times_power(start, linear_combination(start, large, 1, n), 2, 4 - e);
      const auto codomain = *isogeny_chain<2>(start, kernel, e);
      CHECK(verdict(dual_kernel<2>(start, kernel, e, large)) == "wrong_order");
      const auto back = *isogeny_chain<2>(codomain, *dual_kernel<2>(start, kernel, e, exact), e);
      CHECK(back.j_invariant() == Toy{190, 87});
    }
  }
}

}  // namespace sidh::test::domain_test
