#include <array>
#include <cstddef>
#include <vector>

#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"

namespace sidh::test::isogeny_test {
namespace {

using F = DjpField;

/// A generator of each of the Ell + 1 cyclic kernels that differ in their first step. On 2, one of
/// them lies above (0, 0).
template <unsigned Ell>
std::vector<Point<F>> kernels(std::size_t e) {
  const auto basis = *torsion_basis_vartime<Ell>(generic_curve(), e);
  std::vector points{Point<F>{basis.q}};
  for (unsigned n = 0; n < Ell; ++n) points.push_back(linear_combination(generic_curve(), basis, 1, n));
  return points;
}

/// P, Q, P - Q and P + Q, at random.
std::array<Point<F>, 4> parallelogram(SeededRandom& random) {
  const FullCurve<F> group{generic_curve()};
  const auto p = random_point(group, random);
  const auto q = random_point(group, random);
  return {p.kummer(), q.kummer(), group.subtract(p, q).kummer(), group.add(p, q).kummer()};
}

void check_homomorphism(const Curve<F>& codomain, const std::array<Point<F>, 4>& images) {
  const auto& [p, q, difference, sum] = images;
  CHECK(differential_add(p, q, difference) == sum);
  CHECK(*Curve<F>::from_basis({*p.abscissa(), *q.abscissa(), *difference.abscissa()}) == codomain);
}

template <unsigned Degree>
void check_isogenies(const std::vector<Point<F>>& generators) {
  SeededRandom random;
  for (const Point<F>& kernel : generators) {
    CAPTURE(Degree, kernel);
    const auto isogeny = *Isogeny<Degree, F>::from_kernel(generic_curve(), kernel);
    auto points = parallelogram(random);
    CHECK(verdict(Isogeny<Degree, F>::from_kernel(generic_curve(), points[0])) == "wrong_order");
    for (Point<F>& point : points) point = isogeny(point);
    check_homomorphism(isogeny.codomain(), points);
    CHECK(isogeny(kernel) == Point<F>::identity());
    CHECK(isogeny(Point<F>::identity()) == Point<F>::identity());
  }
  CHECK(verdict(Isogeny<Degree, F>::from_kernel(generic_curve(), Point<F>::identity())) == "wrong_order");
  CHECK(verdict(Isogeny<Degree, F>::from_kernel(generic_curve(), Point<F>{F{}, F{}})) == "wrong_order");
}

/// The j-invariants on the way, one Isogeny at a time and with no strategy.
template <unsigned Ell>
std::vector<F> step_by_step(Curve<F> curve, Point<F> kernel, std::size_t e) {
  std::vector<F> steps;
  for (; e > 0; --e) {
    const auto isogeny = *Isogeny<Ell, F>::from_kernel(curve, times_power(curve, kernel, Ell, e - 1));
    kernel = isogeny(kernel);
    curve = isogeny.codomain();
    steps.push_back(curve.j_invariant());
  }
  return steps;
}

template <unsigned Ell>
void check_chains(std::size_t e) {
  SeededRandom random;
  const auto curve = generic_curve();
  for (const Point<F>& kernel : kernels<Ell>(e)) {
    CAPTURE(Ell, e, kernel);
    std::vector<F> observed;
    const auto original = parallelogram(random);
    auto images = original;
    const auto codomain = *isogeny_chain<Ell>(
        curve, kernel, e, images, [&](const Curve<F>& step) { observed.push_back(step.j_invariant()); });
    CHECK(observed == step_by_step<Ell>(curve, kernel, e));
    check_homomorphism(codomain, images);

    for (const auto& strategy :
         {Strategy::balanced(e), Strategy::multiplication_based(e), Strategy::isogeny_based(e + 3)}) {
      auto points = original;
      CHECK(*isogeny_chain<Ell>(curve, kernel, e, points, strategy) == codomain);
      CHECK(points == images);
    }

    // The dual undoes the chain, up to an isomorphism and the multiplication by its degree.
    const auto dual = *dual_kernel<Ell>(curve, kernel, e, *torsion_basis_vartime<Ell>(curve, e));
    const auto back = isomorphism_vartime(*isogeny_chain<Ell>(codomain, dual, e, images), curve);
    CHECK((*back)(images[0]) == times_power(curve, original[0], Ell, e));
  }
}

}  // namespace

TEST_CASE("Single isogenies are homomorphisms with the given kernel", "[isogeny]") {
  check_isogenies<2>(kernels<2>(1));
  check_isogenies<3>(kernels<3>(1));
  check_isogenies<4>(kernels<2>(2));
  check_isogenies<4>({Point<F>{F{1}}, Point<F>{F{-1}}});
  check_isogenies<11>(kernels<11>(1));
  CHECK(verdict(Isogeny<4, F>::from_kernel(generic_curve(), Point<F>{F{}})) == "wrong_order");
}

TEST_CASE("A chain takes the steps of single isogenies, on any strategy, and its dual leads back",
          "[isogeny]") {
  for (const std::size_t e : {1U, 2U, 3U, 4U, 9U, 12U}) check_chains<2>(e);
  for (const std::size_t e : {1U, 2U, 7U}) check_chains<3>(e);
  check_chains<11>(1);
}

TEST_CASE("A chain refuses a kernel of another order, and leaves the points alone", "[isogeny]") {
  const auto curve = generic_curve();
  const Point<F> point{F{5}};
  std::array points{point};
  for (const Point<F>& kernel : kernels<2>(6)) {
    for (const std::size_t e : {0U, 1U, 2U, 5U, 7U, 8U, 64U}) {
      CHECK(verdict(isogeny_chain<2>(curve, kernel, e, points)) == "wrong_order");
    }
    CHECK(verdict(isogeny_chain<3>(curve, kernel, 6, points)) == "wrong_order");
    CHECK(verdict(isogeny_chain<2>(curve, kernel, 6, points, Strategy::balanced(2))) == "out_of_range");
  }
  CHECK(verdict(isogeny_chain<3>(curve, Point<F>::identity(), 1, points)) == "wrong_order");
  CHECK(verdict(isogeny_chain<3>(curve, Point<F>{F{}, F{}}, 2, points)) == "wrong_order");
  CHECK(verdict(isogeny_chain<3>(curve, point, ~std::size_t{0}, points)) == "wrong_order");
  CHECK(*isogeny_chain<3>(curve, Point<F>::identity(), 0, points) == curve);
  CHECK(points[0] == point);

  const F x = *kernels<3>(2).front().abscissa();
  CHECK(verdict(dual_kernel<3>(curve, Point<F>{x}, 2, Basis<F>{x, x, x})) == "dependent_points");
}

}  // namespace sidh::test::isogeny_test
