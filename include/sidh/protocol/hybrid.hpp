// SIDH and BigMont side by side (Costello-Longa-Naehrig 2016, section 8). Since SIDH fell, this is
// as strong as BigMont alone.
#pragma once

#include <cstddef>
#include <utility>

#include "../core/shake256.hpp"
#include "ecdh.hpp"
#include "exchange.hpp"

namespace sidh {

// The set of <sidh/params/p751_cln.hpp>, and no other of that name.
namespace params::id_5aea471c446f4155 {
struct P751Cln;
}  // namespace params::id_5aea471c446f4155

namespace detail {

template <class Set>
using EcdhOf = BasicBigMont<typename Set::Prime>;

/// The halves of a hybrid key: that of SIDH, then that of BigMont.
template <class First, class Second>
struct Halves {
  static constexpr std::size_t size = First::size + Second::size;

  explicit Halves(Bytes bytes)
      : isogeny{Unchecked{}, {bytes.first(First::size)}},
        classical{Unchecked{}, {bytes.last(Second::size)}} {}

  static Result<void> check(Bytes bytes) {
    const auto first = First::check(Unchecked{}, bytes.first(First::size));
    return first ? Second::check(Unchecked{}, bytes.last(Second::size)) : first;
  }

  First isogeny;
  Second classical;
};

template <class Set, Party Who>
using PublicHalves = Halves<PublicKey<Set, Who>, typename EcdhOf<Set>::PublicKey>;
template <class Set, Party Who>
using SecretHalves = Halves<SecretKey<Set, Who>, typename EcdhOf<Set>::SecretKey>;

template <class Set, Party Who>
class HybridPublicKey : public PublicValue<HybridPublicKey<Set, Who>, PublicHalves<Set, Who>::size> {
 public:
  using HybridPublicKey::PublicValue::PublicValue;

  static Result<void> check(Unchecked /*tag*/, Bytes bytes) { return PublicHalves<Set, Who>::check(bytes); }
};

/// Both secrets, and then the public key, which agree() hashes and so need not compute again.
template <class Set, Party Who>
class HybridSecretKey : public SecretValue<HybridSecretKey<Set, Who>,
                                           SecretHalves<Set, Who>::size + PublicHalves<Set, Who>::size> {
 public:
  using HybridSecretKey::SecretValue::SecretValue;

  static Result<void> check(Unchecked /*tag*/, Bytes bytes) {
    const auto secrets = SecretHalves<Set, Who>::check(bytes.first(SecretHalves<Set, Who>::size));
    return secrets ? PublicHalves<Set, Who>::check(bytes.last(PublicHalves<Set, Who>::size)) : secrets;
  }

  static bool is_consistent(Unchecked /*tag*/, Bytes bytes) {
    const SecretHalves<Set, Who> secrets{bytes.first(SecretHalves<Set, Who>::size)};
    const PublicHalves<Set, Who> keys{bytes.last(PublicHalves<Set, Who>::size)};
    return Exchange<Set>::public_key(secrets.isogeny) == keys.isogeny &&
           EcdhOf<Set>::public_key(secrets.classical) == keys.classical;
  }
};

/// A template only so that programs which do not use it do not compile it.
template <class Set>
class BasicHybrid {
  using Dh = Exchange<Set>;
  using Ecdh = EcdhOf<Set>;

 public:
  using AliceSecretKey = HybridSecretKey<Set, Party::alice>;
  using AlicePublicKey = HybridPublicKey<Set, Party::alice>;
  using AliceKeyPair = KeyPair<AliceSecretKey, AlicePublicKey>;
  using BobSecretKey = HybridSecretKey<Set, Party::bob>;
  using BobPublicKey = HybridPublicKey<Set, Party::bob>;
  using BobKeyPair = KeyPair<BobSecretKey, BobPublicKey>;

  /// SHAKE256 of the SIDH secret, the BigMont secret, Alice's public key and Bob's. Its 384 bits
  /// match the strength of BigMont.
  class SharedSecret : public SecretValue<SharedSecret, 48> {
   public:
    using SharedSecret::SecretValue::SecretValue;
  };

  template <RandomSource Random = SystemRandom>
  static AliceKeyPair generate_alice(Random&& random = {}) {
    return generate<Party::alice>(random);
  }

  template <RandomSource Random = SystemRandom>
  static BobKeyPair generate_bob(Random&& random = {}) {
    return generate<Party::bob>(random);
  }

  template <Party Who, RandomSource Random = SystemRandom>
  static KeyPair<HybridSecretKey<Set, Who>, HybridPublicKey<Set, Who>> generate(Random&& random = {}) {
    return with_burnt_stack<stack_to_burn<Set>>([&] {
      const auto isogeny = Dh::template generate<Who>(random);
      const auto classical = Ecdh::generate(random);
      const HybridPublicKey<Set, Who> key{Unchecked{},
                                          {isogeny.public_key.bytes(), classical.public_key.bytes()}};
      return KeyPair<HybridSecretKey<Set, Who>, HybridPublicKey<Set, Who>>{
          {Unchecked{}, {isogeny.secret_key.bytes(), classical.secret_key.bytes(), key.bytes()}}, key};
    });
  }

  /// The public key that a secret key carries.
  template <Party Who>
  static HybridPublicKey<Set, Who> public_key(const HybridSecretKey<Set, Who>& secret) {
    return {Unchecked{}, {secret.bytes().last(PublicHalves<Set, Who>::size)}};
  }

  /// Fails if either half does.
  template <Party Who>
  static Result<SharedSecret> agree(const HybridSecretKey<Set, Who>& secret,
                                    const HybridPublicKey<Set, other(Who)>& peer) {
    return with_burnt_stack<stack_to_burn<Set>>([&]() -> Result<SharedSecret> {
      const SecretHalves<Set, Who> mine{secret.bytes().first(SecretHalves<Set, Who>::size)};
      const PublicHalves<Set, other(Who)> theirs{peer.bytes()};
      const auto classical = Ecdh::agree(mine.classical, theirs.classical);
      if (!classical) return classical.error();
      const auto isogeny = Dh::agree(mine.isogeny, theirs.isogeny);
      if (!isogeny) return isogeny.error();

      const auto own = public_key(secret);
      const Bytes alice = Who == Party::alice ? own.bytes() : peer.bytes();
      const Bytes bob = Who == Party::alice ? peer.bytes() : own.bytes();
      SecretBytes<SharedSecret::size> key;
      shake256(key.writable(), {isogeny->bytes(), classical->bytes(), alice, bob});
      return SharedSecret{Unchecked{}, {key.bytes()}};
    });
  }

  /// Validates the SIDH half. The other needs only the check that agree() makes.
  template <Party Owner, RandomSource Random = SystemRandom>
  static Result<void> validate(const HybridPublicKey<Set, Owner>& key, Random&& random = {}) {
    return Dh::validate(PublicHalves<Set, Owner>{key.bytes()}.isogeny, random);
  }
};

}  // namespace detail

/// Needs <sidh/params/p751_cln.hpp>, which <sidh/bigmont.hpp> includes.
using Hybrid = detail::BasicHybrid<params::id_5aea471c446f4155::P751Cln>;

}  // namespace sidh
