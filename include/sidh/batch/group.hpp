// Operations on as many inputs as a vector unit has lanes. The walks run in the lanes; decoding,
// inversions and hashing stay scalar.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "../curve/lanes.hpp"
#include "../protocol/kem.hpp"

namespace sidh::detail {

/// Each function takes from 1 to Unit::lanes inputs and fills as many outputs. A lane that has no
/// input, or a bad one, walks on the starting curve, and its result is dropped.
template <class Set, class Unit>
class Group {
  using Single = FieldOf<Set>;
  using F = LaneField<typename Set::Prime, Unit>;
  using Transform = detail::Transform<Set, Party::alice>;
  static constexpr std::size_t lanes = Unit::lanes;

  template <class T>
  using Outputs = std::span<std::optional<T>>;
  template <Party Who>
  using Scalars = SecretScalars<Side<Set, Who>, lanes>;
  using Peers = std::array<std::optional<Peer<Single>>, lanes>;

 public:
  static constexpr std::size_t stack_to_burn =
      (8192 + sizeof(Single) * elements_of_walk<Set>)*(sizeof(F) / sizeof(Single) + 1);

  template <Party Who>
  static void public_keys(Outputs<PublicKey<Set, Who>> out, std::span<const SecretKey<Set, Who>> secrets) {
    const auto images = first_rounds<Who>(scalars_of(secrets), out.size());
    for (std::size_t lane = 0; lane < out.size(); ++lane)
      out[lane] = PublicKey<Set, Who>::from_basis(images[lane]);
  }

  template <Party Who>
  static void agree(Outputs<Result<SharedSecret<Set>>> out, std::span<const SecretKey<Set, Who>> secrets,
                    std::span<const PublicKey<Set, other(Who)>> keys) {
    agreements<Who>(out, scalars_of(secrets), keys);
  }

