// Public-key encryption (De Feo-Jao-Plut 2014, section 3.3). It is malleable, and broken since 2022.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "exchange.hpp"
#include "transform.hpp"

namespace sidh {

/// Alice holds the static key. SHAKE256 of the j-invariant stands for the paper's keyed hash.
template <class Set>
class Pke {
  using Dh = Exchange<Set>;

 public:
  using SecretKey = typename Dh::AliceSecretKey;
  using PublicKey = typename Dh::AlicePublicKey;
  using KeyPair = typename Dh::AliceKeyPair;

  /// Bob's public key, then the message xor the hash.
  class Ciphertext {
   public:
    using Temporary = detail::Temporary<Ciphertext>;

    /// How much longer a ciphertext is than its message.
    static constexpr std::size_t overhead = Dh::BobPublicKey::size;

    Ciphertext(detail::Unchecked /*tag*/, std::vector<std::uint8_t> bytes) : bytes_{std::move(bytes)} {}

    /// Checks only that there are at least `overhead` bytes.
    static Result<Ciphertext> from_bytes(std::span<const std::uint8_t> bytes) {
      if (bytes.size() < overhead) return Error::wrong_length;
      return Ciphertext{detail::Unchecked{}, {bytes.begin(), bytes.end()}};
    }

    [[nodiscard]] std::span<const std::uint8_t> bytes() const& SIDH_DETAIL_VIEWED { return bytes_; }
    [[nodiscard]] auto bytes() const&& { return detail::KeptSpan<std::uint8_t>{bytes_}; }

    friend bool operator==(const Ciphertext&, const Ciphertext&) = default;

   private:
    std::vector<std::uint8_t> bytes_;
  };

  template <RandomSource Random = SystemRandom>
  static KeyPair generate(Random&& random = {}) {
    return Dh::generate_alice(random);
  }

  static PublicKey public_key(const SecretKey& secret_key) { return Dh::public_key(secret_key); }

  /// Takes a message of any length, and fails as Exchange::agree() does.
  template <RandomSource Random = SystemRandom>
  static Result<Ciphertext> encrypt(const PublicKey& key, std::span<const std::uint8_t> message,
                                    Random&& random = {}) {
    return detail::with_burnt_stack<detail::stack_to_burn<Set>>([&]() -> Result<Ciphertext> {
      const auto bob = Dh::generate_bob(random);
      const auto j = Dh::agree(bob.secret_key, key);
      if (!j) return j.error();
      std::vector<std::uint8_t> bytes(Ciphertext::overhead + message.size());
      std::ranges::copy(bob.public_key.bytes(), bytes.begin());
      detail::apply_pad(std::span{bytes}.subspan(Ciphertext::overhead), j->bytes(), message);
      for (std::uint8_t& byte : bytes) detail::declassify(byte);
      return Ciphertext{detail::Unchecked{}, std::move(bytes)};
    });
  }

  /// Refuses a ciphertext whose points are not canonical, or are no basis. Nothing protects the
  /// message itself: a bit flipped there comes out flipped.
  static Result<std::vector<std::uint8_t>> decrypt(const SecretKey& secret_key,
                                                   const Ciphertext& ciphertext) {
    return detail::with_burnt_stack<detail::stack_to_burn<Set>>([&]() -> Result<std::vector<std::uint8_t>> {
      const detail::Bytes bytes = ciphertext.bytes();
      if (bytes.size() < Ciphertext::overhead) return Error::wrong_length;  // it was moved from
      const auto sent = Dh::BobPublicKey::from_bytes(bytes.first(Ciphertext::overhead));
      if (!sent) return sent.error();
      if (const auto peer = detail::peer_with_checked_points(*sent); !peer) return peer.error();
      const auto j = Dh::agree(secret_key, *sent);
      if (!j) return j.error();
      std::vector<std::uint8_t> message(bytes.size() - Ciphertext::overhead);
      detail::apply_pad(message, j->bytes(), bytes.subspan(Ciphertext::overhead));
      return message;
    });
  }
};

}  // namespace sidh
