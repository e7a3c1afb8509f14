// No bit of a key, a ciphertext or a proof is ignored.
#include <cstddef>
#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>
#include <vector>

#include "support/expect.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test {
namespace {

using Set = params::P182;
using Dh = Exchange<Set>;

/// accepts() holds for the honest value, and for none that differs in one bit and still decodes.
template <class T, class Accepts>
void check_every_bit(const char* claim, const T& honest, Accepts accepts) {
  expect(accepts(honest), "the honest value is accepted");
  for (std::size_t bit = 0; bit < 8 * T::size; ++bit) {
    std::vector bytes(honest.bytes().begin(), honest.bytes().end());
    bytes[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    const auto forged = T::from_bytes(bytes);
    expect(!forged || !accepts(*forged), claim);
  }
}

void check_keys(const auto& owner, const auto& peer) {
  check_every_bit("a changed key is invalid", owner.public_key,
                  [](const auto& key) { return Dh::validate(key, SeededRandom{}).has_value(); });
  // Most changes to a compressed key give another valid key.
  const auto original = *decompress(*compress(owner.public_key));
  check_every_bit("a changed compressed key is another key", *compress(owner.public_key),
                  [&](const auto& key) {
                    const auto back = decompress(key);
                    return back && *back == original;
                  });
  const auto shared = *Dh::agree(owner.secret_key, peer.public_key);
  check_every_bit("a changed secret gives another shared secret", owner.secret_key,
                  [&](const auto& secret) { return *Dh::agree(secret, peer.public_key) == shared; });
}

template <class Scheme>
void check_ciphertext() {
  const auto keys = Scheme::generate(SeededRandom{1});
  const auto sent = *Scheme::encapsulate(keys.public_key, SeededRandom{2});
  check_every_bit("a changed ciphertext is rejected", sent.ciphertext, [&](const auto& ciphertext) {
    return Scheme::decapsulate(keys.secret_key, ciphertext) == sent.shared_secret;
  });
}

void check_proof(const Dh::AliceKeyPair& keys, bool bit) {
  using Id = Identification<Set>;
  auto prover = Id::commit(keys.secret_key, SeededRandom{3});
  const auto commitment = prover.commitment();
  const auto challenge = Id::Challenge::from_bit(bit);
  const auto response = *std::move(prover).respond(challenge);
  const auto holds = [&](const auto&... round) { return Id::verify(keys.public_key, round...).has_value(); };
  check_every_bit("a changed commitment fails", commitment,
                  [&](const auto& forged) { return holds(forged, challenge, response); });
  check_every_bit("a changed challenge fails", challenge,
                  [&](const auto& forged) { return holds(commitment, forged, response); });
  check_every_bit("a changed response fails", response,
                  [&](const auto& forged) { return holds(commitment, challenge, forged); });
}

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh;
  using namespace sidh::test;
  const auto alice = Dh::generate_alice(SeededRandom{1});
  const auto bob = Dh::generate_bob(SeededRandom{2});
  check_keys(alice, bob);
  check_keys(bob, alice);
  check_ciphertext<Kem<Set>>();
  check_ciphertext<CompressedKem<Set>>();
  check_proof(alice, false);
  check_proof(alice, true);
}
