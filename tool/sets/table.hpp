// Fills the table of a set from the library's templates.
#pragma once

#include <sidh/compression.hpp>

#include "../set.hpp"

namespace sidh::tool {

template <class Value>
Bytes bytes_of(const Value& value) {
  return {value.bytes().begin(), value.bytes().end()};
}

template <class Value>
Result<Bytes> bytes_of(const Result<Value>& result) {
  if (!result) return result.error();
  return bytes_of(*result);
}

/// The compressed form of a key depends on its prime alone, so sets on one prime can share this.
template <class Params, Party Who>
Compression compression_of() {
  using Key = PublicKey<Params, Who>;
  return {
      .size = Compressed<Key>::size,
      .compress =
          [](ByteView bytes) {
            const auto key = Key::from_bytes(bytes);
            return key ? bytes_of(compress(*key)) : key.error();
          },
      .decompress =
          [](ByteView bytes) {
            const auto key = Compressed<Key>::from_bytes(bytes);
            return key ? bytes_of(decompress(*key)) : key.error();
          },
  };
}

template <class Params, Party Who, class Data>
Role role_of(std::optional<Compression> compression) {
  using Dh = Exchange<Params>;
  using Secret = SecretKey<Params, Who>;
  using Key = PublicKey<Params, Who>;
  return {
      .name = Who == Party::alice ? "Alice" : "Bob",
      .degree = Data::degree,
      .exponent = Data::exponent,
      .basis = Data::basis,
      .secret_size = Secret::size,
      .fresh_secret = [] { return bytes_of(Dh::template generate<Who>().secret_key); },
      .public_key = [](ByteView bytes) -> Result<Bytes> {
        const auto secret = Secret::from_bytes(bytes);
        if (!secret) return secret.error();
        return bytes_of(Dh::public_key(*secret));
      },
      .agree = [](ByteView secret_bytes, ByteView peer_bytes) -> Result<Bytes> {
        const auto secret = Secret::from_bytes(secret_bytes);
        if (!secret) return secret.error();
        const auto peer = PublicKey<Params, other(Who)>::from_bytes(peer_bytes);
        return peer ? bytes_of(Dh::agree(*secret, *peer)) : peer.error();
      },
      .validate =
          [](ByteView bytes) {
            const auto key = Key::from_bytes(bytes);
            return key ? Dh::validate(*key) : key.error();
          },
      .unpad = [](ByteView bytes) { return bytes_of(Key::from_padded_bytes(bytes)); },
      .compression = compression,
  };
}

template <class Scheme>
KemScheme kem_of(bool compressed) {
  return {
      .compressed = compressed,
      .secret_size = Scheme::SecretKey::size,
      .public_size = Scheme::PublicKey::size,
      .ciphertext_size = Scheme::Ciphertext::size,
      .shared_size = Scheme::SharedSecret::size,
      .generate = [](const Random& random) -> SecretAndPublic {
        const auto keys = Scheme::generate(random);
        return {bytes_of(keys.secret_key), bytes_of(keys.public_key)};
      },
      .encapsulate = [](ByteView bytes) -> Result<SecretAndPublic> {
        const auto key = Scheme::PublicKey::from_bytes(bytes);
        const auto sent = key ? Scheme::encapsulate(*key) : key.error();
        if (!sent) return sent.error();
        return SecretAndPublic{bytes_of(sent->shared_secret), bytes_of(sent->ciphertext)};
      },
      .decapsulate = [](ByteView secret_bytes, ByteView ciphertext_bytes) -> Result<Bytes> {
        const auto secret = Scheme::SecretKey::from_bytes(secret_bytes);
        if (!secret) return secret.error();
        const auto ciphertext = Scheme::Ciphertext::from_bytes(ciphertext_bytes);
        if (!ciphertext) return ciphertext.error();
        return bytes_of(Scheme::decapsulate(*secret, *ciphertext));
      },
  };
}

template <class Params>
Set set_of(std::optional<Compression> alice, std::optional<Compression> bob, std::optional<KemScheme> kem) {
  return {
      .name = Params::name,
      .expression = Params::Prime::expression,
      .modulus = Params::Prime::modulus,
      .coefficient = Params::coefficient,
      .key_size = PublicKey<Params, Party::alice>::size,
      .padded_key_size = PublicKey<Params, Party::alice>::padded_size,
      .alice = role_of<Params, Party::alice, typename Params::Alice>(alice),
      .bob = role_of<Params, Party::bob, typename Params::Bob>(bob),
      .kem = kem,
  };
}

/// A set with compression, and with a KEM if it is large enough.
template <class Params>
Set plain_set() {
  std::optional<KemScheme> kem;
  if constexpr (Params::message_bytes > 0) kem = kem_of<Kem<Params>>(false);
  return set_of<Params>(compression_of<Params, Party::alice>(), compression_of<Params, Party::bob>(), kem);
}

/// The sets of SIKE and of compressed SIKE on one prime.
template <class Plain, class Small>
std::vector<Set> sike_sets() {
  const Compression alice = compression_of<Small, Party::alice>();
  const Compression bob = compression_of<Small, Party::bob>();
  return {set_of<Plain>(alice, bob, kem_of<Kem<Plain>>(false)),
          set_of<Small>(alice, bob, kem_of<CompressedKem<Small>>(true))};
}

}  // namespace sidh::tool
