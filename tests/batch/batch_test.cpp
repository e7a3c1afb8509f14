#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::batch_test {
namespace {

using Texts = BatchApi::Texts;

/// Every fourth row is broken: it is all zeros, or has one bit flipped.
void spoil(Rows& rows) {
  for (std::size_t k = 1; k < rows.size(); k += 4) {
    rows[k] = k % 8 == 1 ? Bytes(rows[k].size()) : with_bit_flipped(rows[k], 0);
  }
}

void check_exchanges(const BatchApi& batch, std::size_t count, unsigned threads) {
  CAPTURE(batch.name, batch.backend, count, threads);
  const ExchangeApi dh = entry(catalogue().exchanges, batch.name);
  SeededRandom random{count};
  const auto check = [&](const BatchApi::PartyBatch& many, const PartyApi& one, const PartyApi& other) {
    Rows secrets;
    Rows peers;
    Texts keys;
    while (secrets.size() < count) {
      const Keys own = one.generate(std::ref(random));
      secrets.push_back(own.secret_key);
      keys.push_back(to_hex(own.public_key));
      peers.push_back(other.generate(std::ref(random)).public_key);
    }
    spoil(peers);
    Texts agreed;
    for (std::size_t k = 0; k < count; ++k) agreed.push_back(text(one.agree(secrets[k], peers[k])));
    CHECK(many.public_keys(secrets, threads) == keys);
    CHECK(many.agree(secrets, peers, threads) == agreed);
  };
  check(batch.alice, dh.alice, dh.bob);
  check(batch.bob, dh.bob, dh.alice);
}

void check_kems(const BatchApi& batch, std::size_t count, unsigned threads) {
  CAPTURE(batch.name, batch.backend, count, threads);
  const KemApi kem = entry(catalogue().kems, batch.name);
  SeededRandom random{count};
  Rows secrets;
  Rows keys;
  Rows ciphertexts;
  while (secrets.size() < count) {
    const Keys pair = kem.generate(std::ref(random));
    secrets.push_back(pair.secret_key);
    keys.push_back(pair.public_key);
    // Every third is rejected only at the end, when the key that it carries is made afresh.
    const Bytes honest = kem.encapsulate(pair.public_key, std::ref(random))->ciphertext;
    ciphertexts.push_back(secrets.size() % 3 == 0 ? with_bit_flipped(honest, 8 * honest.size() - 1) : honest);
  }
  spoil(keys);
  spoil(ciphertexts);

  const SeededRandom same_draws = random;
  Texts sent;
  Texts received;
  for (std::size_t k = 0; k < count; ++k) {
    const auto one = kem.encapsulate(keys[k], std::ref(random));
    sent.push_back(one ? to_hex(joined({one->ciphertext, one->shared_secret})) : verdict(one));
    received.push_back(text(kem.decapsulate(secrets[k], ciphertexts[k])));
  }
  CHECK(batch.encapsulate(keys, same_draws, threads) == sent);
  CHECK(batch.decapsulate(secrets, ciphertexts, threads) == received);
}

}  // namespace

TEST_CASE("A batch equals the loop on every unit, and a bad input spoils only its own result", "[batch]") {
  for (const BatchApi& batch : named(catalogue().batches, {"p182"})) {
    for (const std::size_t count : {0U, 1U, 3U, 8U, 13U}) {
      check_exchanges(batch, count, 1);
      check_kems(batch, count, 1);
    }
  }
}

TEST_CASE("Lanes work on a tiny prime, and on one that is 1 mod 4", "[batch]") {
  for (const BatchApi& batch : named(catalogue().batches, {"p431", "twist125"}))
    check_exchanges(batch, 50, 1);
}

TEST_CASE("The unit follows from the processor, the prime and the count", "[batch]") {
  const BatchApi batch = entry(catalogue().batches, "p182");
  CHECK(batch.backend_name(0) == "scalar");
  CHECK(batch.backend_name(1) == "scalar");

  const auto& cpu = detail::cpu;
  std::string for_eight = "scalar";  // AVX2 does not beat the assembly on so small a prime
  if (cpu.avx2 && !cpu.adx) for_eight = "avx2";
  if (cpu.avx512) for_eight = cpu.avx512_ifma ? "avx512-ifma" : "avx512f";
  CHECK(batch.backend_name(8) == for_eight);
  CHECK(batch.backend_name(1000) == for_eight);
}

TEST_CASE("Threads change no result", "[batch]") {
  const BatchApi batch = entry(catalogue().batches, "p182");
  check_exchanges(batch, 43, 3);
  check_exchanges(batch, 2, 64);
  check_kems(batch, 43, 3);
}

TEST_CASE("Batches give the known answers of p751, edge secrets included", "[batch]") {
  const auto records = read_vectors("sidh_p751");
  const auto rows = [&](const std::string& name) {
    Rows column;
    for (const Record& record : records) column.push_back(record.bytes(name));
    return column;
  };
  const auto texts = [&](const std::string& name) {
    Texts column;
    for (const Record& record : records) column.push_back(record.text(name));
    return column;
  };
  for (const BatchApi& batch : named(catalogue().batches, {"p751"})) {
    CAPTURE(batch.backend);
    CHECK(batch.alice.public_keys(rows("sk_a"), 1) == texts("pk_a"));
    CHECK(batch.bob.public_keys(rows("sk_b"), 1) == texts("pk_b"));
    CHECK(batch.alice.agree(rows("sk_a"), rows("pk_b"), 1) == texts("ss"));
    CHECK(batch.bob.agree(rows("sk_b"), rows("pk_a"), 1) == texts("ss"));
  }
}

TEST_CASE("Spans of unequal length, or no threads, throw", "[batch]") {
  const BatchApi batch = entry(catalogue().batches, "p182");
  const Rows secrets{entry(catalogue().exchanges, "p182").alice.generate(SeededRandom{}).secret_key};
  const Rows kem_secrets{entry(catalogue().kems, "p182").generate(SeededRandom{}).secret_key};
  CHECK_THROWS_AS(batch.alice.agree(secrets, {}, 1), std::invalid_argument);
  CHECK_THROWS_AS(batch.decapsulate(kem_secrets, {}, 1), std::invalid_argument);
  CHECK_THROWS_AS(batch.alice.public_keys(secrets, 0), std::invalid_argument);
}

}  // namespace sidh::test::batch_test
