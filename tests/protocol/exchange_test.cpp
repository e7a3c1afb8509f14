#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <sidh/params/p182.hpp>
#include <sidh/params/p751.hpp>
#include <sidh/params/p751_cln.hpp>
#include <sidh/sidh.hpp>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"
#include "support/resources.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::exchange_test {
namespace {

std::vector<ExchangeApi> sets_with_vectors() {
  return named(catalogue().exchanges, {"p434", "p503", "p610", "p751", "p751_cln"});
}

/// One more, in little-endian bytes; it wraps around.
Bytes successor(Bytes number) {
  for (std::uint8_t& byte : number) {
    if (++byte != 0) break;
  }
  return number;
}

template <class Dh, class Secret, class Public>
constexpr bool can_agree = requires(const Secret& secret, const Public& key) { Dh::agree(secret, key); };

}  // namespace

TEST_CASE("The exchange gives the known answers on every backend", "[protocol]") {
  for (const auto& dh : sets_with_vectors()) {
    for (const Record& record : read_vectors("sidh_" + dh.name)) {
      CAPTURE(dh.name, dh.backend, record.text("count"));
      CHECK(text(dh.alice.public_key(record.bytes("sk_a"))) == record.text("pk_a"));
      CHECK(text(dh.bob.public_key(record.bytes("sk_b"))) == record.text("pk_b"));
      CHECK(text(dh.alice.agree(record.bytes("sk_a"), record.bytes("pk_b"))) == record.text("ss"));
      CHECK(text(dh.bob.agree(record.bytes("sk_b"), record.bytes("pk_a"))) == record.text("ss"));
    }
  }
}

TEST_CASE("Fresh keys agree and pass validation, whatever the degrees and the shape of the prime",
          "[protocol]") {
  for (const auto& dh :
       named(catalogue().exchanges, {"p182", "p217", "p964", "djp", "five_seven", "three_five",
                                     "three_powers", "tight192", "twist125", "hybrid"})) {
    std::set<std::string> secrets;
    const std::size_t rounds = dh.alice.public_size < 200 ? 20 : 2;
    for (std::size_t round = 0; round < rounds; ++round) {
      CAPTURE(dh.name, round);
      const Keys alice = dh.alice.generate(SeededRandom{2 * round});
      const Keys bob = dh.bob.generate(SeededRandom{2 * round + 1});
      CHECK(verdict(dh.alice.validate(alice.public_key, SeededRandom{})) == "ok");
      CHECK(verdict(dh.bob.validate(bob.public_key, SeededRandom{})) == "ok");
      const std::string shared = to_hex(*dh.alice.agree(alice.secret_key, bob.public_key));
      CHECK(text(dh.bob.agree(bob.secret_key, alice.public_key)) == shared);
      secrets.insert(shared);
    }
    CHECK(secrets.size() == rounds);
  }
}

TEST_CASE("A malformed key gives its error, never a value", "[protocol]") {
  for (const auto& dh : sets_with_vectors()) {
    CAPTURE(dh.name, dh.backend);
    const Record known = read_vectors("sidh_" + dh.name).back();
    const Bytes p = read_vectors("params_" + dh.name).front().integer("p");
    const auto check = [&](const PartyApi& party, const Bytes& secret, const Bytes& peer) {
      CHECK(verdict(party.agree(secret, {})) == "wrong_length");
      CHECK(verdict(party.agree(secret, ByteView{peer}.subspan(1))) == "wrong_length");
      CHECK(verdict(party.agree(secret, joined({peer, Bytes{0}}))) == "wrong_length");
      CHECK(verdict(party.agree(ByteView{secret}.subspan(1), peer)) == "wrong_length");
      CHECK(verdict(party.agree(joined({secret, Bytes{0}}), peer)) == "wrong_length");
      CHECK(verdict(party.agree(secret, Bytes(peer.size()))) == "singular_curve");
      CHECK(verdict(party.agree(secret, with_bit_flipped(peer, 0))) == "wrong_order");
      for (std::size_t at = 0; at < peer.size(); at += p.size()) {
        for (const Bytes& coordinate : {p, Bytes(p.size(), 0xFF)}) {
          Bytes key = peer;
          std::ranges::copy(coordinate, &key[at]);
          CHECK(verdict(party.agree(secret, key)) == "not_canonical");
        }
      }
    };
    check(dh.alice, known.bytes("sk_a"), known.bytes("pk_b"));
    check(dh.bob, known.bytes("sk_b"), known.bytes("pk_a"));
  }
}

