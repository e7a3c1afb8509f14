// SIKE, the key encapsulation built on SIDH. It has been broken since 2022.
#pragma once

#include <cstddef>

#include "both_rounds.hpp"
#include "exchange.hpp"
#include "transform.hpp"

namespace sidh {
namespace detail {

/// The parts of a KEM's secret key: the rejection secret s, the Owner's secret, and the rest.
template <class Set, Party Owner>
struct KemKeyParts {
  using Secret = SecretKey<Set, Owner>;
  static constexpr std::size_t prefix_size = Set::message_bytes + Secret::size;

  explicit KemKeyParts(Bytes bytes)
      : rejection_secret{bytes.first(Set::message_bytes)},
        secret{Unchecked{}, {bytes.subspan(Set::message_bytes, Secret::size)}},
        rest{bytes.subspan(prefix_size)} {}

  Bytes rejection_secret;
  Secret secret;
  Bytes rest;
};

}  // namespace detail

/// Bob holds the static key. No function here allocates or touches mutable global state.
template <class Set>
class Kem {
  using Dh = Exchange<Set>;
  using Transform = detail::Transform<Set, Party::alice>;
  using Parts = detail::KemKeyParts<Set, Party::bob>;
  static_assert(sizeof(Transform) > 0);  // brings out its message about a set that is too small

 public:
  using PublicKey = typename Dh::BobPublicKey;
  using SharedSecret = KemSecret<Set>;

  /// The rejection secret, Bob's secret and the public key.
  class SecretKey : public detail::SecretValue<SecretKey, Parts::prefix_size + PublicKey::size> {
   public:
    using SecretKey::SecretValue::SecretValue;

    static Result<void> check(detail::Unchecked tag, detail::Bytes bytes) {
      const Parts parts{bytes};
      const auto secret = Dh::BobSecretKey::check(tag, parts.secret.bytes());
      return secret ? PublicKey::check(tag, parts.rest) : secret;
    }

    static bool is_consistent(detail::Unchecked /*tag*/, detail::Bytes bytes) {
      const Parts parts{bytes};
      return detail::equal_bytes(Dh::public_key(parts.secret).bytes(), parts.rest).reveal();
    }
  };

  /// Alice's public key and the padded message. from_bytes() checks only the length.
  class Ciphertext : public detail::PublicValue<Ciphertext, PublicKey::size + Set::message_bytes> {
   public:
    using Ciphertext::PublicValue::PublicValue;
  };

  using KeyPair = sidh::KeyPair<SecretKey, PublicKey>;
  using Encapsulation = sidh::Encapsulation<Ciphertext, SharedSecret>;

  /// Draws the rejection secret and then Bob's secret, as NIST's known answers do.
  template <RandomSource Random = SystemRandom>
  static KeyPair generate(Random&& random = {}) {
    return detail::with_burnt_stack<detail::stack_to_burn<Set>>([&] {
      const auto rejection_secret = Transform::random_message(random);
      const auto bob = Dh::generate_bob(random);
      return KeyPair{
          {detail::Unchecked{}, {rejection_secret.bytes(), bob.secret_key.bytes(), bob.public_key.bytes()}},
          bob.public_key};
    });
  }

  /// The public key that a secret key carries.
  static PublicKey public_key(const SecretKey& secret_key) {
    return {detail::Unchecked{}, {secret_key.bytes().last(PublicKey::size)}};
  }

  /// Fails as Exchange::agree() does.
  template <RandomSource Random = SystemRandom>
  static Result<Encapsulation> encapsulate(const PublicKey& key, Random&& random = {}) {
    return detail::with_burnt_stack<detail::stack_to_burn<Set>>([&]() -> Result<Encapsulation> {
      const auto message = Transform::random_message(random);
      const auto peer = detail::peer_of(key.basis());
      if (!peer) return peer.error();
      const auto [own, agreement] =
          detail::both_rounds(Transform::ephemeral_secret(message, key.bytes()), *peer);
      const auto j = detail::shared_secret_of<Set>(agreement.codomain, agreement.kernel_is_exact);
      if (!j) return j.error();
      return Transform::template sealed<Encapsulation>(message, *j,
                                                       Dh::AlicePublicKey::from_basis(own).bytes());
    });
  }

  /// A ciphertext that encapsulate() did not make gives an unrelated secret, and no error.
  static SharedSecret decapsulate(const SecretKey& secret_key, const Ciphertext& ciphertext) {
    return detail::with_burnt_stack<detail::stack_to_burn<Set>>([&] {
      const Parts parts{secret_key.bytes()};
      const detail::Bytes bytes = ciphertext.bytes();
      // Anyone can tell that these checks fail, so leaving early gives nothing away. They come first
      // because crafted points could fill the walk with zeros, which shows in the power drawn.
      const auto sent = Dh::AlicePublicKey::from_bytes(bytes.first(PublicKey::size));
      const auto peer = sent ? detail::peer_with_checked_points(*sent) : sent.error();
      if (!peer) return Transform::session_key(parts.rejection_secret, bytes);
      return Transform::decapsulate(parts.secret, parts.rest, parts.rejection_secret, *peer, bytes);
    });
  }
};

}  // namespace sidh
