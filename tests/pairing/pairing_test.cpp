#include <cstddef>
#include <cstdint>

#include <sidh/pairing/decomposition.hpp>
#include <sidh/params/p431.hpp>

#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"

namespace sidh::test {
namespace {

using F = DjpField;
using Words = F::Base::Words;

template <class Field>
bool is_primitive_root(Field root, unsigned ell, std::size_t e) {
  for (; e > 1; --e) root = root.pow(ell);
  return root != Field::one() && root.pow(ell) == Field::one();
}

/// The Ell^e-torsion, on whichever twist holds it.
template <unsigned Ell, class Field>
struct Torsion {
  Torsion(const Curve<Field>& curve, std::size_t e) : Torsion{curve, *torsion_basis_vartime<Ell>(curve, e)} {}
  Torsion(const Curve<Field>& curve, const Basis<Field>& basis)
      : group{*FullCurve<Field>::twisted(curve, detail::cubic(curve.coefficient(), basis.p))},
        p{basis.p, Field::one()},
        q{group.partner(p, basis)} {}

  [[nodiscard]] FullPoint<Field> at(std::uint32_t m, std::uint32_t n) const {
    return group.add(group.multiply(p, Scalar{m}.trimmed_vartime()),
                     group.multiply(q, Scalar{n}.trimmed_vartime()));
  }

