// CTIDH, with the keys of highctidh. It is not audited, and the quantum security of its sizes is disputed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "../curve/supersingular.hpp"
#include "../protocol/keys.hpp"
#include "action.hpp"

namespace sidh {
namespace detail::ctidh {

template <class Set>
using Actor = Result<Curve<Fp<typename Set::Prime>>> (*)(const Curve<Fp<typename Set::Prime>>&, Bytes,
                                                         RandomStream&);

/// Pairs are in Fp, where AVX2 has no shared product to gain by.
inline constexpr std::size_t least_limbs_for_avx2 = 16;

inline namespace SIDH_DETAIL_BUILD {

/// Pairs on the unit, or void. A prime that is tied to one scalar backend stays on it.
template <class Prime, class Unit, bool IsBuilt, std::size_t LeastLimbs>
using PairsOrNone =
    std::conditional_t<IsBuilt && Modulus<Prime>::limbs >= LeastLimbs && !TiedToBackend<Prime>,
                       PairedField<Prime, Unit>, void>;

/// On the fastest field of this processor.
template <class Set, class Prime = typename Set::Prime>
Result<Curve<Fp<Prime>>> fastest_action(const Curve<Fp<Prime>>& start, Bytes secret, RandomStream& random) {
  const auto act = [&]<class G>(std::type_identity<G>) { return Action<Set, G>::act(start, secret, random); };
  return on_first_available<PairsOrNone<Prime, ShortIfmaUnit, IfmaBackend::is_built, least_limbs_for_ifma>,
                            PairsOrNone<Prime, Avx2Unit, SIDH_DETAIL_VECTORS != 0, least_limbs_for_avx2>,
                            Fp<Prime>>(act);
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace detail::ctidh

/// A key exchange whose keys may be used again and again. Set is params::Ctidh511, Ctidh512, Ctidh1024,
/// Ctidh2048, or one that the generator made from batches. The first action makes a few tables, which all
/// threads share.
template <class Set>
class Ctidh {
  using Prime = typename Set::Prime;
  using F = Fp<Prime>;
  using Ring = detail::LimbRing<Prime, 1>;
  using Bytes = detail::Bytes;
  using Unchecked = detail::Unchecked;

  /// As a parameter of each operation, it keeps apart those of a file at -O0, which has no vector kernels.
  using Actor = detail::ctidh::Actor<Set>;

  static_assert(Set::format <= detail::header_format, "This parameter header needs a newer version of sidh.");
  static constexpr std::size_t curve_size = 8 * Ring::limbs;

 public:
  /// An exponent for each prime, as a signed byte. from_bytes() refuses a batch past its bound as
  /// out_of_range.
  class SecretKey : public detail::SecretValue<SecretKey, Set::degrees.size()> {
   public:
    using SecretKey::SecretValue::SecretValue;
    static Result<void> check(Unchecked /*tag*/, Bytes bytes) {
      Choice is_valid = Choice::from_bit(1);
      for_each_batch(bytes, [&](Bytes batch, std::size_t bound) {
        is_valid = is_valid & detail::ctidh::is_within(batch, bound);
      });
      return is_valid.reveal() ? Result<void>{} : Error::out_of_range;
    }
  };

  /// A curve. from_bytes() checks only that it is one; validate() and agree() check the rest.
  class PublicKey : public detail::PublicValue<PublicKey, curve_size> {
   public:
    using PublicKey::PublicValue::PublicValue;
    static Result<void> check(Unchecked /*tag*/, Bytes bytes) {
      const auto curve = decoded(bytes);
      return curve ? Result<void>{} : curve.error();
    }
  };

  /// The shared curve, in the form of a public key. Hash it before it serves as a key.
  class SharedSecret : public detail::SecretValue<SharedSecret, curve_size> {
   public:
    using SharedSecret::SecretValue::SecretValue;
  };

  using KeyPair = sidh::KeyPair<SecretKey, PublicKey>;

  /// It takes from the source just what highctidh takes, and makes the same secret of it.
  template <RandomSource Random = SystemRandom, Actor Act = detail::ctidh::fastest_action<Set>>
  static KeyPair generate(Random&& random = {}) {
    return wiping([&] {
      // The action needs random points too. They come from a hash of what was drawn, which has far more
      // entropy than the key.
      detail::SecretBytes<64> pool;
      const auto recording = [&](std::span<std::uint8_t> out) {
        detail::draw(random, out);
        detail::shake256(pool.writable(), {pool.bytes(), out});
      };
      detail::SecretBytes<SecretKey::size> secret;
      for_each_batch(std::span<std::uint8_t>{secret.writable()},
                     [&](std::span<std::uint8_t> batch, std::size_t bound) {
                       detail::ctidh::draw_exponents(batch, bound, recording);
                     });
      const auto from_pool = [&](std::span<std::uint8_t> out) { detail::shake256(out, {pool.bytes()}); };
      return KeyPair{{Unchecked{}, {secret.bytes()}},
                     *acted<PublicKey, Act>(start(), secret.bytes(), from_pool)};
    });
  }

  /// The result does not depend on the random source.
  template <RandomSource Random = SystemRandom, Actor Act = detail::ctidh::fastest_action<Set>>
  static PublicKey public_key(const SecretKey& secret_key, Random&& random = {}) {
    return wiping([&] { return *acted<PublicKey, Act>(start(), secret_key.bytes(), random); });
  }

  /// The errors are not_supersingular, and starting_curve, with which the shared secret would be one's own
  /// public key.
  template <RandomSource Random = SystemRandom>
  static Result<void> validate(const PublicKey& key, Random&& random = {}) {
    const Curve<F> curve = *decoded(key.bytes());
    if (curve == start()) return Error::starting_curve;
    return is_supersingular(curve, random) ? Result<void>{} : Error::not_supersingular;
  }

  /// It has the errors of validate().
  template <RandomSource Random = SystemRandom, Actor Act = detail::ctidh::fastest_action<Set>>
  static Result<SharedSecret> agree(const SecretKey& secret_key, const PublicKey& peer,
                                    Random&& random = {}) {
    if (const auto valid = validate(peer, random); !valid) return valid.error();
    return agree<Random&, Act>(secret_key, peer, unchecked, random);
  }

  /// For a key that has passed validate() before. With any other, the result and the time may betray the
  /// secret.
  template <RandomSource Random = SystemRandom, Actor Act = detail::ctidh::fastest_action<Set>>
  static Result<SharedSecret> agree(const SecretKey& secret_key, const PublicKey& peer, unchecked_t /*tag*/,
                                    Random&& random = {}) {
    return wiping(
        [&] { return acted<SharedSecret, Act>(*decoded(peer.bytes()), secret_key.bytes(), random); });
  }

 private:
  /// Calls work(exponents, bound).
  template <class Byte, class Work>
  static void for_each_batch(std::span<Byte> exponents, Work work) {
    for (std::size_t b = 0; b < Set::batch_sizes.size(); ++b) {
      work(exponents.first(Set::batch_sizes[b]), Set::batch_bounds[b]);
      exponents = exponents.subspan(Set::batch_sizes[b]);
    }
  }

  static Curve<F> start() { return *Curve<F>::from_coefficient(F{}); }

  /// A curve is stored as the words of its coefficient in Montgomery form, A 2^(64 limbs) mod p.
  static Result<Curve<F>> decoded(Bytes bytes) {
    const auto words = detail::limbs_from_bytes<Ring::limbs>(bytes);
    if (!detail::is_less(words, Ring::p()).reveal()) return Error::not_canonical;
    return Curve<F>::from_coefficient(F{detail::RawKey{}, words});
  }

  template <class Value, Actor Act, RandomSource Random>
  static Result<Value> acted(const Curve<F>& curve, Bytes secret, Random& random) {
    auto stream = detail::RandomStream::from(random, secret);
    const auto image = Act(curve, secret, stream);
    if (!image) return image.error();
    std::array<std::uint8_t, curve_size> bytes{};
    detail::limbs_to_bytes(bytes, Ring::canonical(image->coefficient().raw(detail::RawKey{})));
    return Value{Unchecked{}, {bytes}};
  }

  /// tests/trust/ctidh_secrets.cpp checks that this much stack covers each operation.
  template <class Work>
  static auto wiping(Work work) {
    return detail::with_burnt_stack<16384 + 768 * curve_size>(work);
  }
};

}  // namespace sidh
