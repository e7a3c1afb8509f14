// The constant-time pairing, logarithm and change of basis.
#include <array>
#include <type_traits>
#include <vector>

#include <sidh/params/p434.hpp>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/miller_weil.hpp"
#include "support/outcome.hpp"

namespace sidh::test::secret_test {

TEST_CASE("The constant-time Weil pairing is Miller's on every pair of points", "[pairing]") {
  // The points of order 12 include the identity, (0, 0) and points that differ by it. The smaller orders
  // refuse most of them.
  const Curve<Toy> line = toy_curves()[7];
  const FullCurve<Toy> curve{line};
  const auto [p, q] = *detail::full_basis_vartime(curve, {{2, 2}, {3, 1}});
  std::vector<FullPoint<Toy>> points;
  for (int m = 0; m < 12; m += m < 4 ? 1 : 2) {
    for (const int n : {0, 3, 4, 6, 7})
      points.push_back(curve.add(curve.multiply(p, m), curve.multiply(q, n)));
  }
  std::size_t minus_ones = 0;
  for (const Factored& order :
       {Factored{{2, 2}, {3, 1}}, Factored{{2, 1}}, Factored{{3, 1}}, Factored{{2, 2}}}) {
    for (const auto& r : points) {
      for (const auto& s : points) {
        const auto expected = weil_by_miller(curve, r, s, order.value());
        const auto matches = [&](const Result<Toy>& value) {
          return verdict(value) == verdict(expected) && (!value || *value == *expected);
        };
        const auto basis =
            detail::checked_basis(std::array{r.kummer(), s.kummer(), curve.subtract(r, s).kummer()});
        CAPTURE(order, r, s);
        CHECK((matches(weil_pairing(curve, r, s, order)) &&
               (!basis || matches(weil_pairing(line, *basis, order)))));
        if (basis && basis->p * basis->q * basis->difference == Toy{} && matches(-Toy::one())) ++minus_ones;
      }
    }
  }
  CHECK(minus_ones > 0);
  CHECK(verdict(weil_pairing(curve, p, {q.x, q.x}, {{2, 2}, {3, 1}})) == "not_on_curve");
  CHECK(verdict(weil_pairing(line, Basis<Toy>{Toy{2}, Toy{3}, Toy{5}}, {{2, 1}})) == "not_on_curve");
  CHECK(verdict(weil_pairing(curve, p, q, {{7, 1}})) == "out_of_range");
}

TEST_CASE("The constant-time logarithm has the values and the errors of the other", "[pairing]") {
  SeededRandom random;
  for (const char* text : {"2^4*3^3", "2*5*43", "2^3", "3", "2*3^2"}) {
    const Factored order = *Factored::parse(text);
    const auto root = [&] { return Toy::random(random).pow((Natural{431 * 431} - 1) / order.value()); };
    for (int round = 0; round < 60; ++round) {
      const Toy any = round < 2 ? Toy{} : Toy::random(random);
      const Toy base = round % 20 == 0 ? any : root();
      const Toy value = round % 5 == 1 ? any : root();
      const auto expected = discrete_log_vartime(base, value, order);
      const auto log = discrete_log(base, value, order);
      CAPTURE(order, base, value);
      CHECK((verdict(log) == verdict(expected) && (!log || Natural{Scalar{*log}} == *expected)));
    }
  }
  CHECK(verdict(discrete_log(Toy{1}, Toy{1}, {})) == "out_of_range");
}

TEST_CASE("A secret matrix acts as a public one, and the pairing gives its determinant", "[pairing]") {
  SeededRandom random;
  const Factored order{{2, 63}, {3, 41}, {11, 1}};
  const auto curve = generic_curve();
  const auto basis = *torsion_basis_vartime(curve, order);
  const auto entry = [&] { return SecretScalar::random(order, random); };
  const SecretMatrix matrix{entry(), entry(), entry(), entry()};
  const auto image = *change_basis(curve, basis, matrix);
  const auto plain = [](const SecretScalar& x) { return Natural{Scalar{x}}; };
  const auto other =
      *change_basis(curve, basis, {plain(matrix.a), plain(matrix.b), plain(matrix.c), plain(matrix.d)});
  CHECK((image.p == other.p && image.q == other.q && image.difference == other.difference));
  CHECK(linear_combination(curve, basis, matrix.a, matrix.b) == Point<DjpField>{image.p});

  const DjpField before = *weil_pairing(curve, basis, order);
  CHECK(*discrete_log(before, *weil_pairing(curve, image, order), order) == matrix.determinant());
  const SecretScalar last = -SecretScalar{1, order};
  CHECK(*discrete_log(before, before.pow(last), order) == last);
  CHECK(verdict(change_basis(curve, basis, {matrix.a, matrix.b, matrix.a, matrix.b})) == "point_at_infinity");
}

TEST_CASE("Pairings in lanes have the values of the scalar backend", "[pairing]") {
  const auto values = []<class F>(std::type_identity<F>, const Factored& order) {
    const auto curve = *Curve<F>::from_coefficient(F{6});
    const auto basis = *torsion_basis_vartime(curve, order);
    CHECK(verdict(weil_pairing(curve, basis, Factored{{2, 10}})) == "wrong_order");
    return std::array{weil_pairing(curve, basis, order)->to_string(),
                      tate_pairing_vartime(curve, basis, order)->to_string()};
  };
  const auto on = [&]<class Backend>(Backend, const Factored& order) {
    return values(std::type_identity<Fp2<PrimeOn<primes::P434, Backend>>>{}, order);
  };
  for (const Factored& order : {Factored{{2, 20}}, Factored{{3, 9}}, Factored{{2, 5}, {3, 7}}})
    CHECK(on(TwinBackend{}, order) == on(detail::PortableBackend{}, order));
}

TEST_CASE("The work of change_basis does not show the lengths of the entries", "[pairing]") {
  using C = Counting<DjpField>;
  const auto curve = *Curve<C>::from_coefficient(C{6});
  const auto basis = *torsion_basis_vartime(curve, Factored{{2, 63}});
  const auto cost = [&](const BasisMatrix& matrix) {
    return C::cost_of([&] { return *change_basis(curve, basis, matrix); });
  };
  const Natural p = C::characteristic();
  CHECK(cost({1, 0, 0, 1}) == cost({p, p - 1, p >> 40, p - 2}));
  CHECK(cost({1, 0, 0, 1}) != cost({p << 9, 1, 1, 0}));
}

}  // namespace sidh::test::secret_test
