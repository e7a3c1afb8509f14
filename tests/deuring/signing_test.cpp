// SQIsign's keys and signing. distribution_test.cpp has its random choices on a toy prime.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include <sidh/sqisign.hpp>

#include "catalogue/catalogue.hpp"
#include "support/catch.hpp"
#include "support/chi_square.hpp"
#include "support/failing_leg.hpp"
#include "support/outcome.hpp"
#include "support/resources.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::signing_test {
namespace {

namespace scheme = detail::sqisign;
using F = Fp2<primes::Sqisign324>;
constexpr scheme::Level level = scheme::levels[0];

ByteView public_part(const Bytes& secret_key, const std::string& number) {
  return ByteView{secret_key}.first(scheme::levels.at(std::stoul(number) / 2).public_size());
}

/// What anyone can read from a signature at level 1.
struct Seen {
  std::string committed;  // the j-invariant
  double degree;          // of the response, over its bound
};

// NOLINTBEGIN(bugprone-unchecked-optional-access): value() throws
Seen seen_in(ByteView key, ByteView signature_bytes) {
  const auto signature = *scheme::Signature<F>::read(level, signature_bytes);
  const Curve<F> end =
      scheme::challenge_curve_vartime(level, *scheme::PublicKey<F>::read(level, key), signature.challenge)
          .value();
  const Curve<F> challenged = *Curve<F>::from_coefficient(scheme::canonical_model_vartime(end).value().a);
  constexpr std::size_t e = level.response_bits;
  const auto basis = detail::image_vartime(
      scheme::hinted_basis_vartime(challenged, e + 2, signature.challenge_hint).value(), signature.matrix);
  const auto auxiliary =
      scheme::hinted_basis_vartime(signature.auxiliary, e + 2, signature.auxiliary_hint).value();
  // The dual of the response raises the pairing to its degree.
  const auto committed =
      detail::complete_diamond_vartime<F>(basis, auxiliary, e, detail::fastest_leg<F>).value()[0];
  const Factored order{{2, e + 2}};
  const Natural q =
      *discrete_log_vartime(*weil_pairing_vartime(basis.curve, basis.p, basis.q, order),
                            *weil_pairing_vartime(committed.curve, committed.basis, order), order);
  return {committed.curve.j_invariant().to_string(),
          std::ldexp(static_cast<double>((q >> (e - 33)).words().at(0)), -32)};
}
// NOLINTEND(bugprone-unchecked-optional-access)

}  // namespace

TEST_CASE("At each level of SQIsign, new keys and the crate's keys sign", "[deuring]") {
  SeededRandom random;
  const Bytes message{1, 2, 3};
  for (const Record& record : read_vectors("sqisign_keys")) {
    const SignatureApi api = entry(catalogue().signatures, record.text("level"));
    for (const Bytes& key : {record.bytes("sk"), api.generate(std::ref(random))}) {
      CAPTURE(api.name, to_hex(key));
      const Bytes signature = *api.sign(key, true, message, std::ref(random));
      CHECK(verify_sqisign(public_part(key, api.name), message, signature));
      CHECK_FALSE(verify_sqisign(public_part(key, api.name), {}, signature));
    }
  }
}

TEST_CASE("The norm of SQIsign's random ideals is the first prime after p 2^(2 l)", "[deuring]") {
  for (const scheme::Level& each : scheme::levels) {
    Integer n = each.prime() << 2 * each.challenge_bits;
    while (!detail::is_probable_prime_vartime(n, 2)) n += 1;
    CHECK(n == each.mixing_norm());
  }
}

TEST_CASE("A response has the degree of a uniform point in a ball, and no commitment repeats", "[deuring]") {
  const SignatureApi api = entry(catalogue().signatures, "1");
  const Bytes key = read_vectors("sqisign_keys").front().bytes("sk");
  std::set<std::string> curves;
  std::vector<double> squares(4);  // in four dimensions, the square of the degree is uniform
  std::vector<double> control(4);  // and so the degree itself is not
  for (std::uint8_t k = 0; k < 160; ++k) {
    // Half of them have one message. The others have a source that always gives the same bytes.
    const Bytes message{k < 80 ? std::uint8_t{0} : k};
    const Seen seen = seen_in(public_part(key, "1"),
                              *api.sign(key, false, message, SeededRandom{std::min<std::uint64_t>(k, 80)}));
    curves.insert(seen.committed);
    ++squares.at(static_cast<std::size_t>(4 * seen.degree * seen.degree));
    ++control.at(static_cast<std::size_t>(4 * seen.degree));
  }
  CHECK(curves.size() == 160);
  CHECK(fits_distribution(squares));
  CHECK_FALSE(fits_distribution(control));
}

TEST_CASE("SQIsign makes nothing from a failed random source, or from a damaged key", "[deuring]") {
  using Scheme = Sqisign<primes::Sqisign324>;
  const Bytes key = read_vectors("sqisign_keys").front().bytes("sk");
  const auto fails = [](std::span<std::uint8_t> /*out*/) { return false; };
  CHECK_THROWS_AS(Scheme::generate_vartime(fails), std::runtime_error);
  CHECK_THROWS_AS(Scheme::sign_vartime(*Scheme::SecretKey::from_bytes(key), {}, fails), std::runtime_error);

  const SignatureApi api = entry(catalogue().signatures, "1");
  for (std::size_t bit = 0; bit < 8 * key.size(); bit += 61) {
    CAPTURE(bit);
    CHECK_FALSE(api.sign(with_bit_flipped(key, bit), true, {}, SeededRandom{}));
  }
  const Bytes other_matrix = with_bit_flipped(key, 8 * (key.size() - 8));
  CHECK(verdict(api.sign(other_matrix, true, {}, SeededRandom{})) == "mismatched_key");
  CHECK_THROWS_AS(api.sign(other_matrix, false, {}, SeededRandom{}), std::logic_error);
  CHECK(verdict(api.sign(ByteView{key}.first(83), true, {}, SeededRandom{})) == "wrong_length");
}

TEST_CASE("A key and a signature are valid whichever of their chains fail on the way", "[deuring]") {
  const scheme::Signer<F> signer{level, failing_leg<F>};
  detail::RandomStream random;
  for (const unsigned pattern : {0b1U, 0b10U, 0b100U, 0b11U, 0b101U, 0b1001U, 0b10001U}) {
    CAPTURE(pattern);
    Bytes key(level.secret_size());
    Bytes signature(level.signature_size());
    failing_legs = pattern;
    signer.generate_vartime(key, random);
    failing_legs = pattern;
    CHECK((signer.sign_vartime(signature, key, {}, random) && failing_legs == 0));
    CHECK((signer.is_consistent_vartime(key) && verify_sqisign(public_part(key, "1"), {}, signature)));
  }
}

TEST_CASE("Signing runs on a stack of 512 KB", "[deuring]") {
  for (const SignatureApi& api : catalogue().signatures) {
    bool has_signed = false;
    const Resources used = resources_of(
        [&] { has_signed = api.sign(api.generate(SeededRandom{}), true, {}, SeededRandom{}).has_value(); });
    CHECK((has_signed && used.stack_bytes < std::size_t{448} * 1024));
  }
}

}  // namespace sidh::test::signing_test
