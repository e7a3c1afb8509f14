// Entering a parameter set's protocols in the catalogue.
#pragma once

#include <string>

#include <sidh/compression.hpp>

#include "catalogue.hpp"

namespace sidh::test {

template <class Secret, class Public>
Keys keys_of(const KeyPair<Secret, Public>& pair) {
  return {bytes_of(pair.secret_key), bytes_of(pair.public_key)};
}

/// Decodes the argument, and encodes what `work` makes of it.
template <class T, class Work>
Result<Bytes> on_decoded(ByteView bytes, Work work) {
  const auto value = T::from_bytes(bytes);
  if (!value) return value.error();
  return bytes_of(work(*value));
}

template <class Scheme, class Secret>
Result<Bytes> public_key_of(ByteView secret) {
  return on_decoded<Secret>(secret, [](const Secret& key) { return Scheme::public_key(key); });
}

/// The same for two arguments.
template <class First, class Second, class Work>
Result<Bytes> on_decoded(ByteView first_bytes, ByteView second_bytes, Work work) {
  const auto first = First::from_bytes(first_bytes);
  const auto second = Second::from_bytes(second_bytes);
  if (!first || !second) return first ? second.error() : first.error();
  return bytes_of(work(*first, *second));
}

template <class Dh, Party Who, class Secret, class Own, class Peer>
PartyApi party_api() {
  return {Secret::size,
          Own::size,
          [](Source random) { return keys_of(Dh::template generate<Who>(random)); },
          public_key_of<Dh, Secret>,
          [](ByteView secret, ByteView peer) {
            return on_decoded<Secret, Peer>(
                secret, peer, [](const Secret& k, const Peer& key) { return Dh::agree(k, key); });
          },
          [](ByteView bytes, Source random) -> Result<void> {
            const auto key = Own::from_bytes(bytes);
            return key ? Dh::validate(*key, random) : key.error();
          }};
}

/// For Exchange, and for Hybrid, which has its shape.
template <class Dh>
ExchangeApi exchange_api(const std::string& name, std::string_view backend) {
  using AliceKey = typename Dh::AlicePublicKey;
  using BobKey = typename Dh::BobPublicKey;
  return {name, std::string{backend},
          party_api<Dh, Party::alice, typename Dh::AliceSecretKey, AliceKey, BobKey>(),
          party_api<Dh, Party::bob, typename Dh::BobSecretKey, BobKey, AliceKey>(), [](Source& random) {
            const auto alice = Dh::generate_alice(random);
            const auto bob = Dh::generate_bob(random);
            return Dh::validate(alice.public_key, random) && Dh::validate(bob.public_key, random) &&
                   *Dh::agree(alice.secret_key, bob.public_key) ==
                       *Dh::agree(bob.secret_key, alice.public_key);
          }};
}

/// For Kem and CompressedKem.
template <class K>
KemApi kem_api(const std::string& name, std::string_view backend) {
  return {name,
          std::string{backend},
          [](Source random) { return keys_of(K::generate(random)); },
          public_key_of<K, typename K::SecretKey>,
          [](ByteView bytes, Source random) -> Result<Encapsulated> {
            const auto key = K::PublicKey::from_bytes(bytes);
            if (!key) return key.error();
            const auto sent = K::encapsulate(*key, random);
            if (!sent) return sent.error();
            return Encapsulated{bytes_of(sent->ciphertext), bytes_of(sent->shared_secret)};
          },
          [](ByteView secret, ByteView ciphertext) {
            return on_decoded<typename K::SecretKey, typename K::Ciphertext>(secret, ciphertext,
                                                                             K::decapsulate);
          },
          [](Source& random) {
            const auto keys = K::generate(random);
            const auto sent = K::encapsulate(keys.public_key, random);
            return K::decapsulate(keys.secret_key, sent->ciphertext) == sent->shared_secret;
          }};
}

template <class Set>
void add_exchange(Catalogue& catalogue, const std::string& name) {
  catalogue.exchanges.push_back(exchange_api<Exchange<Set>>(name, backend_name<typename Set::Prime>()));
}

template <class Set>
void add_exchange_and_kem(Catalogue& catalogue, const std::string& name) {
  add_exchange<Set>(catalogue, name);
  catalogue.kems.push_back(kem_api<Kem<Set>>(name, backend_name<typename Set::Prime>()));
}

template <class Set, Party Who>
CompressorApi compressor_api() {
  using Secret = SecretKey<Set, Who>;
  using Own = PublicKey<Set, Who>;
  using Peer = Compressed<PublicKey<Set, other(Who)>>;
  return {
      [](ByteView key) { return on_decoded<Own>(key, compress<Set, Who>); },
      [](ByteView secret) { return on_decoded<Secret>(secret, compressed_public_key<Set, Who>); },
      [](ByteView key) { return on_decoded<Compressed<Own>>(key, decompress<Set, Who>); },
      [](ByteView secret, ByteView peer) { return on_decoded<Secret, Peer>(secret, peer, agree<Set, Who>); }};
}

template <class Set>
void add_compression(Catalogue& catalogue, const std::string& name) {
  catalogue.compressions.push_back(
      {name, compressor_api<Set, Party::alice>(), compressor_api<Set, Party::bob>()});
}

template <class Set>
void add_compressed_kem(Catalogue& catalogue, const std::string& name) {
  add_compression<Set>(catalogue, name);
  catalogue.kems.push_back(kem_api<CompressedKem<Set>>(name, backend_name<typename Set::Prime>()));
}

/// The exchange and the KEM on each backend.
template <class Set>
void add_sike(Catalogue& catalogue, const std::string& name) {
  add_exchange_and_kem<Set>(catalogue, name);
  for_each_lesser_backend<typename Set::Prime>(
      [&]<class Backend>(Backend) { add_exchange_and_kem<SetOn<Set, Backend>>(catalogue, name); });
}

}  // namespace sidh::test
