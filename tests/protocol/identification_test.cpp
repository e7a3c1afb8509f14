#include <algorithm>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <sidh/params/p182.hpp>
#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::identification_test {
namespace {

using Set = params::P182;
using Id = Identification<Set>;
using F = Fp2<primes::P182>;

/// What the other side makes of a message's bytes.
template <class Message>
Message sent(const Message& message) {
  return *Message::from_bytes(message.bytes());
}

template <class Scheme>
bool is_accepted(const typename Scheme::SecretKey& secret, const typename Scheme::PublicKey& key,
                 std::size_t rounds, SeededRandom& random) {
  typename Scheme::Verifier verifier{key, rounds};
  while (!verifier.finished()) {
    auto prover = Scheme::commit(secret, random);
    const auto challenge = sent(*verifier.challenge(sent(prover.commitment()), random));
    if (!verifier.check(sent(*std::move(prover).respond(challenge)))) break;
  }
  return verifier.accepted();
}

/// One round, as bytes that a test can tamper with.
struct Transcript {
  Bytes commitment;
  bool challenge;
  Bytes response;

  [[nodiscard]] std::string judged_for(const Id::PublicKey& key) const {
    const auto first = Id::Commitment::from_bytes(commitment);
    const auto last = Id::Response::from_bytes(response);
    if (!first || !last) return first ? verdict(last) : verdict(first);
    return verdict(Id::verify(key, *first, Id::Challenge::from_bit(challenge), *last));
  }
};

/// One seed gives one commitment, whatever the challenge.
Transcript round_of(const Id::SecretKey& secret, bool challenge, std::uint64_t seed = 0) {
  auto prover = Id::commit(secret, SeededRandom{seed});
  Bytes commitment = bytes_of(prover.commitment());
  return {commitment, challenge, *bytes_of(std::move(prover).respond(Id::Challenge::from_bit(challenge)))};
}

template <class Prover>
constexpr bool answers_and_lives =
    requires(Prover& prover, Id::Challenge challenge) { prover.respond(challenge); };

}  // namespace

TEST_CASE("An honest prover always passes, and the holder of another key does not", "[protocol]") {
  SeededRandom random;
  const auto keys = Id::generate(random);
  CHECK(is_accepted<Id>(keys.secret_key, keys.public_key, 40, random));
  CHECK_FALSE(is_accepted<Id>(Id::generate(random).secret_key, keys.public_key, 40, random));

  using Toy = Identification<params::P431>;
  for (std::uint8_t k = 0; k < 16; ++k) {
    const auto secret = Toy::SecretKey::from_bytes(Bytes{k});
    CHECK(is_accepted<Toy>(*secret, Toy::public_key(*secret), 100, random));
  }
}

TEST_CASE("An impostor who prepares for one challenge fails the other", "[protocol]") {
  const auto victim = Id::generate(SeededRandom{1}).public_key;
  const auto impostor = Id::generate(SeededRandom{2}).secret_key;
  Transcript vertical = round_of(impostor, false);
  Transcript lower = round_of(impostor, true);

  SECTION("with a lower isogeny of her own") {
    CHECK(lower.judged_for(victim) == "ok");
    CHECK(vertical.judged_for(victim) == "wrong_curve");
  }
  SECTION("with the vertical isogeny from the victim's curve") {
    using Dh = Exchange<Set>;
    const auto nonce =
        Dh::BobSecretKey::from_bytes(ByteView{vertical.response}.first(Dh::BobSecretKey::size));
    vertical.commitment =
        joined({ByteView{vertical.commitment}.first(F::size), Dh::agree(*nonce, victim)->bytes()});
    lower.commitment = vertical.commitment;
    CHECK(vertical.judged_for(victim) == "ok");
    CHECK(lower.judged_for(victim) == "wrong_curve");
  }
}

