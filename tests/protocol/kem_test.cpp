#include <functional>
#include <string>
#include <utility>

#include <sidh/core/shake256.hpp>

#include <sidh/params/p431.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/sidh.hpp>

#include "catalogue/catalogue.hpp"
#include "examples/nist/api.h"
#include "support/catch.hpp"
#include "support/nist_drbg.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::kem_test {
namespace {

std::vector<KemApi> sike_sets() { return named(catalogue().kems, {"p434", "p503", "p610", "p751"}); }

std::string shake(std::initializer_list<ByteView> parts, std::size_t size) {
  Bytes out(size);
  detail::shake256(out, parts);
  return to_hex(out);
}

/// SHAKE256 over pk, sk, ct and ss of the 100 records of NIST's file, made afresh. The shorter
/// vector files cover decapsulation.
std::string digest_of_nist_file(const KemApi& kem) {
  NistDrbg seeds = NistDrbg::for_seeds();
  Bytes records;
  for (int count = 0; count < 100; ++count) {
    NistDrbg::Seed seed{};
    seeds(seed);
    NistDrbg random{seed};
    const Keys keys = kem.generate(std::ref(random));
    const Encapsulated sent = *kem.encapsulate(keys.public_key, std::ref(random));
    records = joined({records, keys.public_key, keys.secret_key, sent.ciphertext, sent.shared_secret});
  }
  return shake({records}, 32);
}

std::string digest_of_nist_file(const std::string& set) {
  return digest_of_nist_file(entry(catalogue().kems, set));
}

Source harness_source;  // behind randombytes()

/// examples/nist, called as NIST's harness calls it.
KemApi nist_example() {
  KemApi kem{};
  kem.generate = [](Source random) {
    harness_source = std::move(random);
    Keys keys{Bytes(CRYPTO_SECRETKEYBYTES), Bytes(CRYPTO_PUBLICKEYBYTES)};
    REQUIRE(crypto_kem_keypair(keys.public_key.data(), keys.secret_key.data()) == 0);
    return keys;
  };
  kem.encapsulate = [](ByteView key, Source random) -> Result<Encapsulated> {
    harness_source = std::move(random);
    Encapsulated sent{Bytes(CRYPTO_CIPHERTEXTBYTES), Bytes(CRYPTO_BYTES)};
    REQUIRE(crypto_kem_enc(sent.ciphertext.data(), sent.shared_secret.data(), key.data()) == 0);
    return sent;
  };
  return kem;
}

}  // namespace

extern "C" int randombytes(unsigned char* x, unsigned long long xlen) {
  if (!harness_source) return -1;
  harness_source({x, static_cast<std::size_t>(xlen)});
  return 0;
}

TEST_CASE("The example with NIST's interface takes its randomness from the harness", "[nist]") {
  CHECK(digest_of_nist_file(nist_example()) == digest_of_nist_file("p434"));

  harness_source = nullptr;
  Bytes keys(CRYPTO_PUBLICKEYBYTES + CRYPTO_SECRETKEYBYTES);
  CHECK(crypto_kem_keypair(keys.data(), &keys[CRYPTO_PUBLICKEYBYTES]) == -1);
  CHECK(keys == Bytes(keys.size()));
}

TEST_CASE("All 400 records of NIST's files come out byte for byte", "[nist]") {
  CHECK(digest_of_nist_file("p434") == "6BADE43717EE0B484CA6392D731F2E745887BEFBFE9824B2373E0B2304CFBC72");
  CHECK(digest_of_nist_file("p503") == "512910AFDA8DC91FE8E69F63F8A35AE8C61F962A256CA0C29422F10270402D60");
  CHECK(digest_of_nist_file("p610") == "D8919AE7A636D840C372AAA9AE3315620A195ABBB20116C32AC8473F3FDD0CAA");
  CHECK(digest_of_nist_file("p751") == "68503E3EC6A26A8423667CBFBB1C365CEA4466BAA71E21B2C32A82A3C5093DA5");
}

TEST_CASE("SIKE gives the known answers on every backend", "[protocol]") {
  for (const auto& kem : sike_sets()) {
    for (const Record& record : read_vectors("sike_" + kem.name)) {
      CAPTURE(kem.name, kem.backend, record.text("count"));
      CHECK(text(kem.public_key(record.bytes("sk"))) == record.text("pk"));
      const Encapsulated sent = *kem.encapsulate(record.bytes("pk"), replay(record.bytes("m")));
      CHECK(to_hex(sent.ciphertext) == record.text("ct"));
      CHECK(to_hex(sent.shared_secret) == record.text("ss"));
      CHECK(text(kem.decapsulate(record.bytes("sk"), record.bytes("ct"))) == record.text("ss"));
    }
  }
}

