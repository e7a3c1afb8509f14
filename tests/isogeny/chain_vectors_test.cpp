#include <array>
#include <set>
#include <stdexcept>
#include <string>

#include <sidh/sidh.hpp>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"

namespace sidh::test::chain_vectors_test {
namespace {

ChainApi chain_for(const std::string& prime, std::size_t degree) {
  for (const ChainApi& chain : named(catalogue().chains, {prime})) {
    if (chain.degree == degree) return chain;
  }
  throw std::out_of_range{"The catalogue lacks this degree on " + prime};
}

using F = DjpField;

F element(const Record& record, const std::string& name) {
  return *F::from_bytes(
      joined({record.integer(name + "_re", F::Base::size), record.integer(name + "_im", F::Base::size)}));
}

struct Key {
  Curve<F> curve;
  Basis<F> basis;
};

/// The quotient by [m]P + [n]Q, for the secrets of party "a" or "b", with the image of `carried`.
template <unsigned Ell>
Key walk(const Record& record, const std::string& party, const Key& from, const Basis<F>& carried) {
  const auto kernel =
      linear_combination(from.curve, from.basis, record.integer("m" + party), record.integer("n" + party));
  std::array points{Point<F>{carried.p}, Point<F>{carried.q}, Point<F>{carried.difference}};
  const auto curve = *isogeny_chain<Ell>(from.curve, kernel, record.integer("e" + party).front(), points);
  return {curve, {points[0].x / points[0].z, points[1].x / points[1].z, points[2].x / points[2].z}};
}

}  // namespace

TEST_CASE("Chains on 14 primes agree with PARI/GP", "[isogeny]") {
  std::set<std::string> primes;
  for (const Record& record : read_vectors("chains")) {
    const std::string& prime = record.text("prime");
    CAPTURE(prime, record.text("count"));
    primes.insert(prime);
    const auto first =
        chain_for(prime, record.number("ell"))
            .quotient(record.bytes("a"), record.bytes("kernel"), record.number("e"), record.bytes("point"));
    REQUIRE(verdict(first) == record.text("verdict"));
    if (!first) continue;
    CHECK(to_hex(first->j_invariant) == record.text("j"));
    const auto second = chain_for(prime, record.number("ell2"))
                            .quotient(first->coefficient, first->point, record.number("e2"), first->point);
    CHECK(to_hex(second->j_invariant) == record.text("j2"));
    CHECK(second->point.empty());
  }
  CHECK(primes.size() == 14);
}

// Record 0 has the bases that give the printed numbers, and record 1 those that the text describes.
TEST_CASE("The example of De Feo-Jao-Plut, section 7.1, gives its j-invariants", "[isogeny]") {
  for (const Record& record : read_vectors("params_djp")) {
    const auto start = *Curve<F>::from_coefficient(element(record, "a0"));
    const Basis<F> alice_basis{element(record, "xpa"), element(record, "xqa"), element(record, "xra")};
    const Basis<F> bob_basis{element(record, "xpb"), element(record, "xqb"), element(record, "xrb")};
    const Key alice = walk<2>(record, "a", {start, alice_basis}, bob_basis);
    const Key bob = walk<3>(record, "b", {start, bob_basis}, alice_basis);
    CHECK(alice.curve.j_invariant() == element(record, "ja"));
    CHECK(bob.curve.j_invariant() == element(record, "jb"));
    CHECK(walk<2>(record, "a", bob, bob.basis).curve.j_invariant() == element(record, "j"));
    CHECK(walk<3>(record, "b", alice, alice.basis).curve.j_invariant() == element(record, "j"));
  }
}

}  // namespace sidh::test::chain_vectors_test
