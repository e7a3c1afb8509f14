// The C++ side of <sidh/quaternion.hpp>. tests/python has the same code on many more primes, and against
// PARI/GP.
#include <array>
#include <cstddef>
#include <sstream>
#include <stdexcept>
#include <string>

#include <sidh/quaternion.hpp>

#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/primes.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::deuring_test {
namespace {

using F = Fp2<TwoAdic<3, 64>>;

const Deuring<F>& deuring() {
  static const Deuring<F> shared = *Deuring<F>::create();
  return shared;
}

Lattice ideal_of(const Record& record) {
  std::istringstream words{record.text("generator")};
  std::array<Integer, 5> parts;
  for (Integer& part : parts) {
    std::string word;
    words >> word;
    part = *Integer::parse(word);
  }
  const auto& [a, b, c, d, denominator] = parts;
  return *left_ideal(deuring().order(), deuring().algebra()(a, b, c, d, denominator),
                     *Integer::parse(record.text("norm")));
}

}  // namespace

TEST_CASE("Each kind of ideal ends where Vélu's formulas do, with images of the right pairing", "[deuring]") {
  const auto [p, q] = *deuring().torsion_basis();
  const Factored order{{2, 64}};
  const F pairing = *weil_pairing_vartime(deuring().curve(), p, q, order);
  std::size_t count = 0;
  for (const Record& record : read_vectors("deuring")) {
    if (record.text("prime") != "3*2^64-1") continue;
    CAPTURE(record.text("kind"));
    const auto phi = *deuring().ideal_to_isogeny_vartime(ideal_of(record));
    const F j = phi.codomain().kummer().j_invariant();
    CHECK(j.real().to_string() + ' ' + j.imaginary().to_string() == record.text("j"));
    const auto [first, second] = phi.basis_images_vartime();
    CHECK(*weil_pairing_vartime(phi.codomain(), first, second, order) ==
          pairing.pow(*Natural::parse(record.text("norm"))));
    CHECK(*phi.image_vartime(deuring().curve().subtract(p, q)) == phi.codomain().subtract(first, second));
    CHECK(phi.image_vartime(FullPoint<F>::identity())->is_identity().reveal());
    ++count;
  }
  CHECK(count == 11);
}

TEST_CASE("Kani's lemma splits an endomorphism whose chain begins with a product", "[deuring]") {
  const Natural d = (Natural{1} << 62) + 12345;
  const Natural rest = (Natural{1} << 64) - d;
  const QuaternionAlgebra& algebra = deuring().algebra();
  // One in Z[i, j].
  const auto with_j = [&](const Integer& c) {
    return cornacchia_vartime(1, Integer{d * rest} - algebra.prime() * (c * c + 1));
  };
  Integer c = 1;
  while (!with_j(c)) c += 2;
  const Quaternion theta = algebra((*with_j(c))[0], (*with_j(c))[1], c, 1);

  const FullCurve<F>& e0 = deuring().curve();
  const auto [p, q] = *deuring().torsion_basis();
  const auto graph = [&](const FullPoint<F>& t) {
    return ProductPoint<F>{t, *deuring().endomorphism_vartime(theta, t)};
  };
  const auto sides = *kani_vartime<F>({e0, e0}, graph(p), graph(q), d, 64);
  for (const KaniIsogeny<F>& side : sides) {
    const auto expected =
        *deuring().ideal_to_isogeny_vartime(*left_ideal(deuring().order(), theta, side.degree()));
    const auto iota = isomorphism_vartime(side.codomain().kummer(), expected.codomain().kummer());
    CHECK((*iota)(side(p)->kummer()) == expected.image_vartime(p)->kummer());
    CHECK(verdict(side({p.x, p.x})) == "not_on_curve");
  }
  CHECK(sides[1].degree() == rest);
  CHECK(verdict(kani_vartime<F>({e0, e0}, graph(p), graph(q), d + 1, 64)) == "out_of_range");
  CHECK(verdict(kani_vartime<F>({e0, e0}, graph(p), graph(p), d, 64)) == "dependent_points");
}

TEST_CASE("The Deuring correspondence refuses what has no counterpart", "[deuring]") {
  SeededRandom random;
  const Deuring<F>& e0 = deuring();
  const QuaternionAlgebra& algebra = e0.algebra();
  const QuaternionAlgebra other = *QuaternionAlgebra::ramified_at(431);
  const Lattice ideal = *random_ideal_vartime(algebra, 24, random);
  const FullPoint<F> kernel = *e0.ideal_to_kernel_vartime(ideal);
  CHECK(*e0.kernel_to_ideal_vartime(kernel, Factored{{2, 3}, {3, 1}}) == ideal);

  CHECK(verdict(e0.kernel_to_ideal_vartime(kernel, Factored{{2, 4}, {3, 1}})) == "wrong_order");
  CHECK(verdict(e0.kernel_to_ideal_vartime({F{1}, F{1}}, Factored{{2, 3}})) == "not_on_curve");
  CHECK(verdict(e0.ideal_to_kernel_vartime(ideal * algebra(2))) == "wrong_order");
  CHECK(verdict(e0.ideal_to_kernel_vartime(ideal * algebra(2, 1))) == "out_of_range");
  CHECK(verdict(e0.ideal_to_isogeny_vartime(ideal)->image_vartime(kernel)) == "wrong_order");
  CHECK(verdict(e0.ideal_to_isogeny_vartime(ideal)->image_vartime({F{1}, F{1}})) == "not_on_curve");
  for (const Lattice& bad : {ideal.conjugate(), ideal * algebra(1, 0, 0, 0, 2), standard_order(other)})
    CHECK(verdict(e0.ideal_to_isogeny_vartime(bad)) == "not_in_order");
  for (const Quaternion& bad : {algebra(1, 0, 1, 0, 2), other(1)})
    CHECK(verdict(e0.endomorphism_vartime(bad, kernel)) == "not_in_order");

  CHECK(verdict(left_ideal(ideal, algebra(24), 5)) == "not_in_order");
  CHECK(verdict(Lattice::spanned_by(
            std::array{algebra(1), algebra(0, 1), algebra(0, 0, 1), algebra(1, 1, 1)})) == "out_of_range");
  CHECK(verdict(represent_integer_vartime(algebra, 21, random)) == "no_solution");
  for (const int p : {-1, 13, 15}) CHECK(verdict(QuaternionAlgebra::ramified_at(p)) == "unsupported_prime");
  CHECK_THROWS_AS(algebra(1) + other(1), std::invalid_argument);
  CHECK_THROWS_AS(algebra(0).inverse(), std::invalid_argument);
  CHECK_THROWS_AS(ideal * algebra(0), std::invalid_argument);
}

TEST_CASE("Any lattice is equivalent to its multiples, even if it is no ideal of a maximal order",
          "[deuring]") {
  SeededRandom random;
  const QuaternionAlgebra algebra = *QuaternionAlgebra::ramified_at(83);
  const auto any = [&] {
    const auto part = [&] { return static_cast<int>(random.word() % 41) - 20; };
    return algebra(part(), part(), part(), part(), 1 + random.word() % 6);
  };
  for (int round = 0; round < 40; ++round) {
    const Lattice lattice = *Lattice::spanned_by(std::array{any(), any(), any(), any()});
    CHECK(are_equivalent(lattice, lattice * any()));
    CHECK_FALSE(are_equivalent(lattice, lattice.left_order() * standard_order(algebra)));
  }
}

}  // namespace sidh::test::deuring_test
