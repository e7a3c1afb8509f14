#include <cstdint>
#include <vector>

#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"

namespace sidh::test::curve_test {
namespace {

using F = DjpField;

/// The identity, and all [m]P + [n]Q for the 4-torsion of p431's curve: every special case.
std::vector<FullPoint<Toy>> four_torsion(const FullCurve<Toy>& group) {
  const auto basis = starting_basis<params::P431, Party::alice>();
  const auto p = group.multiply(*group.lift(basis.p), 4);
  const auto q = group.multiply(*group.lift(basis.q), 4);
  std::vector points{FullPoint<Toy>::identity()};
  for (std::size_t k = 1; k < 16; ++k)
    points.push_back(k < 4 ? group.add(points[k - 1], p) : group.add(points[k - 4], q));
  return points;
}

}  // namespace

TEST_CASE("A curve has its coefficient and its j-invariant, unless it is singular", "[curve]") {
  const F a = F::random(SeededRandom{});
  const auto curve = *Curve<F>::from_coefficient(a);
  CHECK(curve.coefficient() == a);
  CHECK(curve.j_invariant() == F{256} * (a * a - F{3}).pow(3) / (a * a - F{4}));
  CHECK(curve != *Curve<F>::from_coefficient(-a));
  CHECK(Curve<F>::from_coefficient(F{0})->j_invariant() == F{1728});
  CHECK(Curve<F>::from_coefficient(F{6})->j_invariant() == F{287496});
  CHECK(verdict(Curve<F>::from_coefficient(F{2})) == "singular_curve");
  CHECK(verdict(Curve<F>::from_coefficient(F{-2})) == "singular_curve");
  CHECK(verdict(Curve<F>::from_basis({F{1}, F{0}, F{3}})) == "singular_curve");
}

TEST_CASE("(0 : 0) is no point, and the identity has no abscissa", "[curve]") {
  const Point<F> undefined{F{}, F{}};
  CHECK(undefined != Point<F>::identity());
  CHECK_FALSE(undefined.is_identity().reveal());
  CHECK(Point<F>{F{6}, F{2}} == Point<F>{F{3}});
  CHECK(verdict(Point<F>::identity().abscissa()) == "point_at_infinity");
  CHECK(verdict(FullPoint<F>::identity().normalized()) == "point_at_infinity");
}

TEST_CASE("The group law holds on a curve and on its twist", "[curve]") {
  SeededRandom random;
  F nonsquare = F::i();
  while (nonsquare.is_square_vartime()) nonsquare += F::one();
  const FullCurve<F> plain{generic_curve()};
  const auto twist = *FullCurve<F>::twisted(generic_curve(), nonsquare);
  CHECK(verdict(FullCurve<F>::twisted(generic_curve(), F{})) == "singular_curve");

  for (const auto& group : {plain, twist}) {
    for (int round = 0; round < 10; ++round) {
      const auto p = random_point(group, random);
      const auto q = random_point(group, random);
      const auto r = random_point(group, random);
      const std::uint64_t m = random.word() >> 32;
      const std::uint64_t n = random.word() >> 32;
      CHECK(group.contains(group.add(p, q)));
      CHECK_FALSE(group.contains({p.x, q.y}));
      CHECK(plain.lift(p.x).has_value() != twist.lift(p.x).has_value());
      CHECK(group.add(group.add(p, q), r) == group.add(p, group.add(r, q)));
      CHECK(group.subtract(*group.add(p, q).normalized(), q) == p);
      CHECK(group.add(group.multiply(p, m), group.multiply(p, n)) == group.multiply(p, m + n));
      CHECK(group.multiply(group.multiply(p, m), n) == group.multiply(p, m * n));
      CHECK(*group.recover_y(p, q.kummer(), group.add(q, p).kummer()) == q);
      // The two groups have the exponents p + 1 and p - 1.
      CHECK(group.multiply(p, primes::Djp::modulus) == (group.b() == F::one() ? -p : p));
    }
  }
}

TEST_CASE("A run of doublings is a power of 2, whether it is short or long", "[curve]") {
  const Curve<F> curve = generic_curve();
  for (const std::size_t count : {0U, 1U, 48U, 49U, 100U}) {
    for (const Point<F>& p : {Point<F>{F::random(SeededRandom{})}, Point<F>{F{}}, Point<F>::identity()})
      CHECK(curve.doubled(p, count) == ladder(curve, p, Natural{1} << count));
  }
}

TEST_CASE("The formulas of the Kummer line follow the group law", "[curve]") {
  SeededRandom random;
  const auto curve = generic_curve();
  const FullCurve<F> group{curve};
  for (std::uint64_t round = 0; round < 20; ++round) {
    const auto p = random_point(group, random);
    const auto q = random_point(group, random);
    const Point<F> difference = group.subtract(p, q).kummer();
    const Basis<F> basis{p.x, q.x, *difference.abscissa()};
    const std::uint64_t m = random.word();
    const std::uint64_t n = round < 4 ? round : random.word();
    const Point<F> expected = group.add(p, group.multiply(q, n)).kummer();

    CHECK(*Curve<F>::from_basis(basis) == curve);
    CHECK(group.partner(p, basis) == q);
    CHECK(curve.doubled(p.kummer()) == group.add(p, p).kummer());
    CHECK(curve.tripled(p.kummer()) == group.add(group.add(p, p), p).kummer());
    CHECK(detail::to_affine(curve).tripled(difference) == curve.tripled(difference));
    CHECK(differential_add(p.kummer(), q.kummer(), difference) == group.add(p, q).kummer());
    CHECK(three_point_ladder(curve, basis, n) == expected);
    CHECK(detail::basis_combination(detail::to_affine(curve), basis, Scalar{n}) == expected);
    CHECK(linear_combination(curve, basis, m, n) ==
          group.add(group.multiply(p, m), group.multiply(q, n)).kummer());
  }
}

TEST_CASE("Addition and the ladders are right on the identity and on points of order 2 and 4", "[curve]") {
  const auto curve = starting_curve<params::P431>();
  const FullCurve<Toy> group{curve};
  const auto points = four_torsion(group);
  const auto combination = [&](std::size_t m, std::size_t n) { return points[m % 4 + 4 * (n % 4)]; };
  const auto basis_of = [&](std::size_t scale) {
    const auto x = [&](std::size_t m, std::size_t n) {
      return *combination(scale * m, scale * n).kummer().abscissa();
    };
    return Basis<Toy>{x(1, 0), x(0, 1), x(1, 3)};
  };
  for (std::size_t m = 0; m < 4; ++m) {
    for (std::size_t n = 0; n < 4; ++n) {
      const auto point = combination(m, n);
      CHECK(group.contains(point));
      CHECK(linear_combination(curve, basis_of(1), m, n) == point.kummer());
      CHECK(linear_combination(curve, basis_of(2), m, n) == combination(2 * m, 2 * n).kummer());
      for (std::size_t k = 0; k < 16; ++k) {
        CAPTURE(m, n, k);
        CHECK((point == points[k]) == (k == m + 4 * n));
        CHECK(group.add(point, points[k]) == combination(m + k, n + k / 4));
        CHECK(group.multiply(point, k) == combination(k * m, k * n));
        CHECK(ladder(curve, point.kummer(), k) == combination(k * m, k * n).kummer());
      }
    }
  }
  CHECK(verdict(group.recover_y(combination(2, 0), points[1].kummer(), points[3].kummer())) ==
        "point_at_infinity");
}

}  // namespace sidh::test::curve_test
