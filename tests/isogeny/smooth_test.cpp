// Chains of a degree that is chosen at run time.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <sidh/params/bsidh_253.hpp>
#include <sidh/sidh.hpp>

#include "codegen/field.hpp"
#include "large_degree.hpp"
#include "sqisign_round1.hpp"
#include "support/big_field.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/marks.hpp"
#include "support/outcome.hpp"

namespace sidh::test::smooth_test {
namespace {

template <class Prime>
void check_record(const Record& record) {
  using F = Fp2<Prime>;
  const auto point = [&](const std::string& name) { return Point<F>{*F::from_bytes(record.bytes(name))}; };
  std::vector<Point<F>> points;
  if (record.has("point1")) points = {point("point1"), point("point2")};
  const auto image = isogeny_chain(*Curve<F>::from_coefficient(point("a").x), point("kernel"),
                                   *Factored::parse(record.text("degree")), points);
  REQUIRE(verdict(image) == record.text("verdict"));
  if (!image) return;
  CHECK(to_hex(image->j_invariant().to_bytes()) == record.text("j"));
  CHECK(mark_of(*image, points.at(0)) == record.text("mark1"));
  CHECK(mark_of(*image, points.at(1)) == record.text("mark2"));
}

/// On a prime p = -1 modulo 4 ell, where A = 6 is supersingular over Fp.
void check_both_kinds_of_velu(unsigned ell, std::size_t block = 0) {
  codegen::Integer cofactor = 4000;
  while (!codegen::is_probable_prime(cofactor * ell - 1)) cofactor += 4;
  const ModulusScope field{cofactor * ell - 1};
  SeededRandom random{ell};
  const auto curve = *Curve<BigFp>::from_coefficient(BigFp{6});
  Point<BigFp> kernel = Point<BigFp>::identity();
  while (kernel.is_identity().reveal())
    kernel = ladder(curve, Point<BigFp>{BigFp::random(random)}, codegen::to_words(cofactor));

  CAPTURE(ell, block);
  const detail::OddIsogeny<detail::any_degree, BigFp> plain{curve, kernel, ell};
  const Curve<BigFp> codomain = plain.codomain();
  std::array points{Point<BigFp>{BigFp::random(random)}};
  const Point<BigFp> image = plain(points[0]);
  if (ell <= 600) {
    const detail::SqrtVeluIsogeny<BigFp> root{
        curve, kernel,
        block == 0 ? detail::VeluPlan::for_degree(ell) : detail::VeluPlan{ell, block - 1, block}};
    CHECK(root.codomain() == codomain);
    CHECK(root(points[0]) == image);
    CHECK((root(kernel).is_identity() & root(Point<BigFp>::identity()).is_identity()).reveal());
    CHECK(root({BigFp{}}) == Point<BigFp>{});
  }
  CHECK(*isogeny_chain(curve, kernel, Factored{{ell, 1}}, points) == codomain);
  CHECK(points[0] == image);
}

/// 2^a 3^b.
Factored smooth(std::size_t a, std::size_t b) { return {{2, a}, {3, b}}; }

}  // namespace

TEST_CASE("Chains of smooth degree agree with PARI/GP", "[isogeny]") {
  const std::map<std::string, void (*)(const Record&)> checks{
      {"2^4*3^3-1", check_record<primes::P431>},
      {"0x1935BECE108DC6C0AAD0712181BB1A414E6A8AAA6B510FC29826190FE7EDA80F", check_record<primes::Bsidh253>},
      {"0x34e29e286b95d98c33a6a86587407437252c9e49355147ffffffffffffffffff",
       check_record<primes::SqisignRound1>}};
  for (const Record& record : read_vectors("smooth")) {
    CAPTURE(record.text("count"));
    checks.at(record.text("prime"))(record);
  }
}

TEST_CASE("Both kinds of Velu agree up to 600, and on each side of every threshold", "[isogeny]") {
  static_assert(detail::sqrt_velu_threshold < 599);
  for (unsigned ell = 5; ell <= 600; ++ell) {
    if (!detail::is_prime(ell)) continue;
    check_both_kinds_of_velu(ell);
    // Small remainder trees, with several blocks and with points left over.
    if (const std::size_t block = std::size_t{2} << (ell / 2 % 3); ell > 4 * block)
      check_both_kinds_of_velu(ell, block);
  }
  unsigned below = detail::remainder_tree_threshold - 1;
  unsigned above = detail::remainder_tree_threshold;
  while (!detail::is_prime(below)) --below;
  while (!detail::is_prime(above)) ++above;
  check_both_kinds_of_velu(below);
  check_both_kinds_of_velu(above);
}

TEST_CASE("A smooth chain takes a kernel of its exact order, and no other", "[isogeny]") {
  const auto curve = starting_curve<params::P431>();
  const auto basis = *torsion_basis_vartime(curve, smooth(4, 3));
  const Point<Toy> other{Toy{5, 9}};
  for (const Toy& x : {basis.p, basis.q, basis.difference}) {  // one of which lies above (0, 0)
    for (std::size_t actual = 0; actual < 20; ++actual) {
      const Factored order = smooth(actual % 5, actual / 5);
      const auto kernel = ladder(curve, Point<Toy>{x}, 432 / order.value());
      for (std::size_t claimed = 0; claimed < 20; ++claimed) {
        std::array points{other};
        const auto image = isogeny_chain(curve, kernel, smooth(claimed % 5, claimed / 5), points);
        CAPTURE(x, actual, claimed);
        REQUIRE(verdict(image) == (claimed == actual ? "ok" : "wrong_order"));
        if (!image) REQUIRE((points[0].x == other.x && points[0].z == other.z));
      }
      // It is the composite of the two chains of prime-power degree, down to the model of the curve.
      std::array mixed{other};
      std::array apart{other, kernel};
      const auto halfway =
          *isogeny_chain<2>(curve, times_power(curve, kernel, 3, actual / 5), actual % 5, apart);
      CHECK(*isogeny_chain(curve, kernel, order, mixed) ==
            *isogeny_chain<3>(halfway, Point<Toy>{apart[1]}, actual / 5, apart));
      CHECK(mixed[0] == apart[0]);
    }
  }
  CHECK(verdict(isogeny_chain(curve, Point<Toy>{Toy{}, Toy{}}, smooth(2, 1))) == "wrong_order");
  CHECK(verdict(isogeny_chain(curve, other, Factored{{16777213, 16000000}})) == "wrong_order");
  CHECK(verdict(isogeny_chain(curve, other, Factored{{16777213, 1}})) == "wrong_order");
}

TEST_CASE("Over Fp with p = 3 mod 4, only a lone step at (0, 0) can lack a Montgomery codomain",
          "[isogeny]") {
  using F = Toy::Base;
  std::map<std::string, int> verdicts;
  for (int a = 3; a < 100; ++a) {
    const auto curve = *Curve<F>::from_coefficient(F{a});
    for (int x = 1; x < 431; ++x) {
      const Point<F> kernel{F{x}};
      if (!ladder(curve, kernel, 12).is_identity().reveal()) continue;
      const auto even = curve.tripled(kernel);
      const bool has_three = !times_power(curve, kernel, 2, 2).is_identity().reveal();
      const std::string expected =
          has_three ? verdict(Isogeny<2, F>::from_kernel(curve, even)) : "wrong_order";
      REQUIRE(verdict(isogeny_chain(curve, kernel, smooth(1, 1))) == expected);
      CHECK(isogeny_chain(curve, kernel, smooth(2, 1)).has_value() ==
            (has_three && has_order(curve, even, 2, 2)));
      ++verdicts[expected];
    }
  }
  CHECK(verdicts.size() == 3);
}

TEST_CASE("A chain maps a basis", "[isogeny]") {
  const auto curve = starting_curve<params::P431>();
  const auto alice = starting_basis<params::P431, Party::alice>();
  const auto bob = starting_basis<params::P431, Party::bob>();
  std::array<Point<Toy>, 3> points{{{bob.p}, {bob.q}, {bob.difference}}};
  const auto codomain = *isogeny_chain<2>(curve, Point<Toy>{alice.p}, 4, points);
  std::array bases{bob, bob};
  CHECK(*isogeny_chain<2>(curve, Point<Toy>{alice.p}, 4, bases[0]) == codomain);
  CHECK(*isogeny_chain(curve, Point<Toy>{alice.p}, smooth(4, 0), bases[1]) == codomain);
  for (const auto& [p, q, difference] : bases)
    CHECK(points == std::array<Point<Toy>, 3>{{{p}, {q}, {difference}}});

  Basis<Toy> basis = alice;
  CHECK(verdict(isogeny_chain<2>(curve, Point<Toy>{alice.p}, 4, basis)) == "point_at_infinity");
  CHECK(verdict(isogeny_chain<2>(curve, Point<Toy>{alice.p}, 3, basis)) == "wrong_order");
  CHECK((basis.p == alice.p && basis.q == alice.q && basis.difference == alice.difference));
  CHECK(verdict(isogeny_chain<2>(curve, Point<Toy>{alice.p}, 4, bases[0])) == "not_on_curve");
}

TEST_CASE("A chain on full points is a homomorphism", "[isogeny]") {
  SeededRandom random;
  const auto check = [&]<class F>(const FullCurve<F>& group, const Factored& degree) {
    const auto basis = *torsion_basis_vartime(group.kummer(), degree);
    for (const F& x : {basis.p, basis.q, basis.difference}) {
      const auto r = random_point(group, random);
      const auto s = random_point(group, random);
      std::array points{r, s, group.add(r, s), FullPoint<F>{}, FullPoint<F>::identity(), *group.lift(x)};
      std::array abscissas{r.kummer()};
      const auto image = *isogeny_chain(group, Point<F>{x}, degree, points);
      CAPTURE(degree, x);
      CHECK(image.kummer() == *isogeny_chain(group.kummer(), Point<F>{x}, degree, abscissas));
      CHECK(image.b() == group.b());
      CHECK(std::ranges::all_of(points, [&](const auto& point) { return image.contains(point); }));
      CHECK(points[0].kummer() == abscissas[0]);
      CHECK(image.add(points[0], points[1]) == points[2]);
      CHECK((points[4].is_identity() & points[5].is_identity()).reveal());
    }
  };
  const auto curve = starting_curve<params::P431>();
  const FullCurve<Toy> group{curve};
  for (std::size_t twos = 0; twos <= 4; ++twos) check(group, smooth(twos, 2));
  check(*FullCurve<Toy>::twisted(curve, Toy{5, 1}), {{5, 1}, {43, 1}});
  using F = Fp2<primes::Bsidh253>;
  check(FullCurve<F>{*Curve<F>::from_coefficient(F{6})}, {{7, 2}, {311, 1}});

  const Point<Toy> kernel{starting_basis<params::P431, Party::bob>().p};
  std::array points{random_point(group, random)};
  CHECK(isogeny_chain<3>(group, kernel, 3, points)->contains(points[0]));
  CHECK(verdict(isogeny_chain<3>(group, kernel, 3, points)) == "not_on_curve");
  CHECK(verdict(isogeny_chain<3>(group, kernel, 2)) == "wrong_order");
}

TEST_CASE("Neighbours of degree 2 are the roots of the modular polynomial", "[isogeny]") {
  for (const auto& curve : toy_curves()) {
    const Toy j = curve.j_invariant();
    const Toy y{2, 1};  // anywhere
    Toy product = Toy::one();
    for (const auto& next : neighbours_vartime(curve, 2).value()) product *= y - next.j_invariant();
    CHECK(product == j * j * j + y * y * y - j * j * y * y + 1488 * j * y * (j + y) -
                         162000 * (j * j + y * y) + 40773375 * j * y + 8748000000 * (j + y) -
                         157464000000000);
  }
}

TEST_CASE("Neighbours of odd degree are all different, and lead back", "[isogeny]") {
  const auto curve = generic_curve();
  for (const unsigned ell : {3U, 11U}) {
    std::map<std::string, Curve<DjpField>> found;
    for (const auto& next : neighbours_vartime(curve, ell).value())
      found.emplace(next.j_invariant().to_string(), next);
    CHECK(found.size() == ell + 1);
    CHECK(std::ranges::count(neighbours_vartime(found.begin()->second, ell).value(), curve.j_invariant(),
                             &Curve<DjpField>::j_invariant) == 1);
  }
  CHECK(neighbours_vartime(toy_curves()[0], 43)->size() == 44);  // on the twist
  for (const unsigned ell : {0U, 1U, 4U, 7U, 4294967291U})
    CHECK(verdict(neighbours_vartime(toy_curves()[0], ell)) == "out_of_range");
  CHECK(verdict(neighbours_vartime(*Curve<DjpField>::from_coefficient({5, 7}), 3)) == "not_supersingular");
}

TEST_CASE("An exchange runs on a generated set with a degree above 255", "[isogeny]") {
  using Dh = Exchange<params::LargeDegree>;
  static_assert(params::LargeDegree::Bob::degree == 257);
  SeededRandom random;
  const auto alice = Dh::generate_alice(random);
  const auto bob = Dh::generate_bob(random);
  CHECK(*Dh::agree(alice.secret_key, bob.public_key) == *Dh::agree(bob.secret_key, alice.public_key));
  CHECK(verdict(Dh::validate(alice.public_key, random)) == "ok");
}

}  // namespace sidh::test::smooth_test
