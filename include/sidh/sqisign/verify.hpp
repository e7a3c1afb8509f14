// A verifier for SQIsign 3.0, on the public API of sidh. docs/surfaces.md explains it.
//
// It is unaudited, and is no part of the library's API, since the scheme is still changing. It was checked
// against the crate sqisign-verify 0.6.1, and not against the SQIsign team's own files.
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

#include <sidh/surface.hpp>

#include "canonical.hpp"
#include "format.hpp"

namespace sqisign {

/// The end of the isogeny with the kernel [4](P + [challenge]Q), in canonical form.
template <class Level, class F = typename Level::F>
std::optional<sidh::Curve<F>> challenge_curve(const PublicKey<Level>& key, Bytes challenge) {
  const auto basis = hinted_basis(key.curve, Level::challenge_bits + Level::extra_bits, key.hint);
  if (!basis) return std::nullopt;
  const auto& [group, p, q] = *basis;
  const auto kernel =
      key.curve.doubled(group.add(p, group.multiply(q, challenge)).kummer(), Level::extra_bits);
  const auto end = sidh::isogeny_chain<2>(key.curve, kernel, Level::challenge_bits);
  const auto a = end ? canonical_coefficient(*end) : std::nullopt;
  if (!a) return std::nullopt;
  return *sidh::Curve<F>::from_coefficient(*a);
}

/// Honest generators come from the committed curve, and the chain takes them back to it, as points of
/// order 4. The scheme asks that the double of each image lies on one factor, and takes the factor of the
/// second.
template <class F>
std::optional<sidh::Curve<F>> committed_factor(const sidh::ProductImage<F>& image) {
  const auto lies_on = [&](std::size_t generator, std::size_t factor) {
    const std::size_t other = 1 - factor;
    return image.curves[other].doubled(image.generators[generator][other]).is_identity().reveal();
  };
  if (!lies_on(0, 0) && !lies_on(0, 1)) return std::nullopt;
  if (!lies_on(1, 0) && !lies_on(1, 1)) return std::nullopt;
  return image.curves[lies_on(1, 0) ? 0 : 1];
}

/// The kernel pairs the matrix's image of one curve's basis with the basis of the other.
template <class Level, class F = typename Level::F>
std::optional<sidh::Curve<F>> committed_curve(const sidh::Curve<F>& challenged,
                                              const Signature<Level>& signature) {
  constexpr std::size_t e = Level::response_bits;
  const auto left = hinted_basis(challenged, e + Level::extra_bits, signature.challenge_hint);
  const auto right = hinted_basis(signature.auxiliary, e + Level::extra_bits, signature.auxiliary_hint);
  if (!left || !right) return std::nullopt;

  const auto combination = [&](const sidh::Scalar& m, const sidh::Scalar& n) {
    const auto& [group, p, q] = *left;
    return group.add(group.multiply(p, m.trimmed_vartime()), group.multiply(q, n.trimmed_vartime()));
  };
  const auto p = combination(signature.matrix.a, signature.matrix.b);
  const auto q = combination(signature.matrix.c, signature.matrix.d);
  const auto chain = [&](const sidh::FullPoint<F>& second) {
    return sidh::product_chain_from_above<F>({left->group, right->group}, {p, right->p}, {second, right->q},
                                             e);
  };
  // The scheme knows each point only up to its sign, and takes the signs that make the kernel isotropic.
  auto image = chain(q);
  if (!image && image.error() == sidh::Error::not_isotropic) image = chain(-q);
  return image ? committed_factor(*image) : std::nullopt;
}

template <class Level>
bool verify_at(Bytes key_bytes, Bytes message, Bytes signature_bytes) {
  const auto key = PublicKey<Level>::read(key_bytes);
  const auto signature = Signature<Level>::read(signature_bytes);
  if (!key || !signature) return false;
  const auto challenged = challenge_curve(*key, signature->challenge);
  const auto committed = challenged ? committed_curve(*challenged, *signature) : std::nullopt;
  const auto a = committed ? canonical_coefficient(*committed) : std::nullopt;
  if (!a) return false;

  constexpr std::array<std::uint8_t, 3> label{'S', 'Q', 'I'};
  std::array<std::uint8_t, Level::challenge_size> challenge{};
  sidh::shake256(challenge, {label, key_bytes, a->to_bytes(), message});
  return std::ranges::equal(challenge, signature->challenge);
}

/// The key's length gives the level. Bytes that are no key or no signature are simply not valid.
inline bool verify(Bytes public_key, Bytes message, Bytes signature) {
  switch (public_key.size()) {
    case Level1::key_size: return verify_at<Level1>(public_key, message, signature);
    case Level3::key_size: return verify_at<Level3>(public_key, message, signature);
    case Level5::key_size: return verify_at<Level5>(public_key, message, signature);
    default: return false;
  }
}

}  // namespace sqisign