  template <class Encapsulation, class Message>
  static void encapsulate(Outputs<Result<Encapsulation>> out,
                          std::span<const PublicKey<Set, Party::bob>> keys,
                          std::span<const Message> messages) {
    Scalars<Party::alice> k;
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
      k.set(lane, Transform::ephemeral_secret(messages[lane], keys[lane].bytes()).bytes());
    }
    std::array<std::optional<Result<SharedSecret<Set>>>, lanes> js;
    agreements<Party::alice>(js, k, keys);
    const auto images = first_rounds<Party::alice>(k, out.size());
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
      const auto& j = js[lane].value();  // NOLINT(bugprone-unchecked-optional-access): agreements() fills it
      out[lane] = j ? Result{Transform::template sealed<Encapsulation>(
                          messages[lane], *j, PublicKey<Set, Party::alice>::from_basis(images[lane]).bytes())}
                    : j.error();
    }
  }

  template <class Key, class Ciphertext>
  static void decapsulate(Outputs<KemSecret<Set>> out, std::span<const Key> keys,
                          std::span<const Ciphertext> ciphertexts) {
    using Parts = KemKeyParts<Set, Party::bob>;
    using Sent = PublicKey<Set, Party::alice>;
    Peers peers;
    Scalars<Party::bob> k;
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
      k.set(lane, Parts{keys[lane].bytes()}.secret.bytes());
      const auto sent = Sent::from_bytes(ciphertexts[lane].bytes().first(Sent::size));
      if (const auto peer = sent ? peer_of(sent->basis()) : sent.error()) peers[lane] = *peer;
    }
    const auto [exact_orders, independent] = test_basis<typename Set::Bob>(gathered<Party::bob>(peers));
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (!in_lane(exact_orders & independent, lane).reveal()) peers[lane].reset();
    }

    const Curve<F> common = second_round<Set, Party::bob>(k, gathered<Party::bob>(peers)).codomain;
    std::array<typename Transform::Message, lanes> messages;
    Scalars<Party::alice> ephemeral;
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
      messages[lane] = Transform::decrypted(in_lane(common, lane), ciphertexts[lane].bytes());
      ephemeral.set(lane,
                    Transform::ephemeral_secret(messages[lane], Parts{keys[lane].bytes()}.rest).bytes());
    }
    const auto images = first_rounds<Party::alice>(ephemeral, out.size());
    for (std::size_t lane = 0; lane < out.size(); ++lane) {
      const Bytes rejection_secret = Parts{keys[lane].bytes()}.rejection_secret;
      const Bytes bytes = ciphertexts[lane].bytes();
      const auto& peer = peers[lane];
      out[lane] = peer ? Transform::session_key_or_rejection(std::move(messages[lane]), images[lane],
                                                             peer->basis, rejection_secret, bytes)
                       : Transform::session_key(rejection_secret, bytes);
    }
  }

 private:
  template <Party Who>
  static Scalars<Who> scalars_of(std::span<const SecretKey<Set, Who>> secrets) {
    Scalars<Who> k;
    for (std::size_t lane = 0; lane < secrets.size(); ++lane) k.set(lane, secrets[lane].bytes());
    return k;
  }

  /// The keys that Who has received.
  template <Party Who>
  static Peer<F> gathered(const Peers& peers) {
    static const Peer<Single> stand_in = *peer_of(starting_basis<Set, Who>());
    Peer<F> result;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const auto [curve, basis] = peers[lane].value_or(stand_in);
      result.curve.a24.set(lane, lane + 1, curve.a24);
      result.basis.p.set(lane, lane + 1, basis.p);
      result.basis.q.set(lane, lane + 1, basis.q);
      result.basis.difference.set(lane, lane + 1, basis.difference);
    }
    return result;
  }

  template <Party Who>
  [[gnu::noinline]] static std::array<Basis<Single>, lanes> first_rounds(const Scalars<Who>& k,
                                                                         std::size_t count) {
    const auto [p, q, difference] = PartyWalk<Set, Who, F>::images(k);
    std::array<Basis<Single>, lanes> images;
    for (std::size_t lane = 0; lane < count; ++lane) {
      images[lane] = to_basis(std::array{in_lane(p, lane), in_lane(q, lane), in_lane(difference, lane)});
    }
    return images;
  }

  template <Party Who>
  [[gnu::noinline]] static void agreements(Outputs<Result<SharedSecret<Set>>> out, const Scalars<Who>& k,
                                           std::span<const PublicKey<Set, other(Who)>> keys) {
    Peers peers;
    for (std::size_t lane = 0; lane < keys.size(); ++lane) {
      if (const auto peer = peer_of(keys[lane].basis())) {
        peers[lane] = *peer;
      } else {
        out[lane] = peer.error();
      }
    }
    const auto [codomain, kernel_is_exact] = second_round<Set, Who>(k, gathered<Who>(peers));
    for (std::size_t lane = 0; lane < keys.size(); ++lane) {
      if (peers[lane])
        out[lane] = shared_secret_of<Set>(in_lane(codomain, lane), in_lane(kernel_is_exact, lane));
    }
  }
};

/// One input at a time, by the scalar backend.
struct ScalarUnit {
  static constexpr std::string_view name = "scalar";
  static constexpr std::size_t lanes = 1;

  static bool is_available() { return true; }
};

template <class Set>
class Group<Set, ScalarUnit> {
 public:
  /// Each of these burns its own.
  static constexpr std::size_t stack_to_burn = 4096;

  template <Party Who>
  static void public_keys(auto out, auto secrets) {
    out[0] = Exchange<Set>::public_key(secrets[0]);
  }

  template <Party Who>
  static void agree(auto out, auto secrets, auto keys) {
    out[0] = Exchange<Set>::agree(secrets[0], keys[0]);
  }

  static void encapsulate(auto out, auto keys, auto messages) {
    const auto replay = [&](std::span<std::uint8_t> bytes) { join(bytes, {messages[0].bytes()}); };
    out[0] = Kem<Set>::encapsulate(keys[0], replay);
  }

  static void decapsulate(auto out, auto keys, auto ciphertexts) {
    out[0] = Kem<Set>::decapsulate(keys[0], ciphertexts[0]);
  }
};

}  // namespace sidh::detail
