// The hashing that turns SIDH into a KEM, shared by Kem, CompressedKem and Batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "../core/shake256.hpp"
#include "keys.hpp"
#include "rounds.hpp"

namespace sidh {

/// The uniform key that a KEM yields.
template <class Set>
class KemSecret : public detail::SecretValue<KemSecret<Set>, Set::message_bytes> {
 public:
  using KemSecret::SecretValue::SecretValue;
};

template <class Ciphertext, class Secret>
struct Encapsulation {
  Ciphertext ciphertext;
  Secret shared_secret;
};

namespace detail {

/// out = text xor SHAKE256(key).
inline void apply_pad(std::span<std::uint8_t> out, Bytes key, Bytes text) {
  shake256(out, {key});
  for (std::size_t i = 0; i < out.size(); ++i) out[i] ^= text[i];
}

/// SIKE's variant of the Fujisaki-Okamoto transform. The Sender's secret is ephemeral.
template <class Set, Party Sender>
struct Transform {
  static_assert(
      Set::message_bytes > 0,
      "This set is too small for a KEM: with under 2^48 secrets, forged ciphertexts pass by chance.");

  using Message = SecretBytes<Set::message_bytes>;

  template <RandomSource Random>
  static Message random_message(Random& random) {
    Message message;
    draw(random, message.writable());
    return message;
  }

  static SecretKey<Set, Sender> ephemeral_secret(const Message& message, Bytes public_key) {
    SecretBytes<SecretSampler<Set, Sender>::seed_size> seed;
    shake256(seed.writable(), {message.bytes(), public_key});
    return SecretSampler<Set, Sender>::from_seed(seed.bytes());
  }

  /// Encrypts or decrypts a message under the encoded j-invariant.
  static Message padded(Bytes j, Bytes text) {
    Message result;
    apply_pad(result.writable(), j, text);
    return result;
  }

  static KemSecret<Set> session_key(Bytes message, Bytes ciphertext) {
    Message key;
    shake256(key.writable(), {message, ciphertext});
    return {Unchecked{}, {key.bytes()}};
  }

  /// The ciphertext of the sender's encoded key and the padded message, with its session key.
  template <class Sealed>
  static Sealed sealed(const Message& message, const SharedSecret<Set>& j, Bytes sender_key) {
    const decltype(Sealed::ciphertext) ciphertext{Unchecked{},
                                                  {sender_key, padded(j.bytes(), message.bytes()).bytes()}};
    return {ciphertext, session_key(message.bytes(), ciphertext.bytes())};
  }

  /// Decrypts the message at the end of a ciphertext, given the common curve.
  static Message decrypted(const Curve<FieldOf<Set>>& common, Bytes ciphertext) {
    return padded(common.j_invariant().to_bytes(), ciphertext.last(Set::message_bytes));
  }

  /// The session key of the message if it is accepted, and otherwise that of the rejection secret.
  static KemSecret<Set> session_key_if(Choice accepted, Message message, Bytes rejection_secret,
                                       Bytes ciphertext) {
    copy_bytes_if(!accepted, message.writable(), rejection_secret);
    return session_key(message.bytes(), ciphertext);
  }

  /// Accepts the message if `image`, the sender's key made afresh from it, is the one that was sent.
  static KemSecret<Set> session_key_or_rejection(Message message, const Basis<FieldOf<Set>>& image,
                                                 const Basis<FieldOf<Set>>& sent, Bytes rejection_secret,
                                                 Bytes ciphertext) {
    const Choice accepted =
        equal(image.p, sent.p) & equal(image.q, sent.q) & equal(image.difference, sent.difference);
    return session_key_if(accepted, std::move(message), rejection_secret, ciphertext);
  }

  /// The part of decapsulation that uses the secret. The sender's points have been found to be a
  /// basis, so the kernel has its exact order.
  static KemSecret<Set> decapsulate(const SecretKey<Set, other(Sender)>& secret, Bytes public_key,
                                    Bytes rejection_secret, const Peer<FieldOf<Set>>& sender,
                                    Bytes ciphertext) {
    Message message = decrypted(second_round(secret, sender).codomain, ciphertext);
    const auto image = first_round(ephemeral_secret(message, public_key));
    return session_key_or_rejection(std::move(message), image, sender.basis, rejection_secret, ciphertext);
  }
};

}  // namespace detail
}  // namespace sidh
