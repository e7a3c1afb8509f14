// What version 1.0 wrote must always be read: fixtures/ holds a header from its generator and one
// value of each wire format. Never regenerate them. With any argument, this prints the record that a
// new fixture would hold.
#include <array>
#include <sidh/bigmont.hpp>
#include <sidh/compression.hpp>
#include <string>

#include "fixtures/stored.hpp"
#include "support/fixture.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test {
namespace {

using Set = params::Stored;

void check_exchange(const Fixture& fixture) {
  using Dh = Exchange<Set>;
  const auto alice = Dh::generate_alice(SeededRandom{1});
  const auto bob = Dh::generate_bob(SeededRandom{2});
  fixture.holds("alice_secret_key", alice.secret_key);
  fixture.holds("alice_public_key", alice.public_key);
  fixture.holds("alice_compressed_key", *compress(alice.public_key));
  fixture.holds("bob_secret_key", bob.secret_key);
  fixture.holds("bob_public_key", bob.public_key);
  fixture.holds("bob_compressed_key", *compress(bob.public_key));
  fixture.holds("shared_secret", *Dh::agree(alice.secret_key, bob.public_key));
  fixture.holds_bytes("fp2_element", Fp2<Set::Prime>{-1, 2}.to_bytes());
}

template <class Scheme>
void check_kem(const Fixture& fixture, const std::string& name) {
  const auto keys = Scheme::generate(SeededRandom{3});
  const auto sent = *Scheme::encapsulate(keys.public_key, SeededRandom{4});
  fixture.holds((name + "_secret_key").c_str(), keys.secret_key);
  fixture.holds((name + "_ciphertext").c_str(), sent.ciphertext);
  fixture.holds((name + "_shared_secret").c_str(), Scheme::decapsulate(keys.secret_key, sent.ciphertext));
}

void check_encryption_and_identification(const Fixture& fixture) {
  using Id = Identification<Set>;
  const auto keys = Id::generate(SeededRandom{1});
  const std::array<std::uint8_t, 3> message{1, 2, 3};
  fixture.holds("pke_ciphertext", *Pke<Set>::encrypt(keys.public_key, message, SeededRandom{5}));
  const auto commit = [&] { return Id::commit(keys.secret_key, SeededRandom{6}); };
  fixture.holds("commitment", commit().commitment());
  fixture.holds("challenge_1", Id::Challenge::from_bit(true));
  fixture.holds("response_0", *commit().respond(Id::Challenge::from_bit(false)));
  fixture.holds("response_1", *commit().respond(Id::Challenge::from_bit(true)));
}

void check_bigmont_and_hybrid(const Fixture& fixture) {
  const auto keys = BigMont::generate(SeededRandom{7});
  fixture.holds("bigmont_secret_key", keys.secret_key);
  fixture.holds("bigmont_public_key", keys.public_key);
  fixture.holds("bigmont_shared_secret", *BigMont::agree(keys.secret_key, keys.public_key));
  const auto alice = Hybrid::generate_alice(SeededRandom{8});
  const auto bob = Hybrid::generate_bob(SeededRandom{9});
  fixture.holds("hybrid_alice_secret_key", alice.secret_key);
  fixture.holds("hybrid_alice_public_key", alice.public_key);
  fixture.holds("hybrid_bob_secret_key", bob.secret_key);
  fixture.holds("hybrid_bob_public_key", bob.public_key);
  fixture.holds("hybrid_shared_secret", *Hybrid::agree(alice.secret_key, bob.public_key));
}

}  // namespace
}  // namespace sidh::test

int main(int argc, char** /*argv*/) {
  using namespace sidh;
  using namespace sidh::test;
  const Fixture fixture{"formats.rsp", argc > 1};
  check_exchange(fixture);
  check_kem<Kem<Set>>(fixture, "kem");
  check_kem<CompressedKem<Set>>(fixture, "compressed_kem");
  check_encryption_and_identification(fixture);
  check_bigmont_and_hybrid(fixture);
}
