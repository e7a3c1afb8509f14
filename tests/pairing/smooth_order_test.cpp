// Pairings, logarithms and coordinates of an order that is a Factored.
#include <array>

#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"
#include "support/primes.hpp"

namespace sidh::test::smooth_order_test {

using F = DjpField;

TEST_CASE("A composite order gives the pairings of its prime powers", "[pairing]") {
  const Factored order{{2, 9}, {3, 4}, {11, 1}};
  const Curve<F> line = generic_curve();
  const FullCurve<F> curve{line};
  const Basis<F> basis = *torsion_basis_vartime(line, order);
  const FullPoint<F> p = *curve.lift(basis.p);
  const FullPoint<F> q = curve.partner(p, basis);

  const F weil = *weil_pairing_vartime(line, basis, order);
  const F tate = *tate_pairing_vartime(line, basis, order);
  CHECK(*weil_pairing_vartime(curve, p, q, order) == weil);
  CHECK(*tate_pairing_vartime(curve, p, q, order) == tate);
  const Natural rest = order.value() / 81;
  CHECK(*weil_pairing_vartime<3>(curve, curve.multiply(p, rest), curve.multiply(q, rest), 4) ==
        weil.pow(rest));
  CHECK(*tate_pairing_vartime<3>(curve, curve.multiply(p, rest), q, 4) == tate.pow(rest));

  const FullPoint<F> r = curve.add(curve.multiply(p, 123456), curve.multiply(q, 7));
  const auto [m, n] = *decompose_vartime(curve, p, q, r, order);
  CHECK((m == 123456 && n == 7));
  CHECK(*discrete_log_vartime(weil, weil.pow(456191), order) == 456191);
  const BasisMatrix matrix =
      *basis_matrix_vartime(line, basis, *change_basis(line, basis, {2, 3, 5, 7}), order);
  const Natural size = order.value();
  CHECK((matrix == BasisMatrix{2, 3, 5, 7} || matrix == BasisMatrix{size - 2, size - 3, size - 5, size - 7}));

  CHECK(verdict(weil_pairing_vartime(line, basis, Factored{{2, 9}, {3, 4}})) == "wrong_order");
  CHECK(verdict(weil_pairing_vartime(line, basis, Factored{{11, 2}})) == "out_of_range");
  CHECK(verdict(decompose_vartime(curve, p, curve.multiply(q, 11), r, order)) == "dependent_points");
  CHECK(verdict(discrete_log_vartime(weil.square(), weil, order)) == "wrong_order");
  CHECK(verdict(discrete_log_vartime(weil.pow(11), weil, Factored{{2, 9}, {3, 4}})) == "not_in_subgroup");

  // A FullPoint serves as a kernel.
  std::array images{p, q};
  const FullCurve<F> codomain = *isogeny_chain(curve, p, order, images);
  CHECK((codomain.kummer() == *isogeny_chain(line, p.kummer(), order) && images[0].is_identity().reveal()));
  CHECK(verdict(isogeny_chain<11>(curve, curve.multiply(p, size / 11), 1)) == "ok");
  CHECK(verdict(isogeny_chain(curve, FullPoint<F>{p.x, p.x}, order)) == "not_on_curve");
}

TEST_CASE("Baby and giant steps find each digit of a large prime", "[pairing]") {
  using G = Fp2<TwoAdic<67ULL * 67 * 65537, 122>>;
  SeededRandom random;
  const Factored order{{67, 2}, {65537, 1}};
  const G base = G::random(random).pow((G::characteristic().pow(2) - 1) / order.value());
  const Natural last = order.value() - 1;
  for (const Natural& k : {Natural{0}, Natural{1}, Natural{33}, Natural{34}, last / 2, last / 2 + 1, last})
    CHECK(*discrete_log_vartime(base, base.pow(k), order) == k);
  const G small = base.pow(67 * 65537);
  for (unsigned k = 0; k < 67; ++k) CHECK(*discrete_log_vartime(small, small.pow(k), Factored{{67, 1}}) == k);
  CHECK(verdict(discrete_log_vartime(small, small * base, Factored{{67, 1}})) == "not_in_subgroup");
}

}  // namespace sidh::test::smooth_order_test
