#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "eleven.hpp"
#include "seventeen.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"
#include "twist125.hpp"

namespace sidh::test::supersingular_test {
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

TEST_CASE("Over Fp, the supersingularity test agrees with a count of the points", "[curve]") {
  const auto check = []<class F>(F /*field*/) {
    const auto p = static_cast<int>(F::characteristic().words()[0]);
    for (int a = 0; a < p; ++a) {
      const auto curve = Curve<F>::from_coefficient(F{a});
      if (!curve) continue;
      int trace = 0;
      for (int x = 0; x < p; ++x) {
        const F yy{x * (x * (x + a) + 1)};
        if (yy != F{}) trace += yy.is_square_vartime() ? -1 : 1;
      }
      CAPTURE(p, a);
      CHECK(is_supersingular(*curve, SeededRandom{}) == (trace == 0));
    }
  };
  check(Fp<primes::Eleven>{});
  check(Fp<primes::Seventeen>{});
  check(Toy::Base{});
  using F = DjpField::Base;
  CHECK(is_supersingular(*Curve<F>::from_coefficient(F{6})));
  CHECK_FALSE(is_supersingular(*Curve<F>::from_coefficient(F{7})));
  CHECK(is_supersingular(generic_curve()));
}

TEST_CASE("Every supersingular curve has an entangled basis, with Q above (0, 0)", "[curve]") {
  const auto check = []<class F>(const Curve<F>& curve, std::size_t largest) {
    for (const std::size_t e : {std::size_t{1}, largest / 2, largest}) {
      const auto basis = *entangled_basis_vartime(curve, e);
      CAPTURE(curve, e);
      CHECK(spans(curve, basis, 2, e));
      CHECK(entangled_basis_vartime(curve, e, unchecked)->difference == basis.difference);
      CHECK(detail::lies_on(curve.coefficient(), basis).reveal());
      CHECK(times_power(curve, Point<F>{basis.q}, 2, e - 1) == Point<F>{});
    }
    CHECK(verdict(entangled_basis_vartime(curve, 0)) == "out_of_range");
    CHECK(verdict(entangled_basis_vartime(curve, largest + 1)) == "out_of_range");
    // The basis belongs to the curve, and not to its projective coordinates.
    const Curve<F> scaled{detail::Unchecked{}, F{1, 2} * curve.a_plus_2c(), F{1, 2} * curve.a_minus_2c()};
    CHECK(entangled_basis_vartime(scaled, largest)->p == entangled_basis_vartime(curve, largest)->p);
  };
  for (const auto& curve : toy_curves()) check(curve, 4);
  for (const auto& curve : supersingular_curves<primes::Eleven>()) check(curve, 2);
  for (const auto& curve : supersingular_curves<primes::Seventeen>()) check(curve, 4);
  check(generic_curve(), 63);
  check(starting_curve<params::Twist125>(), 61);
}

TEST_CASE("Every supersingular curve has its bases of composite order", "[curve]") {
  for (const auto& curve : toy_curves()) {
    CAPTURE(curve);
    const auto basis = *torsion_basis_vartime(curve, Factored{{2, 3}, {3, 3}});
    CHECK((spans(curve, basis, 2, 3, 27) && spans(curve, basis, 3, 3, 8)));
    const auto twisted = *torsion_basis_vartime(curve, Factored{{2, 1}, {5, 1}, {43, 1}});
    CHECK((spans(curve, twisted, 2, 1, 215) && spans(curve, twisted, 5, 1, 86) &&
           spans(curve, twisted, 43, 1, 10)));
  }
  for (const auto& curve : supersingular_curves<primes::Seventeen>()) {
    const auto basis = *torsion_basis_vartime(curve, Factored{{2, 1}, {3, 2}});
    CHECK((spans(curve, basis, 2, 1, 9) && spans(curve, basis, 3, 2, 2)));
  }
  CHECK(torsion_basis_vartime(generic_curve(), Factored{{3, 41}})->q ==
        torsion_basis_vartime<3>(generic_curve(), 41)->q);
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
  CHECK(verdict(torsion_basis_vartime(ordinary, Factored{{2, 3}, {3, 2}})) == "not_supersingular");
  for (const char* order : {"1", "3*5", "2^2*43", "2*3^4", "2*3^16000000", "3^16000000"})
    CHECK(verdict(torsion_basis_vartime(toy_curves()[0], *Factored::parse(order))) == "out_of_range");
  for (int k = 0; k < 20; ++k) {
    const auto curve = *Curve<DjpField>::from_coefficient({k, 1});
    for (const std::size_t e : {1U, 2U, 63U})
      CHECK(verdict(entangled_basis_vartime(curve, e)) == "not_supersingular");
  }
  // Whoever skips that check leaves it to the next step.
  const auto basis = *entangled_basis_vartime(ordinary, 63, unchecked);
  CHECK(verdict(isogeny_chain<2>(ordinary, Point<DjpField>{basis.p}, 63)) == "wrong_order");
}

TEST_CASE("From a curve to itself, the isomorphism is the identity", "[curve]") {
  for (const auto& curve : toy_curves()) {  // with A = 0 and j = 0, which have other automorphisms
    CAPTURE(curve);
    CHECK(isomorphism_vartime(curve, curve).value()({Toy{5}}) == Point<Toy>{Toy{5}});
  }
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

}  // namespace sidh::test::supersingular_test
