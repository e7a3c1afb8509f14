#include <algorithm>
#include <string>

#include <sidh/bigmont.hpp>

#include "catalogue/catalogue.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::hybrid_test {
namespace {

using F = Fp<primes::P751>;

template <class Ecdh>
void check_known_answers() {
  for (const Record& record : read_vectors("bigmont")) {
    CAPTURE(record.comments);
    const auto alice = *Ecdh::SecretKey::from_bytes(record.bytes("sk_a"));
    const auto bob = *Ecdh::SecretKey::from_bytes(record.bytes("sk_b"));
    const auto alice_key = Ecdh::public_key(alice);
    const auto bob_key = Ecdh::public_key(bob);
    CHECK(to_hex(alice_key.bytes()) == record.text("pk_a"));
    CHECK(to_hex(bob_key.bytes()) == record.text("pk_b"));
    CHECK(text(bytes_of(Ecdh::agree(alice, bob_key))) == record.text("ss"));
    CHECK(text(bytes_of(Ecdh::agree(bob, alice_key))) == record.text("ss"));
  }
}

/// r, from the comment at the top of the vectors.
Bytes group_order() {
  const auto comments = read_vector_file(vector_path("bigmont")).preamble.comments;
  const auto line = std::ranges::find_if(comments, [](const std::string& c) { return c.starts_with("r: "); });
  Bytes order = from_hex(line->substr(3));
  std::ranges::reverse(order);
  return order;
}

}  // namespace

TEST_CASE("BigMont gives the known answers on every backend", "[protocol]") {
  check_known_answers<BigMont>();
  for_each_lesser_backend<primes::P751>([]<class Backend>(Backend) {
    check_known_answers<detail::BasicBigMont<PrimeOn<primes::P751, Backend>>>();
  });
}

TEST_CASE("BigMont's secrets lie in [1, r - 1]", "[protocol]") {
  const Bytes order = group_order();
  CHECK(verdict(BigMont::SecretKey::from_bytes(Bytes(94))) == "out_of_range");
  CHECK(verdict(BigMont::SecretKey::from_bytes(order)) == "out_of_range");
  CHECK(verdict(BigMont::SecretKey::from_bytes(Bytes(93, 1))) == "wrong_length");

  // r - 1 negates the base point.
  const auto last = BigMont::SecretKey::from_bytes(with_bit_flipped(order, 0));
  CHECK(to_hex(BigMont::public_key(*last).bytes()) == to_hex(F{3}.to_bytes()));

  const auto least = BigMont::generate([](std::span<std::uint8_t> out) { std::ranges::fill(out, 0); });
  CHECK(to_hex(least.secret_key.bytes()) == to_hex(F{1}.to_bytes()));
}

TEST_CASE("BigMont refuses a key of small order, or one that is not canonical", "[protocol]") {
  const auto keys = BigMont::generate(SeededRandom{});
  for (const F& x : {F{0}, F{1}, F{-1}}) {
    CHECK(verdict(BigMont::agree(keys.secret_key, *BigMont::PublicKey::from_bytes(x.to_bytes()))) ==
          "wrong_order");
  }
  CHECK(verdict(BigMont::PublicKey::from_bytes(Bytes(94, 0xFF))) == "not_canonical");
}

TEST_CASE("The hybrid hashes both known secrets and both public keys", "[protocol]") {
  const ExchangeApi hybrid = entry(catalogue().exchanges, "hybrid");
  const Record isogeny = read_vectors("sidh_p751_cln").back();
  const Record classical = read_vectors("bigmont").back();
  const auto both = [&](const std::string& name) {
    return joined({isogeny.bytes(name), classical.bytes(name)});
  };
  const Bytes alice = joined({both("sk_a"), both("pk_a")});
  const Bytes bob = joined({both("sk_b"), both("pk_b")});

  Bytes expected(Hybrid::SharedSecret::size);
  detail::shake256(expected, {both("ss"), both("pk_a"), both("pk_b")});
  CHECK(hybrid.alice.public_size == 658);
  CHECK(hybrid.bob.public_size == 658);
  CHECK(text(hybrid.alice.public_key(alice)) == to_hex(both("pk_a")));
  CHECK(text(hybrid.alice.agree(alice, both("pk_b"))) == to_hex(expected));
  CHECK(text(hybrid.bob.agree(bob, both("pk_a"))) == to_hex(expected));

  SECTION("and fails if either half does") {
    CHECK(verdict(hybrid.alice.agree(alice, joined({isogeny.bytes("pk_b"), Bytes(94)}))) == "wrong_order");
    CHECK(verdict(hybrid.alice.agree(alice, joined({Bytes(564), classical.bytes("pk_b")}))) ==
          "singular_curve");
    CHECK(verdict(hybrid.bob.validate(joined({isogeny.bytes("pk_b"), Bytes(94, 0xFF)}), SeededRandom{})) ==
          "not_canonical");
    CHECK(verdict(hybrid.bob.validate(both("pk_a"), SeededRandom{})) == "wrong_order");
    CHECK(verdict(hybrid.alice.agree(both("sk_a"), both("pk_b"))) == "wrong_length");
    for (const std::size_t byte : {1U, 50U})  // in each secret
      CHECK(verdict(hybrid.alice.public_key(with_bit_flipped(alice, 8 * byte))) == "mismatched_key");
  }
}

}  // namespace sidh::test::hybrid_test
