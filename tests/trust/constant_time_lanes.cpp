// Batches under Valgrind, on AVX2 and on the portable twins of both multipliers. Valgrind has no
// AVX-512, which timing.cpp covers.
#include "support/taint.hpp"
// The library comes second.
#include <array>
#include <iterator>
#include <sidh/params/p182.hpp>

#include "support/units.hpp"

namespace sidh::test {
namespace {

constexpr std::size_t count = 3;  // so that one lane is idle

template <class Set, class Many>
void check_exchange(SecretRandom& random) {
  using Dh = Exchange<Set>;
  const auto alice = several(count, [&] { return Dh::generate_alice(random).secret_key; });
  const auto bob = several(count, [&] { return Dh::generate_bob(random).secret_key; });
  constexpr Disclosure keys{.bytes = count * Dh::AlicePublicKey::size};
  const auto alice_keys = disclosing(keys, "public_keys", [&] { return Many::public_keys(alice); });
  const auto bob_keys = disclosing(keys, "public_keys", [&] { return Many::public_keys(bob); });
  const auto hers = disclosing({.verdicts = count}, "agree", [&] { return Many::agree(alice, bob_keys); });
  const auto his = disclosing({.verdicts = count}, "agree", [&] { return Many::agree(bob, alice_keys); });
  for (std::size_t k = 0; k < count; ++k) expect_secrets(true, hers[k]->bytes(), his[k]->bytes());
}

template <class Set, class Many>
void check_kem(SecretRandom& random) {
  using Sike = Kem<Set>;
  const auto secrets = several(count, [&] { return Sike::generate(random).secret_key; });
  std::vector<typename Sike::PublicKey> keys;
  std::ranges::transform(secrets, std::back_inserter(keys), Sike::public_key);
  constexpr Disclosure ciphertexts{count, count * (Sike::PublicKey::size + Sike::Ciphertext::size)};
  const auto sent = disclosing(ciphertexts, "encapsulate", [&] { return Many::encapsulate(keys, random); });

  // An honest ciphertext, one that is meant for another key, and one with no points.
  const std::vector received{
      sent[0]->ciphertext, sent[0]->ciphertext,
      *Sike::Ciphertext::from_bytes(std::array<std::uint8_t, Sike::Ciphertext::size>{})};
  const auto shared = disclosing({}, "decapsulate", [&] { return Many::decapsulate(secrets, received); });
  for (std::size_t k = 0; k < count; ++k) {
    expect_secrets(k == 0, shared[k].bytes(), sent[0]->shared_secret.bytes());
  }
}

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh;
  using namespace sidh::test;
  expect(RUNNING_ON_VALGRIND != 0, "this runs under Valgrind's Memcheck");
  expect(detail::Avx2Unit::is_available(), "the processor has AVX2");

  using Set = params::P182;
  SecretRandom random;
  for_each_available<detail::Avx2Unit, PortableUnit<false>, PortableUnit<true>>([&]<class Unit>(Unit) {
    check_exchange<Set, BatchOn<Set, Unit>>(random);
    check_kem<Set, BatchOn<Set, Unit>>(random);
  });
}