  FullCurve<Field> group;
  FullPoint<Field> p;
  FullPoint<Field> q;
};

/// Small multipliers, so that points are often equal, dependent or the identity.
template <unsigned Ell, class Field>
void check_pairings(const Curve<Field>& curve, std::size_t e, int rounds) {
  const Torsion<Ell, Field> torsion{curve, e};
  const auto weil = [&](const auto& r, const auto& s) {
    return *weil_pairing_vartime<Ell>(torsion.group, r, s, e);
  };
  const auto tate = [&](const auto& r, const auto& s) {
    return *tate_pairing_vartime<Ell>(torsion.group, r, s, e);
  };
  const Field w = weil(torsion.p, torsion.q);
  const Field t = tate(torsion.p, torsion.q);
  CAPTURE(Ell, e);
  CHECK(is_primitive_root(w, Ell, e));

  SeededRandom random;
  const auto small = [&] { return static_cast<std::uint32_t>(random.word() % 5); };
  for (int round = 0; round < rounds; ++round) {
    const std::uint32_t a = small();
    const std::uint32_t b = small();
    const std::uint32_t c = small();
    const std::uint32_t d = small();
    CAPTURE(a, b, c, d);
    CHECK(weil(torsion.at(a, b), torsion.at(c, d)) * w.pow(b * c) == w.pow(a * d));
    CHECK(tate(torsion.at(a, b), torsion.at(c, d)) * t.pow(b * c) == t.pow(a * d));
  }
}

/// A root of unity of order Ell^e.
template <unsigned Ell>
F primitive_root(std::size_t e) {
  const Torsion<Ell, F> torsion{generic_curve(), e};
  return *weil_pairing_vartime<Ell>(torsion.group, torsion.p, torsion.q, e);
}

/// Every exponent up to `longest`, and so every remainder of e by every window.
template <unsigned Ell>
void check_logarithms(std::size_t longest, std::size_t widest_window) {
  SeededRandom random;
  F base = primitive_root<Ell>(longest);
  for (std::size_t e = longest; e > 0; --e, base = base.pow(Ell)) {
    const std::uint64_t order = detail::power<1>(Ell, e)[0];
    for (std::size_t window = 0; window <= widest_window; ++window) {
      const auto logarithms = *DiscreteLog<Ell, primes::Djp>::for_base(base, e, window);
      for (const std::uint64_t k :
           {std::uint64_t{0}, std::uint64_t{1}, order / 2, order - 1, random.word() % order}) {
        CAPTURE(Ell, e, window, k);
        CHECK(*logarithms.log_vartime(base.pow(k)) == Words{k});
      }
    }
  }
}

}  // namespace

TEST_CASE("The pairings are bilinear and alternating, and Weil's is not degenerate", "[pairing]") {
  check_pairings<2>(generic_curve(), 63, 4);
  check_pairings<2>(generic_curve(), 2, 20);
  check_pairings<3>(generic_curve(), 41, 4);
  check_pairings<3>(generic_curve(), 1, 20);
  check_pairings<11>(generic_curve(), 1, 10);
  check_pairings<2>(starting_curve<params::P431>(), 4, 50);
  check_pairings<5>(starting_curve<params::P431>(), 1, 50);  // on the twist
}

TEST_CASE("The Tate pairing is not degenerate, and takes any second point", "[pairing]") {
  SeededRandom random;
  const auto check = [&]<unsigned Ell>(const Torsion<Ell, F>& torsion, std::size_t e) {
    const auto tate = [&](const FullPoint<F>& s) {
      return *tate_pairing_vartime<Ell>(torsion.group, torsion.p, s, e);
    };
    const auto r = random_point(torsion.group, random);
    const auto s = random_point(torsion.group, random);
    CHECK(is_primitive_root(tate(torsion.q), Ell, e));
    CHECK(tate(torsion.group.add(r, s)) == tate(r) * tate(s));
  };
  check(Torsion<2, F>{generic_curve(), 63}, 63);
  check(Torsion<3, F>{generic_curve(), 41}, 41);
}

TEST_CASE("Pairings refuse what they are not defined on", "[pairing]") {
  const auto [group, p, q] = Torsion<3, F>{generic_curve(), 4};
  const FullPoint<F> stray{p.x, p.y + F::one()};
  CHECK(verdict(weil_pairing_vartime<3>(group, p, q, 3)) == "wrong_order");
  CHECK(verdict(tate_pairing_vartime<3>(group, p, q, 3)) == "wrong_order");
  CHECK(verdict(weil_pairing_vartime<3>(group, stray, q, 4)) == "not_on_curve");
  CHECK(verdict(tate_pairing_vartime<3>(group, p, stray, 4)) == "not_on_curve");
  CHECK(verdict(weil_pairing_vartime<3>(group, p, q, 0)) == "out_of_range");
  CHECK(verdict(tate_pairing_vartime<3>(group, p, q, 42)) == "out_of_range");
}

TEST_CASE("Logarithms are right for every exponent and window", "[pairing]") {
  check_logarithms<2>(24, 6);
  check_logarithms<3>(14, 4);
  check_logarithms<11>(1, 2);

  // 3 has order 43 modulo 431, so it is a root of unity of Fp, and its norm is not one.
  for (std::uint64_t k = 0; k < 43; ++k)
    CHECK(discrete_log_vartime<43>(Toy{3}, Toy{3}.pow(k), 1)->front() == k);
}

TEST_CASE("Logarithms refuse a wrong base, and a value outside its group", "[pairing]") {
  const F root = primitive_root<3>(10);
  const F base = root.pow(3);
  CHECK(verdict(discrete_log_vartime<3>(base, root, 9)) == "not_in_subgroup");
  CHECK(verdict(discrete_log_vartime<3>(base, -base, 9)) == "not_in_subgroup");
  CHECK(verdict(discrete_log_vartime<3>(base, F{}, 9)) == "not_in_subgroup");
  CHECK(verdict(discrete_log_vartime<3>(base, base, 8)) == "wrong_order");
  CHECK(verdict(discrete_log_vartime<3>(base, base, 10)) == "wrong_order");
  CHECK(verdict(discrete_log_vartime<3>(base, base, 42)) == "out_of_range");
  CHECK(verdict(DiscreteLog<2, primes::Djp>::for_base(primitive_root<2>(20), 20, 17)) == "out_of_range");
}

TEST_CASE("A point decomposes into the coordinates that it was made from", "[pairing]") {
  SeededRandom random;
  const auto check = [&]<unsigned Ell>(const Torsion<Ell, F>& torsion, std::size_t e) {
    const auto& [group, p, q] = torsion;
    for (const std::uint32_t m : {0U, 1U, static_cast<std::uint32_t>(random.word())}) {
      const auto n = static_cast<std::uint32_t>(m * random.word());
      const auto found = *decompose_vartime<Ell>(group, p, q, torsion.at(m, n), e);
      CHECK(found.m == Words{m});
      CHECK(found.n == Words{n});
    }
    CHECK(verdict(decompose_vartime<Ell>(group, p, torsion.at(1, Ell), q, e)) == "dependent_points");
    CHECK(verdict(decompose_vartime<Ell>(group, p, q, random_point(group, random), e)) == "wrong_order");
  };
  check(Torsion<2, F>{generic_curve(), 33}, 33);
  check(Torsion<3, F>{generic_curve(), 21}, 21);
}

}  // namespace sidh::test
