#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include <sidh/params/p434_compressed.hpp>
#include <sidh/sidh.hpp>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"
#include "support/nist_drbg.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::compressed_kem_test {
namespace {

struct SikeSet {
  std::string_view name;
  std::size_t twos;  // the power of two in p + 1
  // NIST names a file by the length of its secret keys.
  int plain_file;
  int compressed_file;
};

constexpr std::array<SikeSet, 4> sike_sets{
    {{"p434", 216, 374, 350}, {"p503", 250, 434, 407}, {"p610", 305, 524, 491}, {"p751", 372, 644, 602}}};

KemApi compressed_kem(const SikeSet& set) {
  return entry(catalogue().kems, std::string{set.name} + "_compressed");
}

/// The ciphertext with its four scalars negated modulo 2^twos.
Bytes negated(Bytes ciphertext, std::size_t twos) {
  const std::size_t scalar_bits = (twos + 7) / 8 * 8;
  for (std::size_t first = 0; first < 4 * scalar_bits; first += scalar_bits) {
    // Negating flips every bit above the lowest that is set.
    bool above = false;
    for (std::size_t bit = first; bit < first + twos; ++bit) {
      const auto mask = static_cast<std::uint8_t>(1U << (bit % 8));
      const bool is_set = (ciphertext[bit / 8] & mask) != 0;
      if (above) ciphertext[bit / 8] ^= mask;
      above = above || is_set;
    }
  }
  return ciphertext;
}

std::string session_key(ByteView message, ByteView ciphertext) {
  Bytes key(message.size());
  detail::shake256(key, {message, ciphertext});
  return to_hex(key);
}

/// The sign of the reference's scalars follows from its choice of formulas, so ours may differ.
void check_encapsulation(const SikeSet& set, const Record& record, const Bytes& message) {
  const KemApi kem = compressed_kem(set);
  const Encapsulated sent = *kem.encapsulate(record.bytes("pk"), replay(message));
  if (to_hex(sent.ciphertext) != record.text("ct"))
    CHECK(to_hex(negated(sent.ciphertext, set.twos)) == record.text("ct"));
  CHECK(to_hex(sent.shared_secret) == session_key(message, sent.ciphertext));
  CHECK(text(kem.decapsulate(record.bytes("sk"), record.bytes("ct"))) == record.text("ss"));
}

void check_nist_file(const SikeSet& set, bool compressed, const std::string& path) {
  const KemApi kem = compressed ? compressed_kem(set) : entry(catalogue().kems, set.name);
  const VectorFile file = read_vector_file(path);
  for (const Record& record : file.records) {
    CAPTURE(path, record.text("count"));
    NistDrbg::Seed seed{};
    replay(record.bytes("seed"))(seed);
    NistDrbg random{seed};
    const Keys keys = kem.generate(std::ref(random));
    CHECK(to_hex(keys.secret_key) == record.text("sk"));
    CHECK(to_hex(keys.public_key) == record.text("pk"));

    Bytes message(record.bytes("ss").size());
    random(message);
    if (compressed) {
      check_encapsulation(set, record, message);
    } else {
      CHECK(to_hex(kem.encapsulate(keys.public_key, replay(message))->ciphertext) == record.text("ct"));
      CHECK(text(kem.decapsulate(keys.secret_key, record.bytes("ct"))) == record.text("ss"));
    }
  }
}

}  // namespace

TEST_CASE("Compressed SIKE gives the known answers, and accepts both signs", "[compression]") {
  for (const SikeSet& set : sike_sets) {
    const KemApi kem = compressed_kem(set);
    for (const Record& record : read_vectors("compressed_sike_" + std::string{set.name})) {
      CAPTURE(set.name, record.text("count"));
      const Bytes secret = record.bytes("sk");
      const Bytes message = record.bytes("m");

      // A secret key begins with the two draws that made it.
      ByteView draws = secret;
      const Keys keys = kem.generate([&](std::span<std::uint8_t> out) {
        std::ranges::copy(draws.first(out.size()), out.begin());
        draws = draws.subspan(out.size());
      });
      CHECK(to_hex(keys.secret_key) == record.text("sk"));
      CHECK(to_hex(keys.public_key) == record.text("pk"));
      CHECK(text(kem.public_key(secret)) == record.text("pk"));

      check_encapsulation(set, record, message);
      const Bytes other_sign = negated(record.bytes("ct"), set.twos);
      CHECK(text(kem.decapsulate(secret, other_sign)) == session_key(message, other_sign));
    }
  }
}

