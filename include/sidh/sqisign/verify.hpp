// Verifying a signature of SQIsign 3.0.
//
// The signer commits to a curve, which the signature leaves out. Its hash with the message is the challenge:
// an isogeny from the public key's curve. The response is an isogeny from the committed curve to the end of
// that one. Its degree is large and not smooth, so it comes inside an isogeny of surfaces (Kani's lemma):
//
//     challenge curve x auxiliary curve  ->  committed curve x another
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "../deuring/diamond.hpp"
#include "../isogeny/chain.hpp"
#include "canonical.hpp"
#include "format.hpp"

namespace sidh::detail::sqisign {

/// From the canonical coefficient of the committed curve.
template <QuadraticField F>
std::vector<std::uint8_t> hashed_challenge(const Level& level, const PublicKey<F>& key, const F& committed,
                                           Bytes message) {
  constexpr std::array<std::uint8_t, 3> label{'S', 'Q', 'I'};
  std::vector<std::uint8_t> curve(2 * level.prime_size());
  Writer{level, curve}.coefficient(committed);
  std::vector<std::uint8_t> challenge(level.challenge_size());
  shake256(challenge, {label, key.bytes, curve, message});
  return challenge;
}

/// The end of the isogeny with the kernel [4](P + [challenge]Q).
template <QuadraticField F>
std::optional<Curve<F>> challenge_curve_vartime(const Level& level, const PublicKey<F>& key,
                                                Bytes challenge) {
  const auto basis = hinted_basis_vartime(key.curve, level.challenge_bits + extra_bits, key.hint);
  if (!basis) return std::nullopt;
  const auto& [group, p, q] = *basis;
  const auto kernel = key.curve.doubled(group.add(p, group.multiply(q, challenge)).kummer(), extra_bits);
  const auto end = isogeny_chain<2>(key.curve, kernel, level.challenge_bits);
  return end ? std::optional{*end} : std::nullopt;
}

/// The kernel pairs the matrix's image of one curve's basis with the basis of the other. The scheme refuses a
/// chain that meets a product on its way.
template <QuadraticField F>
std::optional<Curve<F>> committed_curve_vartime(const Level& level, const Curve<F>& challenged,
                                                const Signature<F>& signature, LegFunction<F> run_leg) {
  const std::size_t e = level.response_bits;
  const auto basis = hinted_basis_vartime(challenged, e + extra_bits, signature.challenge_hint);
  const auto right = hinted_basis_vartime(signature.auxiliary, e + extra_bits, signature.auxiliary_hint);
  if (!basis || !right) return std::nullopt;

  // The scheme knows each point only up to its sign, and takes the signs that make the kernel isotropic.
  const LiftedBasis<F> left = image_vartime(*basis, signature.matrix);
  auto leg = leg_between<F>(left, *right, e, {}, run_leg);
  if (!leg && leg.error() == Error::not_isotropic)
    leg = leg_between<F>({left.curve, left.p, -left.q}, *right, e, {}, run_leg);
  if (!leg) return std::nullopt;
  const Splitting<F> splitting = leg->splitting();
  const auto factor = factor_of_generators(*leg, splitting);
  return factor ? std::optional{splitting.curves()[*factor]} : std::nullopt;
}

/// Bytes that are no key or no signature are simply not valid.
template <QuadraticField F>
bool verify_vartime(const Level& level, Bytes key_bytes, Bytes message, Bytes signature_bytes,
                    LegFunction<F> run_leg) {
  const auto key = PublicKey<F>::read(level, key_bytes);
  const auto signature = Signature<F>::read(level, signature_bytes);
  if (!key || !signature) return false;
  const auto end = challenge_curve_vartime(level, *key, signature->challenge);
  const auto challenged = end ? canonical_model_vartime(*end) : std::nullopt;
  if (!challenged) return false;
  const auto factor =
      committed_curve_vartime(level, *Curve<F>::from_coefficient(challenged->a), *signature, run_leg);
  const auto committed = factor ? canonical_model_vartime(*factor) : std::nullopt;
  return committed &&
         std::ranges::equal(hashed_challenge(level, *key, committed->a, message), signature->challenge);
}

}  // namespace sidh::detail::sqisign
