// Compressed SIKE. It has been broken since 2022.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "../protocol/kem.hpp"
#include "compress.hpp"
#include "decompress.hpp"
#include "sender_key.hpp"

namespace sidh {
namespace detail {

template <class Set>
using CiphertextFront = ScalarsAndCoefficient<Set, Party::bob, 4>;

/// A ciphertext begins with the whole matrix of Bob's key, his curve and two hints (docs/formats.md). This
/// checks neither the hints nor that the matrix is invertible.
template <class Set>
Result<KeyDescription<Set, Party::bob>> describe_sender_vartime(Bytes ciphertext) {
  using Front = CiphertextFront<Set>;
  const auto front = Front::read(ciphertext);
  if (!front) return front.error();
  const auto& [a0, b0, a1, b1] = front->scalars;
  return KeyDescription<Set, Party::bob>{
      front->a, {ciphertext[Front::size], ciphertext[Front::size + 1]}, {a0, b0, a1, b1}};
}

}  // namespace detail

/// The shape of Kem, but here Alice holds the static key.
template <class Set>
class CompressedKem {
  using F = detail::FieldOf<Set>;
  using Transform = detail::Transform<Set, Party::bob>;
  using Parts = detail::KemKeyParts<Set, Party::alice>;
  using Front = detail::CiphertextFront<Set>;
  static constexpr std::size_t stack_to_burn = detail::compression_stack_to_burn<Set>;
  static_assert(sizeof(Transform) > 0);  // brings out its message about a set that is too small

 public:
  using PublicKey = Compressed<sidh::PublicKey<Set, Party::alice>>;
  using SharedSecret = KemSecret<Set>;

  /// The rejection secret, Alice's secret, the public key and the abscissa of her kernel, which the
  /// format has and this library does not need.
  class SecretKey : public detail::SecretValue<SecretKey, Parts::prefix_size + PublicKey::size + F::size> {
   public:
    using SecretKey::SecretValue::SecretValue;

    static Result<void> check(detail::Unchecked tag, detail::Bytes bytes) {
      const Parts parts{bytes};
      if (const auto secret = Parts::Secret::check(tag, parts.secret.bytes()); !secret) return secret;
      const auto key = PublicKey::check(tag, parts.rest.first(PublicKey::size));
      return key ? detail::check_elements<F>(bytes.last(F::size)) : key;
    }

    static bool is_consistent(detail::Unchecked /*tag*/, detail::Bytes bytes) {
      const Parts parts{bytes};
      const auto key = compressed_public_key(parts.secret);
      return key && detail::equal_bytes(key->bytes(), parts.rest.first(PublicKey::size)).reveal();
    }
  };

  /// The whole matrix of Bob's key, his curve, two hints and the padded message. from_bytes() checks
  /// only the length.
  class Ciphertext : public detail::PublicValue<Ciphertext, Front::size + 2 + Set::message_bytes> {
   public:
    using Ciphertext::PublicValue::PublicValue;
  };

  using KeyPair = sidh::KeyPair<SecretKey, PublicKey>;
  using Encapsulation = sidh::Encapsulation<Ciphertext, SharedSecret>;

  /// Draws the rejection secret and then Alice's secret, as NIST's known answers do.
  template <RandomSource Random = SystemRandom>
  static KeyPair generate(Random&& random = {}) {
    return detail::with_burnt_stack<stack_to_burn>([&] {
      const auto rejection_secret = Transform::random_message(random);
      const auto secret = detail::SecretSampler<Set, Party::alice>::from_source(random);
      // A set that is large enough for a KEM meets A = 0 with a chance below 2^-48.
      const PublicKey key = *compressed_public_key(secret);
      const Point<F> kernel = detail::PartyWalk<Set, Party::alice>::first_kernel(
          detail::SecretScalars<typename Set::Alice>{secret.bytes()});
      return KeyPair{{detail::Unchecked{},
                      {rejection_secret.bytes(), secret.bytes(), key.bytes(),
                       (kernel.x * kernel.z.inverse()).to_bytes()}},
                     key};
    });
  }

  /// The public key that a secret key carries.
  static PublicKey public_key(const SecretKey& secret_key) {
    return {detail::Unchecked{}, {secret_key.bytes().subspan(Parts::prefix_size, PublicKey::size)}};
  }

  /// Fails as agree() does.
  template <RandomSource Random = SystemRandom>
  static Result<Encapsulation> encapsulate(const PublicKey& key, Random&& random = {}) {
    return detail::with_burnt_stack<stack_to_burn>([&]() -> Result<Encapsulation> {
      const auto message = Transform::random_message(random);
      const auto secret = Transform::ephemeral_secret(message, key.bytes());
      const auto j = agree(secret, key);
      if (!j) return j.error();
      const auto description = detail::describe_own_key_vartime(secret);
      if (!description) return description.error();

      const auto [a0, b0, a1, b1] = exact(description->matrix);
      const std::array hints{static_cast<std::uint8_t>(description->hints.first),
                             static_cast<std::uint8_t>(description->hints.second)};
      using detail::scalar_bytes;
      std::array<std::uint8_t, Front::size + 2> key_bytes{};
      detail::join(key_bytes, {scalar_bytes(a0), scalar_bytes(b0), scalar_bytes(a1), scalar_bytes(b1),
                               description->a.to_bytes(), hints});
      return Transform::template sealed<Encapsulation>(message, *j, key_bytes);
    });
  }

  /// Accepts what encapsulate() makes, and the same with the four scalars negated. Any other
  /// ciphertext gives an unrelated secret, and no error.
  static SharedSecret decapsulate(const SecretKey& secret_key, const Ciphertext& ciphertext) {
    return detail::with_burnt_stack<stack_to_burn>([&] {
      const Parts parts{secret_key.bytes()};
      const auto sender = sender_of_vartime(ciphertext.bytes());
      if (!sender) return Transform::session_key(parts.rejection_secret, ciphertext.bytes());
      auto message = Transform::decrypted(sender->common_curve(parts.secret), ciphertext.bytes());
      const Choice accepted =
          sender->belongs_to(Transform::ephemeral_secret(message, parts.rest.first(PublicKey::size)));
      return Transform::session_key_if(accepted, std::move(message), parts.rejection_secret,
                                       ciphertext.bytes());
    });
  }

 private:
  using Matrix = detail::Matrix<typename Front::Residue>;

  /// Removes the unit u from the matrix uM that reverse decomposition finds. The base of the logarithms is
  /// w(P, [cofactor]Q) on the starting curve, and the key's points have w(P, Q)^(3^b), so u det M =
  /// 3^b/cofactor.
  static Matrix exact(const Matrix& scaled) {
    std::array<std::uint8_t, F::Base::size> rest{};
    detail::limbs_to_bytes(rest, detail::CarriedTorsion<Set, Party::bob>::cofactor.rest);
    return (scaled.determinant() * Front::Residue::reduced(rest)).inverse() * scaled;
  }

  /// Bob's key, from public bytes alone.
  static Result<detail::SenderKey<Set>> sender_of_vartime(detail::Bytes ciphertext) {
    const auto description = detail::describe_sender_vartime<Set>(ciphertext);
    if (!description) return description.error();
    return detail::SenderKey<Set>::from_description_vartime(*description);
  }
};

}  // namespace sidh