TEST_CASE("The search for a basis goes on past the 17 indices that the format lists", "[compression]") {
  const Record record = read_vectors("late_index_p434_compressed").front();
  const Bytes ciphertext = record.bytes("ct");
  const Bytes message = from_hex("67EEE5949986622D76CCD5AED8551F74");
  REQUIRE(session_key(message, ciphertext) == record.text("ss"));
  REQUIRE(ciphertext[ciphertext.size() - message.size() - 1] == 24);
  check_encapsulation(sike_sets[0], record, message);

  // The sender's key by itself, compressed with its secret and then without.
  using Sender = detail::Transform<params::P434Compressed, Party::bob>;
  const Sender::Message seed{std::span<const std::uint8_t, 16>{message}};
  const CompressorApi bob = entry(catalogue().compressions, "p434_compressed").bob;
  const Bytes key = *bob.compressed_public_key(Sender::ephemeral_secret(seed, record.bytes("pk")).bytes());
  CHECK(key[key.size() - 2] == 24);
  CHECK(text(bob.compress(*bob.decompress(key))) == to_hex(key));
}

TEST_CASE("Any flipped bit of a compressed ciphertext gives the key of the whole rejection secret",
          "[compression]") {
  const KemApi kem = entry(catalogue().kems, "djp");
  const Keys keys = kem.generate(SeededRandom{1});
  const Encapsulated sent = *kem.encapsulate(keys.public_key, SeededRandom{2});
  CHECK(text(kem.decapsulate(keys.secret_key, sent.ciphertext)) == to_hex(sent.shared_secret));

  std::vector forgeries{Bytes(sent.ciphertext.size()), Bytes(sent.ciphertext.size(), 0xFF)};
  for (std::size_t bit = 0; bit < 8 * sent.ciphertext.size(); ++bit)
    forgeries.push_back(with_bit_flipped(sent.ciphertext, bit));
  const ByteView rejection_secret = ByteView{keys.secret_key}.first(sent.shared_secret.size());
  for (const Bytes& forged : forgeries) {
    CAPTURE(to_hex(forged));
    CHECK(text(kem.decapsulate(keys.secret_key, forged)) == session_key(rejection_secret, forged));
  }
  CHECK(verdict(kem.decapsulate(keys.secret_key, keys.public_key)) == "wrong_length");
  CHECK(verdict(kem.decapsulate(Bytes(keys.secret_key.size()), sent.ciphertext)) == "no_canonical_basis");
  const Bytes damaged = with_bit_flipped(keys.secret_key, 8 * rejection_secret.size() + 3);
  CHECK(verdict(kem.decapsulate(damaged, sent.ciphertext)) == "mismatched_key");
}

// Hidden unless the Meson option nist_kat_dir is set.
TEST_CASE("The NIST files in a folder are reproduced", "[.nist-folder]") {
  const char* folder = std::getenv("SIDH_NIST_KAT_DIR");  // NOLINT(concurrency-mt-unsafe)
  REQUIRE(folder != nullptr);
  int files = 0;
  for (const SikeSet& set : sike_sets) {
    for (const int number : {set.plain_file, set.compressed_file}) {
      const auto path = std::filesystem::path{folder} / ("PQCkemKAT_" + std::to_string(number) + ".rsp");
      if (!exists(path)) continue;
      check_nist_file(set, number == set.compressed_file, path.string());
      ++files;
    }
  }
  CHECK(files > 0);
}

}  // namespace sidh::test::compressed_kem_test
