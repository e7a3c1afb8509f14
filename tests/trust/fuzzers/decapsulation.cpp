// Forged ciphertexts and secret keys, for both KEMs and for encryption.
#include <array>
#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>

#include "input.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test {
namespace {

using Set = params::P182;

template <class Scheme>
struct Honest {
  typename Scheme::KeyPair keys = Scheme::generate(SeededRandom{1});
  typename Scheme::Encapsulation sent = *Scheme::encapsulate(keys.public_key, SeededRandom{2});
};

template <class Scheme>
void ciphertext(Input& input) {
  static const Honest<Scheme> honest;
  const auto& [keys, sent] = honest;
  const auto forged = decode_forgery(input, sent.ciphertext);
  if (!forged) return;
  std::array<std::uint8_t, Set::message_bytes> rejection{};
  detail::shake256(rejection, {keys.secret_key.bytes().first(Set::message_bytes), forged->bytes()});
  expect(same(Scheme::decapsulate(keys.secret_key, *forged).bytes(),
              *forged == sent.ciphertext ? sent.shared_secret.bytes() : rejection),
         "a forgery gives the rejection key");
}

template <class Scheme>
void secret_key(Input& input) {
  static const Honest<Scheme> honest;
  const auto& [keys, sent] = honest;
  const auto forged = decode_forgery(input, keys.secret_key);
  if (!forged) return;
  expect(Scheme::public_key(*forged) == keys.public_key, "only the parts that no key depends on can change");
  expect(Scheme::decapsulate(*forged, sent.ciphertext) == sent.shared_secret, "a key that is read works");
}

void encryption(Input& input) {
  using Scheme = Pke<Set>;
  static const auto keys = Scheme::generate(SeededRandom{1});
  static const auto sent = *Scheme::encrypt(keys.public_key, std::array<std::uint8_t, 20>{}, SeededRandom{2});
  const auto forged = decode_forgery(input, sent);
  if (!forged) return;
  if (const auto message = Scheme::decrypt(keys.secret_key, *forged)) {
    expect(message->size() + Scheme::Ciphertext::overhead == forged->bytes().size(), "lengths match");
  }
}

}  // namespace
}  // namespace sidh::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sidh;
  using namespace sidh::test;
  Input{{data, size}}.choose(ciphertext<Kem<Set>>, ciphertext<CompressedKem<Set>>, secret_key<Kem<Set>>,
                             secret_key<CompressedKem<Set>>, encryption);
  return 0;
}