TEST_CASE("SIKE rejects forged ciphertexts implicitly on every backend", "[protocol]") {
  for (const auto& kem : sike_sets()) {
    for (const Record& record : read_vectors("sike_reject_" + kem.name)) {
      CAPTURE(kem.name, kem.backend, record.comments);
      CHECK(text(kem.decapsulate(record.bytes("sk"), record.bytes("ct"))) == record.text("ss"));
    }
  }
}

TEST_CASE("The KEM works on sets other than SIKE's", "[protocol]") {
  for (const auto& kem :
       named(catalogue().kems, {"p182", "p217", "p964", "p751_cln", "three_five", "tight192", "twist125"})) {
    CAPTURE(kem.name);
    const Keys keys = kem.generate(SeededRandom{1});
    const Encapsulated sent = *kem.encapsulate(keys.public_key, SeededRandom{2});
    CHECK(text(kem.public_key(keys.secret_key)) == to_hex(keys.public_key));
    CHECK(text(kem.decapsulate(keys.secret_key, sent.ciphertext)) == to_hex(sent.shared_secret));
  }
}

TEST_CASE("Any flipped bit of a ciphertext gives the rejection key", "[protocol]") {
  const KemApi kem = entry(catalogue().kems, "p182");
  const Keys keys = kem.generate(SeededRandom{3});
  const Encapsulated sent = *kem.encapsulate(keys.public_key, SeededRandom{4});
  const ByteView rejection_secret = ByteView{keys.secret_key}.first(sent.shared_secret.size());
  for (std::size_t bit = 0; bit < 8 * sent.ciphertext.size(); ++bit) {
    CAPTURE(bit);
    const Bytes forged = with_bit_flipped(sent.ciphertext, bit);
    CHECK(text(kem.decapsulate(keys.secret_key, forged)) ==
          shake({rejection_secret, forged}, rejection_secret.size()));
  }
}

TEST_CASE("The KEM refuses malformed keys and lengths", "[protocol]") {
  const KemApi kem = entry(catalogue().kems, "p434");
  const Record record = read_vectors("sike_p434").front();
  const Bytes secret = record.bytes("sk");
  const Bytes key = record.bytes("pk");
  const Bytes ciphertext = record.bytes("ct");
  const std::size_t top_bit_of_scalar = 8 * (secret.size() - key.size()) - 1;

  CHECK(verdict(kem.encapsulate(ciphertext, SeededRandom{})) == "wrong_length");
  CHECK(verdict(kem.encapsulate(Bytes(key.size(), 0xFF), SeededRandom{})) == "not_canonical");
  CHECK(verdict(kem.encapsulate(Bytes(key.size()), SeededRandom{})) == "singular_curve");
  CHECK(verdict(kem.encapsulate(with_bit_flipped(key, 0), SeededRandom{})) == "wrong_order");
  CHECK(verdict(kem.decapsulate(secret, key)) == "wrong_length");
  CHECK(verdict(kem.decapsulate(key, ciphertext)) == "wrong_length");
  CHECK(verdict(kem.decapsulate(with_bit_flipped(secret, top_bit_of_scalar), ciphertext)) == "out_of_range");
  CHECK(verdict(kem.decapsulate(with_bit_flipped(secret, 8 * secret.size() - 1), ciphertext)) ==
        "not_canonical");
  // One bit of the secret, and one of the public key beside it.
  for (const std::size_t bit : {top_bit_of_scalar - 8, top_bit_of_scalar + 1}) {
    const Bytes damaged = with_bit_flipped(secret, bit);
    CHECK(verdict(kem.decapsulate(damaged, ciphertext)) == "mismatched_key");
    CHECK(verdict(Kem<params::P434>::SecretKey::from_bytes(damaged, unchecked)) == "ok");
  }
}

TEST_CASE("The bytes of a temporary outlive it", "[protocol]") {
  using Dh = Exchange<params::P431>;
  const auto alice = Dh::generate_alice(SeededRandom{1});
  const auto bob = Dh::generate_bob(SeededRandom{2});
  const auto shared = *Dh::agree(alice.secret_key, bob.public_key);
  const auto key = Dh::public_key(alice.secret_key).bytes();
  const auto secret = Dh::agree(alice.secret_key, bob.public_key)->bytes();  // whose owner has wiped itself
  const auto text = Pke<params::P431>::encrypt(alice.public_key, Bytes(5), SeededRandom{})->bytes();
  const auto other = *Pke<params::P431>::encrypt(alice.public_key, Bytes(5), SeededRandom{});
  CHECK(to_hex(key) == to_hex(alice.public_key.bytes()));
  CHECK(to_hex(secret) == to_hex(shared.bytes()));
  CHECK((to_hex(text) == to_hex(other.bytes()) && text.data() != other.bytes().data()));
}

}  // namespace sidh::test::kem_test
