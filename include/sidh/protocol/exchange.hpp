// SIDH key exchange (De Feo-Jao-Plut 2014, section 3.2). It has been broken since 2022.
#pragma once

#include <utility>

#include "../core/random.hpp"
#include "../core/secret.hpp"
#include "keys.hpp"
#include "rounds.hpp"
#include "validation.hpp"

namespace sidh {

/// No function here allocates or touches mutable global state.
template <class Set>
class Exchange {
 public:
  using AliceSecretKey = SecretKey<Set, Party::alice>;
  using AlicePublicKey = PublicKey<Set, Party::alice>;
  using AliceKeyPair = KeyPair<AliceSecretKey, AlicePublicKey>;
  using BobSecretKey = SecretKey<Set, Party::bob>;
  using BobPublicKey = PublicKey<Set, Party::bob>;
  using BobKeyPair = KeyPair<BobSecretKey, BobPublicKey>;
  using SharedSecret = sidh::SharedSecret<Set>;

  /// A fresh key pair, for code that is generic over the party.
  template <Party Who, RandomSource Random = SystemRandom>
  static KeyPair<SecretKey<Set, Who>, PublicKey<Set, Who>> generate(Random&& random = {}) {
    auto secret = detail::with_burnt_stack<detail::stack_to_burn<Set>>(
        [&] { return detail::SecretSampler<Set, Who>::from_source(random); });
    const auto key = public_key(secret);
    return {std::move(secret), key};
  }

  template <RandomSource Random = SystemRandom>
  static AliceKeyPair generate_alice(Random&& random = {}) {
    return generate<Party::alice>(random);
  }

  template <RandomSource Random = SystemRandom>
  static BobKeyPair generate_bob(Random&& random = {}) {
    return generate<Party::bob>(random);
  }

  template <Party Who>
  static PublicKey<Set, Who> public_key(const SecretKey<Set, Who>& secret) {
    return detail::with_burnt_stack<detail::stack_to_burn<Set>>(
        [&] { return PublicKey<Set, Who>::from_basis(detail::first_round(secret)); });
  }

  /// The true j-invariant of the peer's curve divided by the kernel, or an error: singular_curve
  /// if the key defines no curve, and wrong_order if the kernel lacks its exact order.
  template <Party Who>
  static Result<SharedSecret> agree(const SecretKey<Set, Who>& secret,
                                    const PublicKey<Set, other(Who)>& peer_key) {
    return detail::with_burnt_stack<detail::stack_to_burn<Set>>([&]() -> Result<SharedSecret> {
      const auto peer = detail::peer_of(peer_key.basis());
      if (!peer) return peer.error();
      const auto [codomain, kernel_is_exact] = detail::second_round(secret, *peer);
      return detail::shared_secret_of<Set>(codomain, kernel_is_exact);
    });
  }

  /// The full check of a key: singular_curve, wrong_order, dependent_points, subfield_curve or
  /// not_supersingular. Passing it does not show that the key is honest.
  template <Party Owner, RandomSource Random = SystemRandom>
  static Result<void> validate(const PublicKey<Set, Owner>& key, Random&& random = {}) {
    return detail::validate_key_vartime(key, random);
  }
};

}  // namespace sidh
