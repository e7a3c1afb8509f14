// p = 431, as in Costello's "Supersingular isogeny key exchange for beginners".
#include <array>
#include <string>
#include <vector>

#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"

namespace sidh::test::tutorial_test {
namespace {

using Set = params::P431;
using F = Fp2<primes::P431>;

struct Walked {
  std::vector<F> j_invariants;
  Curve<F> curve;
  Basis<F> images;
};

/// One party's walk from the public building blocks, which share no ladder with Exchange.
template <unsigned Ell>
Walked walk(const Curve<F>& curve, const Basis<F>& own, unsigned secret, const Basis<F>& other) {
  std::vector<F> steps;
  std::array points{Point<F>{other.p}, Point<F>{other.q}, Point<F>{other.difference}};
  const auto end = isogeny_chain<Ell>(curve, three_point_ladder(curve, own, secret), Ell == 2 ? 4 : 3, points,
                                      [&](const Curve<F>& step) { steps.push_back(step.j_invariant()); });
  return {steps, *end, detail::to_basis(points)};
}

struct Walks {
  Walks(unsigned alice_secret, unsigned bob_secret)
      : alice{walk<2>(starting_curve<Set>(), starting_basis<Set, Party::alice>(), alice_secret,
                      starting_basis<Set, Party::bob>())},
        bob{walk<3>(starting_curve<Set>(), starting_basis<Set, Party::bob>(), bob_secret,
                    starting_basis<Set, Party::alice>())},
        alice_again{walk<2>(bob.curve, bob.images, alice_secret, bob.images)},
        bob_again{walk<3>(alice.curve, alice.images, bob_secret, alice.images)} {}

  Walked alice;
  Walked bob;
  Walked alice_again;
  Walked bob_again;
};

std::vector<F> abscissas(const Basis<F>& basis) { return {basis.p, basis.q, basis.difference}; }

}  // namespace

TEST_CASE("p431 has the tutorial's curve and bases", "[protocol]") {
  CHECK(starting_curve<Set>().coefficient() == F{423, 329});
  CHECK(starting_curve<Set>().j_invariant() == F{190, 87});
  CHECK(abscissas(starting_basis<Set, Party::alice>()) == std::vector{F{248, 100}, F{394, 426}, F{139, 204}});
  CHECK(abscissas(starting_basis<Set, Party::bob>()) == std::vector{F{275, 358}, F{185, 20}, F{426, 333}});
}

TEST_CASE("The tutorial's four walks pass through its j-invariants", "[protocol]") {
  const Walks walks{11, 2};
  CHECK(walks.alice.j_invariants == std::vector{F{107}, F{190, 344}, F{65, 350}, F{118, 222}});
  CHECK(walks.bob.j_invariants == std::vector{F{379, 106}, F{379, 325}, F{190, 344}});
  CHECK(walks.alice_again.j_invariants == std::vector{F{304, 364}, F{67}, F{242}, F{234}});
  CHECK(walks.bob_again.j_invariants == std::vector{F{315, 299}, F{61}, F{234}});
}

TEST_CASE("All 16 x 27 pairs of secrets agree on p431, and there are no others", "[protocol]") {
  const ExchangeApi dh = entry(catalogue().exchanges, "p431");
  for (std::uint8_t a = 0; a < 16; ++a) {
    for (std::uint8_t b = 0; b < 27; ++b) {
      CAPTURE(+a, +b);
      const std::string expected = to_hex(Walks{a, b}.alice_again.curve.j_invariant().to_bytes());
      CHECK(text(dh.alice.agree(Bytes{a}, *dh.bob.public_key(Bytes{b}))) == expected);
      CHECK(text(dh.bob.agree(Bytes{b}, *dh.alice.public_key(Bytes{a}))) == expected);
    }
  }
  CHECK(verdict(dh.alice.public_key(Bytes{16})) == "out_of_range");
  CHECK(verdict(dh.bob.public_key(Bytes{27})) == "out_of_range");
}

}  // namespace sidh::test::tutorial_test
