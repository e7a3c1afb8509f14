// The variants of SIKE that the library does not have. All apply the Fujisaki-Okamoto transform to SIDH, and
// differ in their generators, their hash and their lengths (docs/old-data.md).
#include <algorithm>
#include <functional>
#include <sidh/core/random.hpp>

#include "../catalogue.hpp"
#include "hashes.hpp"
#include "variant.hpp"

namespace sidh::tool {
namespace {

class OldSike : public Variant {
 public:
  OldSike(const Set& on, const Format& stored_as, Hash hash, std::size_t message_size)
      : Variant{on, stored_as}, hash_{hash}, message_size_{message_size} {}

  Result<SecretAndPublic> regenerated(ByteView secret_key) const override {
    const auto points = owner().public_key(owner_secret_in(secret_key));
    const auto key = points ? encoded(owner(), *points) : points;
    if (!key) return key.error();
    return SecretAndPublic{joined({secrets_in(secret_key), format.stores_public_key ? *key : Bytes{}}), *key};
  }

  Result<SecretAndPublic> encapsulate(ByteView public_key) const override {
    Bytes message(message_size_);
    SystemRandom{}(message);
    const auto [secret, points] = sender_keys(message, public_key);
    const auto peer = points_in_key(public_key);
    const auto j = peer ? sender().agree(secret, *peer) : peer;
    const auto sent = j ? encoded(sender(), points) : j;
    if (!sent) return sent.error();
    const Bytes ciphertext = joined({*sent, padded(message, *j)});
    return SecretAndPublic{shared_secret(message, ciphertext), ciphertext};
  }

  Result<Decapsulation> decapsulate(ByteView secret_key, ByteView ciphertext) const override {
    const auto public_key = public_key_in(secret_key);
    if (!public_key) return public_key.error();
    const auto peer = points_in_ciphertext(ciphertext);
    const auto j = peer ? owner().agree(owner_secret_in(secret_key), *peer) : peer;
    if (j) {
      const Bytes message = padded(ciphertext.last(message_size_), *j);
      const auto sent = encoded(sender(), sender_keys(message, *public_key).published);
      if (sent && std::ranges::equal(*sent, sender_key_in(ciphertext))) {
        return Decapsulation{true, shared_secret(message, ciphertext)};
      }
    }
    // The fault may be the secret's, which is an error and no rejection.
    if (const auto own = owner().public_key(owner_secret_in(secret_key)); !own) return own.error();
    if (format.rejection_size == 0) return Decapsulation{false, std::nullopt};
    return Decapsulation{false, shared_secret(secret_key.first(format.rejection_size), ciphertext)};
  }

  Result<Bytes> points_in_key(ByteView public_key) const override { return decoded(owner(), public_key); }

  Result<Bytes> points_in_ciphertext(ByteView ciphertext) const override {
    return decoded(sender(), sender_key_in(ciphertext));
  }

 private:
  /// Round 2 had today's compressed keys, less their last byte.
  Result<Bytes> encoded(const Role& role, const Bytes& points) const {
    if (!format.compressed) return points;
    auto key = role.compress(points);
    if (key) key->pop_back();
    return key;
  }

  /// That byte is a hint from 0 to 3, and decompression accepts only the right one.
  Result<Bytes> decoded(const Role& role, ByteView key) const {
    if (!format.compressed) return joined({key});
    Result<Bytes> points = Error::not_canonical;
    for (std::uint8_t hint = 0; hint < 4 && !points; ++hint)
      points = role.decompress(joined({key, Bytes{hint}}));
    return points ? points : Error::not_canonical;
  }

  ByteView sender_key_in(ByteView ciphertext) const {
    return ciphertext.first(format.ciphertext_size - message_size_);
  }

  /// The hash takes the place of the random source, whose bytes key generation cuts to the secret's bits.
  SecretAndPublic sender_keys(ByteView message, ByteView public_key) const {
    return sender().generate([&](std::span<std::uint8_t> out) {
      std::ranges::copy(hash_(HashUse::sender_secret, joined({message, public_key}), out.size()),
                        out.begin());
    });
  }

  /// Encrypts or decrypts.
  Bytes padded(ByteView text, ByteView j) const {
    Bytes result = hash_(HashUse::pad, j, text.size());
    std::ranges::transform(result, text, result.begin(), std::bit_xor<std::uint8_t>{});
    return result;
  }

  Bytes shared_secret(ByteView message, ByteView ciphertext) const {
    return hash_(HashUse::shared_secret, joined({message, ciphertext}), format.shared_size);
  }

  Hash hash_;
  std::size_t message_size_;
};

/// The format of uncompressed SIKE, which each variant then changes.
Format plain_format(std::string_view name, std::string_view title, const Set& set, std::size_t message_size) {
  return {.name = name,
          .title = title,
          .rejection_size = message_size,
          .secret_size = message_size + set.bob.secret_size + set.key_size,
          .public_size = set.key_size,
          .ciphertext_size = set.key_size + message_size,
          .shared_size = message_size};
}

}  // namespace

std::unique_ptr<Variant> round1_sike(const Set& set, std::size_t message_size, std::size_t shared_size) {
  Format format = plain_format("round1", "round 1", set, message_size);
  format.shared_size = shared_size;
  return std::make_unique<OldSike>(set, format, cshake256_of, message_size);
}

std::unique_ptr<Variant> round2_compressed_sike(const Set& set) {
  const std::size_t message_size = require_kem(set).shared_size;
  Format format = plain_format("round2", "round 2", set, message_size);
  format.compressed = true;
  format.public_size = set.alice.compressed_size() - 1;
  format.secret_size = message_size + set.alice.secret_size + format.public_size;
  format.ciphertext_size = set.bob.compressed_size() - 1 + message_size;
  return std::make_unique<OldSike>(set, format, shake256_of, message_size);
}

std::unique_ptr<Variant> boringssl_sike(const Set& set) {
  const std::size_t message_size = require_kem(set).shared_size;
  Format format = plain_format("boringssl", "BoringSSL", set, message_size);
  format.rejection_size = 0;
  format.stores_public_key = false;
  format.secret_size = set.bob.secret_size;
  return std::make_unique<OldSike>(set, format, sha256_of, message_size);
}

std::unique_ptr<Variant> circl_sike(const Set& set) {
  const std::size_t message_size = require_kem(set).shared_size;
  Format format = plain_format("circl", "CIRCL", set, message_size);
  format.stores_public_key = false;
  format.secret_size = message_size + set.bob.secret_size;
  return std::make_unique<OldSike>(set, format, shake256_of, message_size);
}

}  // namespace sidh::tool
