// Weierstrass forms, curves from j, starting curves, and points that know their curve.
#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"
#include "support/primes.hpp"

namespace sidh::test::weierstrass_test {
namespace {

template <class F>
bool solves(const Weierstrass<F>& e, const FullPoint<F>& point) {
  const auto [x, y, one] = *point.normalized();
  return y * (y + e.a1 * x + e.a3) == ((x + e.a2) * x + e.a4) * x + e.a6;
}

std::vector<std::string> coefficients_of(int d) {
  std::vector<std::string> texts;
  for (const auto& n : detail::class_polynomial(d))
    texts.push_back((n.is_negative() ? "-" : "") + n.magnitude().to_string());
  return texts;
}

}  // namespace

TEST_CASE("A Weierstrass equation gets a model whose points solve it", "[curve]") {
  SeededRandom random;
  int models = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const auto any = [&] { return Toy::random(random); };
    const Weierstrass<Toy> equation{any(), any(), any(), any(), any()};
    const auto model = MontgomeryModel<Toy>::of_vartime(equation);
    if (!model) {
      CHECK(verdict(model) == "not_square");
      continue;
    }
    ++models;
    const FullPoint<Toy> p = random_point(model->curve(), random);
    CHECK(solves(equation, model->to_weierstrass(p)));
    CHECK(model->to_montgomery(model->to_weierstrass(p)) == p);
    CHECK(model->to_montgomery(FullPoint<Toy>::identity()).is_identity().reveal());

    const MontgomeryModel<Toy> folded{model->curve()};
    CHECK(solves(folded.equation(), folded.to_weierstrass(p)));
  }
  CHECK(models > 25);
  CHECK(verdict(MontgomeryModel<Toy>::of_vartime({.a4 = Toy{-3}, .a6 = Toy{2}})) == "singular_curve");
  CHECK(verdict(MontgomeryModel<Toy>::of_vartime({})) == "singular_curve");
}

TEST_CASE("A j-invariant gives a curve just if some A has it", "[curve]") {
  using F = Fp<primes::P431>;
  std::array<bool, 431> has_model{};
  for (int a = 0; a < 431; ++a) {
    if (const auto curve = Curve<F>::from_coefficient(F{a}))
      has_model.at(curve->j_invariant().to_words()[0]) = true;
  }
  for (unsigned j = 0; j < 431; ++j) {
    const auto curve = Curve<F>::from_j_invariant(F{j});
    CAPTURE(j);
    REQUIRE(verdict(curve) == (has_model.at(j) ? "ok" : "not_square"));
    REQUIRE((!curve || curve->j_invariant() == F{j}));
  }
  const DjpField j = generic_curve().j_invariant();
  CHECK(Curve<DjpField>::from_j_invariant(j)->j_invariant() == j);
}

TEST_CASE("Class polynomials are those of PARI/GP's polclass", "[curve]") {
  using Texts = std::vector<std::string>;
  CHECK(coefficients_of(3) == Texts{"0", "1"});
  CHECK(coefficients_of(163) == Texts{"262537412640768000", "1"});
  CHECK(coefficients_of(23) == Texts{"12771880859375", "-5151296875", "3491750", "1"});
}

TEST_CASE("The starting curve has (p + 1)^2 points", "[curve]") {
  const auto check = []<class F>(const FullCurve<F>& curve) {
    SeededRandom random;
    CHECK(curve.multiply(random_point(curve, random), F::characteristic() + 1).is_identity().reveal());
  };
  check(supersingular_curve<DjpField>());
  check(supersingular_curve<Fp2<PseudoMersenne<255, 19, 2>>>());
}

TEST_CASE("Points that know their curve add as on paper", "[curve]") {
  using P = CurvePoint<DjpField>;
  SeededRandom random;
  const FullCurve<DjpField> curve{generic_curve()};
  const P p = P::on(curve, random_point(curve, random)).value();
  P q = P::on(curve, random_point(curve, random)).value();
  CHECK((p + q).point() == curve.add(p.point(), q.point()));
  CHECK(3 * p - q == p + p - (q - p));
  CHECK(-3 * p == -(Natural{3} * p));
  CHECK(DjpField::characteristic() * p == -1 * p);
  q -= q;
  CHECK(q == P{curve});

  const P stranger{supersingular_curve<DjpField>()};
  CHECK(stranger != q);
  CHECK_THROWS_AS(p + stranger, std::invalid_argument);
  CHECK(verdict(P::on(stranger.curve(), p.point())) == "not_on_curve");
}

}  // namespace sidh::test::weierstrass_test
