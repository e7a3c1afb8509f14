#include <sidh/params/p182.hpp>
#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::pke_test {
namespace {

using Cipher = Pke<params::P182>;
constexpr std::size_t overhead = Cipher::Ciphertext::overhead;

Result<Bytes> decrypt(const Cipher::SecretKey& secret, ByteView bytes) {
  const auto ciphertext = Cipher::Ciphertext::from_bytes(bytes);
  return ciphertext ? Cipher::decrypt(secret, *ciphertext) : ciphertext.error();
}

}  // namespace

TEST_CASE("Messages of any length decrypt, with the right key only", "[protocol]") {
  SeededRandom random;
  const auto keys = Cipher::generate(random);
  const auto stranger = Cipher::generate(random);
  CHECK(Cipher::public_key(keys.secret_key) == keys.public_key);
  for (const std::size_t size : {0U, 1U, 135U, 136U, 137U, 10'000U}) {
    CAPTURE(size);
    Bytes message(size);
    random(message);
    const Bytes ciphertext = *bytes_of(Cipher::encrypt(keys.public_key, message, random));
    CHECK(ciphertext.size() == overhead + size);
    CHECK(text(decrypt(keys.secret_key, ciphertext)) == to_hex(message));
    CHECK(*bytes_of(Cipher::encrypt(keys.public_key, message, random)) != ciphertext);
    if (size > 1) CHECK(*decrypt(stranger.secret_key, ciphertext) != message);
  }
}

TEST_CASE("Encryption is malleable, and a malformed ciphertext is an error", "[protocol]") {
  SeededRandom random;
  const auto keys = Cipher::generate(random);
  const Bytes message(16, 0x55);
  const Bytes ciphertext = *bytes_of(Cipher::encrypt(keys.public_key, message, random));
  const auto opened = [&](ByteView bytes) { return text(decrypt(keys.secret_key, bytes)); };

  CHECK(opened(with_bit_flipped(ciphertext, 8 * overhead + 9)) == to_hex(with_bit_flipped(message, 9)));
  CHECK(opened(ByteView{ciphertext}.first(overhead - 1)) == "wrong_length");
  CHECK(opened(Bytes(ciphertext.size())) == "singular_curve");
  CHECK(opened(Bytes(ciphertext.size(), 0xFF)) == "not_canonical");
  CHECK(opened(with_bit_flipped(ciphertext, 0)) == "wrong_order");
  CHECK(opened(keys.public_key.bytes()) == "wrong_order");

  const auto zero_key = Cipher::PublicKey::from_bytes(Bytes(Cipher::PublicKey::size));
  CHECK(verdict(Cipher::encrypt(*zero_key, message, random)) == "singular_curve");
}

}  // namespace sidh::test::pke_test
