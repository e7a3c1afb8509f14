// Ceilings on the cost of the formulas, from running the real templates on a counting field.
#include <array>
#include <cstddef>
#include <cstdint>

#include <sidh/params/p751_cln.hpp>
#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"

namespace sidh::test::cost_test {
namespace {

using F = Counting<DjpField>;

double ceiling(std::size_t multiplications, std::size_t squarings) {
  return OperationCounts{multiplications, squarings}.weighted();
}

template <class Work>
double cost(Work work) {
  return F::cost_of(work).weighted();
}

Curve<F> counted_curve() { return *Curve<F>::from_coefficient(F{generic_curve().coefficient()}); }

template <unsigned Ell>
Point<F> kernel(std::size_t e) {
  return {F{torsion_basis_vartime<Ell>(generic_curve(), e)->p}};
}

constexpr double rounding = 1e-6;

}  // namespace

TEST_CASE("The counting field counts", "[isogeny]") {
  const F a{DjpField{3, 4}};
  CHECK(F::cost_of([&] { return (a * a * a + a).square().inverse(); }) == OperationCounts{2, 1, 1, 1});
  CHECK(F::cost_of([&] { return (-a - a).sqrt().has_value() == a.is_square_vartime(); }) ==
        OperationCounts{.additions = 2, .roots = 1, .square_tests = 1});
  CHECK(F::Base::cost_of([&] { return a * a.norm(); }) == OperationCounts{2, 2, 0, 1});
  CHECK(F::cost_of([&] { return F::cost_of([&] { return a * a; }).multiplications * a; }).multiplications ==
        2);
  CHECK((a * a - a).value() == DjpField{-10, 20});
  CHECK(F{F::Base::one()}.value() == DjpField::one());
}

TEST_CASE("Points cost no more to multiply than in the papers", "[isogeny]") {
  const auto curve = counted_curve();
  const Point<F> p = kernel<3>(5);
  CHECK(cost([&] { return curve.doubled(p); }) <= ceiling(4, 2));
  CHECK(cost([&] { return curve.tripled(p); }) <= ceiling(7, 5));

  const auto ladder_of = [&](std::size_t bits) {
    return cost([&] { return three_point_ladder(curve, {p.x, p.x, p.x}, Scalar{0x55}.truncated(bits)); });
  };
  CHECK(ladder_of(8) - ladder_of(7) <= ceiling(7, 4) + rounding);
}

TEST_CASE("Points cost no more to map than in the papers", "[isogeny]") {
  const Point<F> p{F{DjpField{5}}};
  const auto three = *Isogeny<3, F>::from_kernel(counted_curve(), kernel<3>(1));
  CHECK(cost([&] { return three(p); }) <= ceiling(4, 2));
  // The formula of every step of a walk but the first, which must allow for a kernel above (0, 0).
  const detail::FourIsogeny<F> four{kernel<2>(2)};
  CHECK(cost([&] { return four(p); }) <= ceiling(6, 2));
}

TEST_CASE("Bases, pairings and logarithms run on the counting field", "[isogeny]") {
  const auto curve = counted_curve();
  const auto basis = *entangled_basis_vartime(curve, 63);
  CHECK(basis.p.value() == entangled_basis_vartime(generic_curve(), 63)->p);
  const auto search = F::cost_of([&] { return entangled_basis_vartime(curve, 63, unchecked); });
  CHECK((search.roots == 0 && search.inversions == 1));
  CHECK(cost([&] { return tate_pairing_vartime<2>(curve, basis, 63); }) <= 63 * ceiling(6, 4) + 40);
  const F root = *weil_pairing_vartime<2>(curve, basis, 63);
  CHECK(*DiscreteLog<2, F>::for_base(root, 63, 3)->log_vartime(F{root.value().pow(12345)}) == 12345);
}

TEST_CASE("An order that no curve of the field has is refused before any work", "[isogeny]") {
  const auto curve = counted_curve();
  const auto refusal = [&] {
    CHECK(verdict(isogeny_chain<3>(curve, Point<F>{F{5}}, 1U << 20)) == "wrong_order");
  };
  CHECK(F::cost_of(refusal) == OperationCounts{});
}

TEST_CASE("p751_cln finds its first kernel by the fixed-point ladder over Fp", "[isogeny]") {
  using Set = params::P751Cln;
  using Field = Counting<Fp2<Set::Prime>>;
  const std::array<std::uint8_t, 1> secret{6};
  const detail::SecretScalars<Set::Alice> k{secret};
  Field::counts = {};
  const auto in_fp =
      Field::Base::cost_of([&] { return detail::PartyWalk<Set, Party::alice, Field>::first_kernel(k); });
  CHECK(in_fp.weighted() <= 372 * ceiling(3, 2));
  CHECK(Field::counts.weighted() <= 30);  // one addition of points
}

}  // namespace sidh::test::cost_test
