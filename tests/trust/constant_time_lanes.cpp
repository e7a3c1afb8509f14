// Batches and walks in lanes under Valgrind, on AVX2 and on the portable twins of both multipliers. Valgrind
// has no AVX-512, which timing.cpp covers.
#include "support/taint.hpp"
// The library comes second.
#include <array>
#include <iterator>
#include <sidh/params/bsidh_253.hpp>
#include <sidh/params/p182.hpp>
#include <sidh/params/sqisign_324.hpp>

#include "support/backends.hpp"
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

/// A ladder, a pairing, a chain alone with two points, a group of chains, and Horner's rule in square-root
/// Velu.
template <class F>
void check_chains(SecretRandom& random) {
  const auto curve = *Curve<F>::from_coefficient(F{6});
  const Factored degree{{2, 3}, {3, 1}, {7, 2}, {1321, 1}};
  const Basis<F> basis = *torsion_basis_vartime(curve, degree);
  const auto kernels = several(count, [&] {
    std::array<std::uint8_t, 4> k{};
    random(k);
    return disclosing({}, "a ladder", [&] { return linear_combination(curve, basis, 1, k); });
  });
  const SecretScalar unit = SecretScalar::random_unit(degree, random);
  const Basis<F> secret = disclosing({.verdicts = 3}, "change_basis", [&] {
    return *change_basis(curve, basis, {unit, unit - unit, unit - unit, unit});
  });
  const F root =
      disclosing({.verdicts = 2}, "a pairing", [&] { return *weil_pairing(curve, secret, degree); });
  expect_secrets(true, root.to_bytes(), weil_pairing(curve, basis, degree)->pow(unit * unit).to_bytes());

  std::array points{Point<F>{F::random(random)}, Point<F>{F::random(random)}};
  const auto alone = disclosing({.verdicts = 1}, "a chain",
                                [&] { return isogeny_chain(curve, kernels[0], degree, points); });
  const auto all =
      disclosing({.verdicts = count}, "chains", [&] { return isogeny_chains(curve, kernels, degree, 1); });
  expect_secrets(true, alone->coefficient().to_bytes(), all[0]->coefficient().to_bytes());
}

/// The product and the square of backend/lanes/sparse.hpp.
void check_sparse_kernel(SecretRandom& random) {
  using F = Fp2<primes::Sqisign324>;
  using G = detail::LaneField<primes::Sqisign324, detail::Avx2Unit>;
  const F x = F::random(random);
  const F y = F::random(random);
  const F in_lanes = disclosing({}, "sparse lanes", [&] { return (G{x} * G{y}).square().lane(3); });
  expect_secrets(true, in_lanes.to_bytes(), (x * y).square().to_bytes());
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

  // A batch of the scalar unit is a loop over the single operations, and these run in pairs.
  using InPairs = SetOn<Set, TwinBackend>;
  check_exchange<InPairs, BatchOn<InPairs, detail::ScalarUnit>>(random);
  check_kem<InPairs, BatchOn<InPairs, detail::ScalarUnit>>(random);
  check_chains<Fp2<PrimeOn<primes::Bsidh253, TwinBackend>>>(random);
  check_sparse_kernel(random);
}
