// No operation leaves a secret on the stack, and none needs more stack than is promised.
#include <array>
#include <sidh/bigmont.hpp>
#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>
#include <utility>

#include "support/residue.hpp"

namespace sidh::test {
namespace {

constexpr std::size_t small_stack = std::size_t{64} << 10;
constexpr std::size_t large_stack = std::size_t{128} << 10;

constexpr auto public_key_of_pair = [](auto& /*input*/, auto& keys) {
  return copy_of(keys.public_key.bytes());
};
constexpr auto whole_output = [](auto& /*input*/, auto& output) { return copy_of(output.bytes()); };
constexpr auto whole_result = [](auto& /*input*/, auto& output) { return copy_of(output->bytes()); };

template <class Scheme, class Generate, class PeerKey>
void check_agreement(ResidueReport& report, std::size_t limit, Generate generate, const PeerKey& peer) {
  const auto secret = [&](auto& random) { return generate(random).secret_key; };
  report.check(
      "generate", limit, no_input, [&](int, auto& random) { return generate(random); }, public_key_of_pair);
  report.check(
      "public_key", limit, secret, [](auto& key, auto&) { return Scheme::public_key(key); }, whole_output);
  report.check(
      "agree", limit, secret, [&](auto& key, auto&) { return Scheme::agree(key, peer); }, nothing_public);
  report.check(
      "SecretKey::from_bytes", limit, secret,
      []<class Key>(Key& key, auto&) { return Key::from_bytes(key.bytes()); },
      [](auto& key, auto&) { return copy_of(Scheme::public_key(key).bytes()); });
}

template <class Dh>
void check_exchange(ResidueReport& report, std::size_t limit) {
  const auto alice = [](auto&& random) { return Dh::generate_alice(random); };
  const auto bob = [](auto&& random) { return Dh::generate_bob(random); };
  check_agreement<Dh>(report, limit, alice, bob(SeededRandom{}).public_key);
  check_agreement<Dh>(report, limit, bob, alice(SeededRandom{}).public_key);
}

template <class Scheme>
void check_kem(ResidueReport& report, std::size_t limit) {
  const auto keys = Scheme::generate(SeededRandom{});
  const auto ciphertext = Scheme::encapsulate(keys.public_key, SeededRandom{})->ciphertext;
  report.check(
      "Kem::generate", limit, no_input, [](int, auto& random) { return Scheme::generate(random); },
      public_key_of_pair);
  report.check(
      "encapsulate", limit, no_input,
      [&](int, auto& random) { return Scheme::encapsulate(keys.public_key, random); },
      [](int, auto& sent) { return copy_of(sent->ciphertext.bytes()); });
  report.check(
      "decapsulate", limit, [](auto& random) { return Scheme::generate(random).secret_key; },
      [&](auto& key, auto&) { return Scheme::decapsulate(key, ciphertext); }, nothing_public);
  report.check(
      "Kem::SecretKey::from_bytes", limit, [](auto& random) { return Scheme::generate(random).secret_key; },
      []<class Key>(Key& key, auto&) { return Key::from_bytes(key.bytes()); },
      [](auto& key, auto&) { return copy_of(Scheme::public_key(key).bytes()); });
}

template <class Set>
void check_other_schemes(ResidueReport& report) {
  using Id = Identification<Set>;
  const auto secret = [](auto& random) { return Pke<Set>::generate(random).secret_key; };
  const auto key = Pke<Set>::generate(SeededRandom{}).public_key;
  const std::array<std::uint8_t, 200> message{};
  const auto ciphertext = *Pke<Set>::encrypt(key, message, SeededRandom{});
  report.check(
      "encrypt", large_stack, no_input,
      [&](int, auto& random) { return Pke<Set>::encrypt(key, message, random); }, whole_result);
  report.check(
      "decrypt", large_stack, secret, [&](auto& own, auto&) { return Pke<Set>::decrypt(own, ciphertext); },
      nothing_public);
  report.check(
      "commit", large_stack, secret, [](auto& own, auto& random) { return Id::commit(own, random); },
      [](auto&, auto& prover) { return copy_of(prover.commitment().bytes()); });
  report.check(
      "respond", large_stack, [&](auto& random) { return Id::commit(secret(random), random); },
      [](auto& prover, auto&) { return std::move(prover).respond(Id::Challenge::from_bit(true)); },
      whole_result);

  const auto peer = *compress(Exchange<Set>::generate_bob(SeededRandom{}).public_key);
  report.check(
      "compressed_public_key", large_stack, secret,
      [](auto& own, auto&) { return compressed_public_key(own); }, whole_result);
  report.check(
      "compressed agree", large_stack, secret, [&](auto& own, auto&) { return agree(own, peer); },
      nothing_public);
}

template <class Set>
void check_set(ResidueReport& report) {
  std::printf("%s\n", std::string{Set::name}.c_str());
  check_exchange<Exchange<Set>>(report, small_stack);
  check_kem<Kem<Set>>(report, small_stack);
  check_kem<CompressedKem<Set>>(report, large_stack);
  check_other_schemes<Set>(report);
}

/// The control: the same walk, with no burn after it.
void check_that_residue_is_found() {
  const auto secret = [](auto& random) { return Exchange<params::P182>::generate_bob(random).secret_key; };
  const auto unburnt = [](auto& key, auto&) { return detail::first_round(key); };
  expect(residue_of(secret, unburnt, nothing_public).secret_words > 0, "an unburnt stack shows its secrets");
}

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh;
  using namespace sidh::test;
  check_that_residue_is_found();
  ResidueReport report;
  check_set<params::P182>(report);  // small elements, where the fixed part of each frame counts most
  check_set<params::P751>(report);
  std::puts("BigMont and Hybrid");
  const auto generate = [](auto&& random) { return BigMont::generate(random); };
  check_agreement<BigMont>(report, small_stack, generate, generate(SeededRandom{}).public_key);
  check_exchange<Hybrid>(report, small_stack);
  report.finish();
}
