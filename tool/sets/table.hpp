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

template <class Params, Party Who>
SecretAndPublic fresh_key_pair(const Random& random) {
  const auto keys = Exchange<Params>::template generate<Who>(random);
  return {bytes_of(keys.secret_key), bytes_of(keys.public_key)};
}

template <class Params, Party Who>
Result<Bytes> public_key_of(ByteView bytes) {
  const auto secret = SecretKey<Params, Who>::from_bytes(bytes);
  if (!secret) return secret.error();
  return bytes_of(Exchange<Params>::public_key(*secret));
}

/// A key's points are the images of the other party's generators P and Q under an isogeny of known degree d,
/// so their Weil pairing is e(P, Q)^d. Other generators give another value.
template <class Params, Party Who>
bool comes_from_generators(ByteView bytes) {
  using Own = detail::Side<Params, Who>;
  using Carried = detail::Side<Params, other(Who)>;
  using F = Fp2<typename Params::Prime>;
  const auto pairing = [](const Basis<F>& basis) {
    const auto curve = Curve<F>::from_basis(basis);
    return curve ? weil_pairing_vartime<Carried::degree>(*curve, basis, Carried::exponent) : curve.error();
  };
  const auto key = PublicKey<Params, Who>::from_bytes(bytes);
  const auto of_images = key ? pairing(key->basis()) : key.error();
  const F of_generators = pairing(starting_basis<Params, other(Who)>()).value();
  return of_images && *of_images == of_generators.pow(Natural{Own::degree}.pow(Own::exponent));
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
      .generate = fresh_key_pair<Params, Who>,
      .public_key = public_key_of<Params, Who>,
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
      .j_invariant =
          [](ByteView bytes) {
            const auto curve =
                Curve<Fp2<typename Params::Prime>>::from_basis(Key::from_bytes(bytes)->basis());
            return joined({curve->j_invariant().to_bytes()});
          },
      .unpad = [](ByteView bytes) { return bytes_of(Key::from_padded_bytes(bytes)); },
      .comes_from_generators = comes_from_generators<Params, Who>,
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
      .check_secret = [](ByteView bytes) -> Result<void> {
        const auto secret = Scheme::SecretKey::from_bytes(bytes);
        return secret ? Result<void>{} : secret.error();
      },
      .decapsulate = [](ByteView secret_bytes, ByteView ciphertext_bytes) -> Result<Bytes> {
        const auto secret = Scheme::SecretKey::from_bytes(secret_bytes, unchecked);  // the caller checks it
        if (!secret) return secret.error();
        const auto ciphertext = Scheme::Ciphertext::from_bytes(ciphertext_bytes);
        if (!ciphertext) return ciphertext.error();
        return bytes_of(Scheme::decapsulate(*secret, *ciphertext));
      },
  };
}

/// Bob's key in a compressed ciphertext, in the form of a compressed public key.
template <class Params>
Result<Bytes> compressed_key_in(ByteView ciphertext) {
  const auto key = detail::describe_sender_vartime<Params>(ciphertext);
  if (!key) return key.error();
  // Encoding divides by an entry of the matrix, and puts a flag in the byte of the first hint.
  if (key->hints.first > 1) return Error::not_canonical;
  if (!key->matrix.determinant().is_unit().reveal()) return Error::dependent_points;
  return bytes_of(Compressed<PublicKey<Params, Party::bob>>::encode(detail::Unchecked{}, *key));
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
  KemScheme small_kem = kem_of<CompressedKem<Small>>(true);
  small_kem.compressed_key_in = compressed_key_in<Small>;
  std::vector<Set> sets{set_of<Plain>(alice, bob, kem_of<Kem<Plain>>(false)),
                        set_of<Small>(alice, bob, small_kem)};
  for (Set& set : sets) set.of_sike = true;
  return sets;
}

}  // namespace sidh::tool
