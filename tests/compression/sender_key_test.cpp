// Decapsulation checks Bob's key without decompressing it. Here it meets the plain method, which does.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/params/p434_compressed.hpp>

#include "support/catch.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::sender_key_test {
namespace {

template <class Set>
using Description = detail::KeyDescription<Set, Party::bob>;

template <class Set>
using Residue = typename detail::CarriedTorsion<Set, Party::bob>::Residue;

/// Bob's key as encapsulation describes it, on a prime with no cofactor.
template <class Set>
Description<Set> description_of(const SecretKey<Set, Party::bob>& secret) {
  const auto [a, hints, scaled] = *detail::describe_own_key_vartime(secret);
  return {a, hints, scaled.determinant().inverse() * scaled};
}

/// The description itself, and others that are as close to it as can be.
template <class Set>
std::vector<Description<Set>> relatives_of(const Description<Set>& honest) {
  using R = Residue<Set>;
  using F = detail::FieldOf<Set>;
  const auto& [a, hints, matrix] = honest;
  const auto& [a0, b0, a1, b1] = matrix;
  const R one = R::one();
  const R half{detail::power<R::limbs>(2, Set::Alice::exponent - 1)};

  std::vector<Description<Set>> relatives;
  for (unsigned chosen = 0; chosen < 16; ++chosen) {
    const auto with_chosen_entries = [&](const auto& change) {
      const auto entry = [&](unsigned i, const R& k) { return (chosen >> i) % 2 == 1 ? change(k) : k; };
      relatives.push_back({a, hints, {entry(0, a0), entry(1, b0), entry(2, a1), entry(3, b1)}});
    };
    with_chosen_entries([](const R& k) { return -k; });
    if (chosen != 0) with_chosen_entries([&](const R& k) { return k + half; });
  }
  for (const R& k : {one + half, half - one, one + one + one, one + one})
    relatives.push_back({a, hints, k * matrix});
  relatives.push_back({a, hints, {a1, b1, a0, b0}});
  relatives.push_back({a, hints, {b0, a0, b1, a1}});
  relatives.push_back({a, hints, {a0 + a1, b0 + b1, a1, b1}});
  relatives.push_back({a, hints, {a0, b0, a0 + a1, b0 + b1}});
  relatives.push_back({a, hints, {a0, b0, a0, b0}});
  relatives.push_back({a, hints, {one, R{}, R{}, one}});

  for (unsigned first = 0; first < 4; ++first) {
    for (unsigned second = 0; second < 6; ++second) {
      if (const detail::Hints others{first, second}; others != hints)
        relatives.push_back({a, others, matrix});
    }
  }
  // Three supersingular curves, and two that are not.
  for (const F& other : {-a, a.conjugate(), -a.conjugate(), a + F::one(), a + F::i()})
    relatives.push_back({other, *detail::EntangledBasis<typename Set::Prime>::hints_vartime(other), matrix});
  return relatives;
}

}  // namespace

// p182 has an odd power of two, and p217 other generators. Alice's secrets are even and odd by turns.
TEMPLATE_TEST_CASE("A ciphertext's key is used and accepted exactly as its decompressed form is",
                   "[compression]", params::P182, params::P217, params::P434Compressed) {
  using Dh = Exchange<TestType>;
  SeededRandom random;
  for (unsigned round = 0; round < (TestType::Alice::exponent < 200 ? 8U : 2U); ++round) {
    const auto bob = Dh::generate_bob(random);
    std::array<std::uint8_t, Dh::AliceSecretKey::size> bytes{};
    std::ranges::copy(Dh::generate_alice(random).secret_key.bytes(), bytes.begin());
    bytes[0] = static_cast<std::uint8_t>(round);
    const auto alice = *Dh::AliceSecretKey::from_bytes(bytes);

    int index = 0;
    int accepted = 0;
    for (const auto& description : relatives_of<TestType>(description_of(bob.secret_key))) {
      CAPTURE(round, index);
      ++index;
      const auto key = detail::SenderKey<TestType>::from_description_vartime(description);
      const auto plain = detail::rebuild_vartime(description);
      REQUIRE(key.has_value() == (plain && description.matrix.determinant().is_unit().reveal()));
      if (!key) continue;
      CHECK(key->common_curve(alice).j_invariant() ==
            detail::second_round(alice, *plain).codomain.j_invariant());
      const bool belongs = key->belongs_to(bob.secret_key).reveal();
      CHECK(belongs == (Dh::BobPublicKey::from_basis(plain->basis) == bob.public_key));
      if (belongs) ++accepted;
    }
    CHECK(accepted == 2);  // the matrix and its negative
  }
}

TEST_CASE("The comb agrees with ladders, also where its Edwards formulas alone would fail", "[compression]") {
  using Set = params::P182;
  using R = Residue<Set>;
  SeededRandom random;
  std::array<std::uint8_t, R::byte_size> bytes{};
  random(bytes);
  std::vector scalars{R{}, R::reduced(bytes)};
  // The highest powers give the points of order 2 and 4.
  for (const std::size_t exponent : {0U, 1U, 7U, 8U, 32U, 64U, 88U, 89U, 90U}) {
    const R power{detail::power<R::limbs>(2, exponent)};
    scalars.insert(scalars.end(), {power, -power, power - R::one(), power + R::one()});
  }
  for (const R& m : scalars) {
    for (const R& n : scalars) {
      if (!(m.is_unit() | n.is_unit()).reveal()) continue;
      CHECK(detail::StartingTorsion<Set>::get().combination_vartime(m, n) ==
            linear_combination(starting_curve<Set>(), starting_basis<Set, Party::alice>(), m.value(),
                               n.value()));
    }
  }
}

TEMPLATE_TEST_CASE("Bob's walk from the table of digits is his usual one", "[compression]", params::P182,
                   params::P217, params::P434Compressed) {
  using Bob = typename TestType::Bob;
  using Secret = SecretKey<TestType, Party::bob>;
  using Value = detail::Limbs<Bob::secret_max.size()>;
  // Around half of a power of 27, every digit is 13 or carries into the next.
  const Value power = detail::power<Bob::secret_max.size()>(27, Bob::exponent / 3 - 1);
  const Value half = detail::shift_right(power, 1);
  for (const Value& k : {Value{Bob::secret_min}, Value{Bob::secret_max}, half, detail::add(half, Value{1}),
                         power, detail::subtract(power, Value{1})}) {
    std::array<std::uint8_t, Secret::size> bytes{};
    detail::limbs_to_bytes(bytes, k);
    const Secret secret{detail::Unchecked{}, {bytes}};
    const auto [p, q, difference] = starting_basis<TestType, Party::alice>();
    using P = Point<detail::FieldOf<TestType>>;
    std::array points{P{p}, P{q}, P{difference}};
    const auto codomain = detail::StartingTorsion<TestType>::get().walk(secret, points);
    const auto key = Exchange<TestType>::public_key(secret);
    CHECK(decltype(key)::from_basis(detail::to_basis(points)) == key);
    CHECK(codomain == detail::peer_of(key.basis())->curve.projective());
  }
}

}  // namespace sidh::test::sender_key_test