TEST_CASE("Secrets are accepted and drawn in the published range only", "[protocol]") {
  for (const auto& dh : sets_with_vectors()) {
    const Record params = read_vectors("params_" + dh.name).front();
    const auto check = [&](const PartyApi& party, const std::string& prefix) {
      CAPTURE(dh.name, prefix);
      const Bytes lowest = params.integer(prefix + "_min", party.secret_size);
      const Bytes highest = params.integer(prefix + "_max", party.secret_size);
      const Bytes zero(party.secret_size);
      // With no peer, a secret that is in range gets as far as wrong_length, and at no cost.
      const auto in_range = [&](const Bytes& secret) {
        return verdict(party.agree(secret, {})) != "out_of_range";
      };
      REQUIRE(party.secret_size == params.integer(prefix + "_bytes").front());
      CHECK(in_range(lowest));
      CHECK(in_range(highest));
      CHECK(in_range(zero) == (lowest == zero));
      CHECK(in_range(successor(lowest)) == (params.text(prefix + "_step") == "01"));

      Bytes next = highest;
      for (unsigned k = 0; k < params.integer(prefix + "_step").front(); ++k) next = successor(next);
      CHECK(in_range(next) == (next == zero));
      CHECK(in_range(party.generate([](auto out) { std::ranges::fill(out, 0xFF); }).secret_key));
    };
    check(dh.alice, "sk_a");
    check(dh.bob, "sk_b");
  }
}

TEST_CASE("Keys that release 2.0 of the reference stored can be read", "[protocol]") {
  using Key = Exchange<params::P751Cln>::AlicePublicKey;
  const Bytes key = read_vectors("sidh_p751_cln").front().bytes("pk_a");
  Bytes padded;
  for (std::size_t at = 0; at < key.size(); at += 94) {
    padded = joined({padded, ByteView{key}.subspan(at, 94), Bytes(2)});
  }
  REQUIRE(padded.size() == 576);
  CHECK(text(bytes_of(Key::from_padded_bytes(padded))) == to_hex(key));
  CHECK(verdict(Key::from_padded_bytes(with_bit_flipped(padded, 8 * 95UL))) == "not_canonical");
  CHECK(verdict(Key::from_padded_bytes(key)) == "wrong_length");
}

TEST_CASE("The types keep the parties apart and secrets in one place", "[protocol]") {
  using Dh = Exchange<params::P751>;
  STATIC_REQUIRE(can_agree<Dh, Dh::AliceSecretKey, Dh::BobPublicKey>);
  STATIC_REQUIRE_FALSE(can_agree<Dh, Dh::AliceSecretKey, Dh::AlicePublicKey>);
  STATIC_REQUIRE_FALSE(can_agree<Dh, Dh::BobSecretKey, Exchange<params::P751Cln>::AlicePublicKey>);
  STATIC_REQUIRE_FALSE(std::is_copy_constructible_v<Dh::AliceSecretKey>);
  STATIC_REQUIRE_FALSE(std::is_copy_constructible_v<Dh::SharedSecret>);
  STATIC_REQUIRE(std::is_nothrow_move_constructible_v<Dh::BobSecretKey>);
  STATIC_REQUIRE(std::is_same_v<params::P751::Prime, params::P751Cln::Prime>);
}

TEST_CASE("Keys come from the system by default, and never from a source that fails", "[protocol]") {
  using Dh = Exchange<params::P182>;
  CHECK(Dh::generate_bob().public_key != Dh::generate_bob().public_key);
  CHECK_THROWS_AS(Dh::generate_bob([](std::span<std::uint8_t>) { return false; }), std::runtime_error);
}

TEST_CASE("An exchange and a KEM run in 64 KB of stack and allocate nothing", "[protocol]") {
  const auto check = [](const auto& scheme) {
    CAPTURE(scheme.name, scheme.backend);
    Source random = SeededRandom{};
    bool agreed = false;
    const Resources used = resources_of([&] { agreed = scheme.round_trip(random); });
    CHECK(agreed);
    CHECK(used.allocations == 0);
    CHECK(used.stack_bytes <= 64 * 1024UL);
  };
  std::ranges::for_each(sets_with_vectors(), check);
  std::ranges::for_each(named(catalogue().kems, {"p434", "p503", "p610", "p751", "p751_cln"}), check);

  // The measure can fail.
  const Resources control = resources_of([] {
    detail::burn_stack<70'000>();
    detail::SecretVector<int>(1).clear();
  });
  CHECK(control.allocations == 1);
  CHECK(control.stack_bytes > 70'000);
}

}  // namespace sidh::test::exchange_test