TEST_CASE("Wrong orders, wrong curves and truncated messages are refused", "[protocol]") {
  const auto keys = Id::generate(SeededRandom{3});
  for (const bool challenge : {false, true}) {
    CAPTURE(challenge);
    const Transcript honest = round_of(keys.secret_key, challenge);
    const ByteView commitment = honest.commitment;
    const auto judged = [&](ByteView first, ByteView last) {
      return Transcript{joined({first}), challenge, joined({last})}.judged_for(keys.public_key);
    };
    CHECK(judged(commitment, honest.response) == "ok");
    CHECK(judged(commitment.subspan(1), honest.response) == "wrong_length");
    CHECK(judged(commitment, ByteView{honest.response}.subspan(1)) == "wrong_length");
    CHECK(judged(Bytes(commitment.size(), 0xFF), honest.response) == "not_canonical");
    CHECK(judged(commitment, Bytes(F::size, 0xFF)) == "not_canonical");
    CHECK(judged(joined({F{2}.to_bytes(), commitment.last(F::size)}), honest.response) == "singular_curve");
    CHECK(judged(with_bit_flipped(commitment, 8 * F::size), honest.response) == "wrong_curve");
    CHECK(judged(with_bit_flipped(commitment, 0), honest.response) ==
          (challenge ? "wrong_order" : "wrong_curve"));
    if (challenge) {
      const auto curve = *Curve<F>::from_coefficient(*F::from_bytes(commitment.first(F::size)));
      const auto doubled = curve.doubled(Point<F>{*F::from_bytes(honest.response)});
      CHECK(judged(commitment, doubled.abscissa()->to_bytes()) == "wrong_order");
    }
  }
  CHECK(verdict(Id::Challenge::from_bytes(Bytes{2})) == "out_of_range");
  CHECK(verdict(Id::Challenge::from_bytes({})) == "wrong_length");
}

TEST_CASE("A commitment is answered only once", "[protocol]") {
  STATIC_REQUIRE_FALSE(std::is_copy_constructible_v<Id::Prover>);
  STATIC_REQUIRE_FALSE(answers_and_lives<Id::Prover>);

  // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move): that is the misuse under test
  auto first = Id::commit(Id::generate(SeededRandom{}).secret_key, SeededRandom{});
  auto second = std::move(first);
  CHECK(verdict(std::move(first).respond(Id::Challenge::from_bit(false))) == "out_of_turn");
  CHECK(verdict(std::move(second).respond(Id::Challenge::from_bit(false))) == "ok");
  CHECK(verdict(std::move(second).respond(Id::Challenge::from_bit(true))) == "out_of_turn");
  // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

TEST_CASE("A verifier gives no second chance", "[protocol]") {
  SeededRandom random;
  const auto keys = Id::generate(random);
  auto prover = Id::commit(keys.secret_key, random);
  const auto commitment = prover.commitment();
  const auto junk = *Id::Response::from_bytes(Bytes(F::size, 0xFF));
  Id::Verifier verifier{keys.public_key, 1};
  CHECK_FALSE(verifier.accepted());

  SECTION("after a wrong response") {
    const auto challenge = *verifier.challenge(commitment, random);
    CHECK(verdict(verifier.check(junk)) == "not_canonical");
    const auto honest = *std::move(prover).respond(challenge);
    CHECK(verdict(verifier.check(honest)) == "out_of_turn");
  }
  SECTION("to a prover who asks for another challenge") {
    CHECK(verdict(verifier.challenge(commitment, random)) == "ok");
    CHECK(verdict(verifier.challenge(commitment, random)) == "out_of_turn");
  }
  SECTION("to a response before any challenge") { CHECK(verdict(verifier.check(junk)) == "out_of_turn"); }
  CHECK(verifier.finished());
  CHECK_FALSE(verifier.accepted());
  CHECK_THROWS_AS(Id::Verifier(keys.public_key, 0), std::invalid_argument);
}

}  // namespace sidh::test::identification_test
