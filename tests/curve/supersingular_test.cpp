#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "eleven.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"
#include "twist125.hpp"

namespace sidh::test {
namespace {

template <Field F>
std::set<std::string> j_invariants(const std::vector<Curve<F>>& curves) {
  std::set<std::string> result;
  for (const auto& curve : curves) result.insert(curve.j_invariant().to_string());
  return result;
}

template <unsigned Ell, Field F>
bool finds_basis(const Curve<F>& curve, std::size_t e) {
  return spans(curve, *torsion_basis_vartime<Ell>(curve, e), Ell, e);
}

}  // namespace

// There are floor(p/12) + 2 supersingular j-invariants for p = 11 mod 12. Each has six coefficients,
// but j = 1728 has three, and j = 0 two. Here a single probe would let ordinary curves through.
TEST_CASE("The supersingularity test finds exactly the supersingular curves of small primes", "[curve]") {
  CHECK(j_invariants(toy_curves()).size() == 37);
  CHECK(toy_curves().size() == 35 * 6 + 3 + 2);
  CHECK(j_invariants(supersingular_curves<primes::Eleven>()) == std::set<std::string>{"0*i + 0", "0*i + 1"});
}

TEST_CASE("The supersingularity test tells curves apart on large primes", "[curve]") {
  SeededRandom random;
  CHECK(is_supersingular(generic_curve(), random));
  CHECK(is_supersingular(starting_curve<params::Twist125>(), random));
  for (int round = 0; round < 10; ++round) {
    CHECK_FALSE(is_supersingular(*Curve<DjpField>::from_coefficient(DjpField::random(random)), random));
  }
}

TEST_CASE("Every supersingular curve has its torsion bases", "[curve]") {
  for (const auto& curve : toy_curves()) {
    CAPTURE(curve.coefficient());
    CHECK(finds_basis<2>(curve, 4));
    CHECK(finds_basis<2>(curve, 1));
    CHECK(finds_basis<3>(curve, 3));
    CHECK(finds_basis<5>(curve, 1));  // on the twist, as 5 divides p - 1
  }
  CHECK(finds_basis<2>(generic_curve(), 63));
  CHECK(finds_basis<3>(generic_curve(), 20));
  CHECK(finds_basis<11>(generic_curve(), 1));
  CHECK(finds_basis<2>(starting_curve<params::Twist125>(), 61));
}

TEST_CASE("Torsion that is not there is an error", "[curve]") {
  const auto ordinary = *Curve<DjpField>::from_coefficient(DjpField{5, 7});
  CHECK(verdict(torsion_basis_vartime<2>(generic_curve(), 64)) == "out_of_range");
  CHECK(verdict(torsion_basis_vartime<3>(generic_curve(), 0)) == "out_of_range");
  CHECK(verdict(torsion_basis_vartime<3>(ordinary, 41)) == "not_supersingular");
}

TEST_CASE("Curves are isomorphic exactly if they have one j-invariant", "[curve]") {
  SeededRandom random;
  for (std::size_t k = 0; k < toy_curves().size(); k += 9) {
    const auto& from = toy_curves()[k];
    for (const auto& to : toy_curves()) {
      CAPTURE(from.coefficient(), to.coefficient());
      const auto map = isomorphism_vartime(from, to);
      REQUIRE(verdict(map) == (from.j_invariant() == to.j_invariant() ? "ok" : "not_isomorphic"));
      const Point<Toy> p{Toy::random(random)};
      if (map) CHECK((*map)(from.tripled(p)) == to.tripled((*map)(p)));
    }
  }
}

}  // namespace sidh::test
