// Every operation on a secret, under Valgrind, with what it may disclose.
// The argument is the backend that must be in use.
#include "support/taint.hpp"
// The library comes second.
#include <array>
#include <limits>
#include <sidh/bigmont.hpp>
#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>
#include <sidh/params/p434.hpp>

namespace sidh::test {
namespace {

constexpr Disclosure nothing{};
constexpr Disclosure validity{.verdicts = 1};

template <class Value>
constexpr Disclosure only{.bytes = Value::size};

/// Compression declassifies the pairings of the public key, for as many candidates as the search for
/// a basis takes, and then whether two signs agree.
constexpr Disclosure pairings(std::size_t verdicts) {
  return {.verdicts = verdicts + 1, .bytes = std::numeric_limits<std::size_t>::max()};
}

template <class Dh>
void check_exchange(SecretRandom& random) {
  constexpr Disclosure key = only<typename Dh::AlicePublicKey>;
  const auto alice = disclosing(key, "generate_alice", [&] { return Dh::generate_alice(random); });
  const auto bob = disclosing(key, "generate_bob", [&] { return Dh::generate_bob(random); });
  const auto hers =
      disclosing(validity, "agree", [&] { return Dh::agree(alice.secret_key, bob.public_key); });
  const auto his = disclosing(validity, "agree", [&] { return Dh::agree(bob.secret_key, alice.public_key); });
  expect_secrets(true, hers->bytes(), his->bytes());
  expect(disclosing(validity, "==", [&] { return *hers == *his; }), "the parties agree");

  // One verdict for the range of a secret, and one more for the BigMont half of a hybrid, which also computes
  // its public key again.
  const auto reread = disclosing({.verdicts = 2, .bytes = key.bytes}, "SecretKey::from_bytes",
                                 [&] { return Dh::BobSecretKey::from_bytes(bob.secret_key.bytes()); });
  expect_secrets(true, reread->bytes(), bob.secret_key.bytes());
}

/// Anyone can tell that a ciphertext's points are no basis, and the isogeny secret must not meet
/// them. With the rejection secret public, the result is then public too.
template <class Scheme>
void check_points_come_first(const typename Scheme::SecretKey& secret_key,
                             const typename Scheme::Ciphertext& honest) {
  make_public(secret_key.bytes().first(Scheme::SharedSecret::size));
  expect(is_secret(Scheme::decapsulate(secret_key, honest).bytes()), "good points meet the secret");

  std::array<std::uint8_t, Scheme::Ciphertext::size> crafted{};
  const auto is_refused_early = [&] {
    return !is_secret(Scheme::decapsulate(secret_key, *Scheme::Ciphertext::from_bytes(crafted)).bytes());
  };
  expect(is_refused_early(), "zeros do not meet the secret");
  std::ranges::copy(honest.bytes(), crafted.begin());
  crafted[crafted.size() / 2] ^= 1;
  expect(is_refused_early(), "points of the wrong order do not meet the secret");
}

template <class Scheme>
void check_kem(SecretRandom& random, Disclosure by_generate, Disclosure by_encapsulate) {
  using Ciphertext = typename Scheme::Ciphertext;
  const auto keys = disclosing(by_generate, "generate", [&] { return Scheme::generate(random); });
  const auto sent =
      disclosing(by_encapsulate, "encapsulate", [&] { return Scheme::encapsulate(keys.public_key, random); });
  const auto decapsulate = [&](const Ciphertext& ciphertext) {
    return disclosing(nothing, "decapsulate",
                      [&] { return Scheme::decapsulate(keys.secret_key, ciphertext); });
  };
  expect_secrets(true, decapsulate(sent->ciphertext).bytes(), sent->shared_secret.bytes());

  std::vector forged(sent->ciphertext.bytes().begin(), sent->ciphertext.bytes().end());
  forged.back() ^= 1;
  expect_secrets(false, decapsulate(*Ciphertext::from_bytes(forged)).bytes(), sent->shared_secret.bytes());

  const auto reread =
      disclosing({.verdicts = by_generate.verdicts + 3, .bytes = by_generate.bytes}, "SecretKey::from_bytes",
                 [&] { return Scheme::SecretKey::from_bytes(keys.secret_key.bytes()); });
  expect_secrets(true, reread->bytes(), keys.secret_key.bytes());
  check_points_come_first<Scheme>(keys.secret_key, sent->ciphertext);
}

template <class Set>
void check_kems(SecretRandom& random) {
  using Plain = Kem<Set>;
  constexpr std::size_t key_size = Plain::PublicKey::size;
  check_kem<Plain>(random, {.bytes = key_size}, {.verdicts = 1, .bytes = key_size + Plain::Ciphertext::size});
  check_kem<CompressedKem<Set>>(random, pairings(0), pairings(1));
}

template <class Set>
void check_encryption(SecretRandom& random) {
  using Scheme = Pke<Set>;
  std::array<std::uint8_t, 200> message{};
  random(message);
  const auto keys = Scheme::generate(random);
  const auto sent = disclosing({.verdicts = 1, .bytes = Scheme::Ciphertext::overhead + message.size()},
                               "encrypt", [&] { return Scheme::encrypt(keys.public_key, message, random); });
  expect(!is_secret(sent->bytes()), "a ciphertext is public");
  const auto received =
      disclosing(validity, "decrypt", [&] { return Scheme::decrypt(keys.secret_key, *sent); });
  expect_secrets(true, *received, message);
}

template <class Set>
void check_prover(SecretRandom& random) {
  using Id = Identification<Set>;
  const auto keys = Id::generate(random);
  for (const bool bit : {false, true}) {
    const auto challenge = Id::Challenge::from_bit(bit);
    auto prover = disclosing(only<typename Id::Commitment>, "commit",
                             [&] { return Id::commit(keys.secret_key, random); });
    const auto commitment = prover.commitment();
    const auto response = disclosing(only<typename Id::Response>, "respond",
                                     [&] { return std::move(prover).respond(challenge); });
    expect(Id::verify(keys.public_key, commitment, challenge, *response).has_value(), "the proof holds");
  }
}

/// What another scheme would lift from this library.
template <class Set>
void check_arithmetic(SecretRandom& random) {
  using F = Fp2<typename Set::Prime>;
  const F x = F::random(random);
  std::array<std::uint8_t, 8> k{};
  random(k);
  const auto curve = starting_curve<Set>();
  const auto basis = starting_basis<Set, Party::alice>();
  const auto stays_secret = [](Disclosure allowed, const char* name, auto operation) {
    expect(is_secret(disclosing(allowed, name, operation).to_bytes()), "the result is secret");
  };
  stays_secret(nothing, "inverse and pow", [&] { return x.inverse().pow(k); });
  stays_secret(nothing, "is_square in Fp2", [&] { return F::select(x.is_square(), F::one(), F{}); });
  stays_secret(nothing, "is_square in Fp", [&] { return F::select(x.real().is_square(), F::one(), F{}); });
  stays_secret(validity, "division", [&] { return F::one() / x; });
  stays_secret(validity, "sqrt in Fp2", [&] { return *x.square().sqrt(); });
  stays_secret(validity, "sqrt in Fp", [&] { return *x.real().square().sqrt(); });
  stays_secret(nothing, "ladder", [&] { return ladder(curve, Point<F>{x}, k).x; });
  stays_secret(nothing, "linear_combination", [&] { return linear_combination(curve, basis, k, k).x; });
  stays_secret(validity, "isogeny_chain", [&] {
    return isogeny_chain<2>(curve, three_point_ladder(curve, basis, k), Set::Alice::exponent)->j_invariant();
  });
}

}  // namespace
}  // namespace sidh::test

int main(int argc, char** argv) {
  using namespace sidh;
  using namespace sidh::test;
  const std::span arguments{argv, static_cast<std::size_t>(argc)};
  expect(RUNNING_ON_VALGRIND != 0, "this runs under Valgrind's Memcheck");
  expect(argc == 2 && backend_name() == arguments[1], "the argument names the backend in use");

  SecretRandom random;
  check_exchange<Exchange<params::P434>>(random);
  check_kems<params::P434>(random);
  check_encryption<params::P434>(random);
  check_prover<params::P434>(random);
  check_arithmetic<params::P434>(random);
  check_kems<params::P182>(random);  // an odd power of two, whose walks end differently
  check_exchange<Hybrid>(random);    // BigMont, twelve limbs, and secrets drawn by reduction
}
