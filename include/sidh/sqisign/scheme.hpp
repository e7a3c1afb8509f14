// SQIsign 3.0, with the keys and signatures of its specification. It is not audited.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../protocol/keys.hpp"
#include "signer.hpp"

namespace sidh {

/// The prime is primes::Sqisign324, Sqisign500 or Sqisign664, for the levels 1, 3 and 5. The time that
/// signing takes depends on the secret key, as that of its authors' code does. The first call that needs a
/// secret key makes tables, which all threads then share.
template <class Prime>
class Sqisign {
  using F = Fp2<Prime>;
  using Bytes = detail::Bytes;
  using Unchecked = detail::Unchecked;

  /// As a parameter of each operation, it keeps apart those of a file at -O0, which has no vector kernels.
  using Leg = detail::LegFunction<F>;

  static constexpr std::size_t level_index = detail::sqisign::level_index(detail::add(Prime::modulus, {1}));
  static_assert(level_index < detail::sqisign::levels.size(), "SQIsign 3.0 has no level with this prime.");
  static constexpr detail::sqisign::Level level = detail::sqisign::levels[level_index];

 public:
  /// from_bytes() checks that it names a curve.
  class PublicKey : public detail::PublicValue<PublicKey, level.public_size()> {
   public:
    using PublicKey::PublicValue::PublicValue;
    static Result<void> check(Unchecked /*tag*/, Bytes bytes) {
      return verdict(detail::sqisign::PublicKey<F>::read(level, bytes));
    }
  };

  /// It begins with the public key. from_bytes() checks it, in a time that depends on it, as
  /// generate_vartime() does.
  class SecretKey : public detail::SecretValue<SecretKey, level.secret_size()> {
   public:
    using SecretKey::SecretValue::SecretValue;

    static Result<void> check(Unchecked tag, Bytes bytes) {
      return wiping([&] {
        return verdict(detail::sqisign::SecretKey<F>::read_vartime(level, {tag, level.prime()}, bytes));
      });
    }
    static bool is_consistent(Unchecked /*tag*/, Bytes bytes) {
      return wiping([&] { return signer<detail::fastest_leg<F>>().is_consistent_vartime(bytes); });
    }
  };

  /// from_bytes() checks only its form.
  class Signature : public detail::PublicValue<Signature, level.signature_size()> {
   public:
    using Signature::PublicValue::PublicValue;
    static Result<void> check(Unchecked /*tag*/, Bytes bytes) {
      return verdict(detail::sqisign::Signature<F>::read(level, bytes));
    }
  };

  using KeyPair = sidh::KeyPair<SecretKey, PublicKey>;

  template <RandomSource Random = SystemRandom, Leg RunLeg = detail::fastest_leg<F>>
  static KeyPair generate_vartime(Random&& random = {}) {
    return wiping([&] {
      auto stream = detail::RandomStream::from(random);
      detail::SecretBytes<SecretKey::size> key;
      signer<RunLeg>().generate_vartime(key.writable(), stream);
      return KeyPair{{Unchecked{}, {key.bytes()}}, {Unchecked{}, {key.bytes().first(PublicKey::size)}}};
    });
  }

  /// The public key that a secret key carries.
  static PublicKey public_key(const SecretKey& secret_key) {
    return {Unchecked{}, {secret_key.bytes().first(PublicKey::size)}};
  }

  /// A damaged key that was read `unchecked` throws std::logic_error.
  template <RandomSource Random = SystemRandom, Leg RunLeg = detail::fastest_leg<F>>
  static Signature sign_vartime(const SecretKey& secret_key, Bytes message, Random&& random = {}) {
    return wiping([&] {
      auto stream = detail::RandomStream::from(random, secret_key.bytes(), message);
      std::array<std::uint8_t, Signature::size> signature{};
      signer<RunLeg>().sign_vartime(signature, secret_key.bytes(), message, stream).value();
      return Signature{Unchecked{}, {signature}};
    });
  }

  template <Leg RunLeg = detail::fastest_leg<F>>
  [[nodiscard]] static bool verify(const PublicKey& key, Bytes message, const Signature& signature) {
    return detail::sqisign::verify_vartime<F>(level, key.bytes(), message, signature.bytes(), RunLeg);
  }

 private:
  template <class T>
  static Result<void> verdict(const Result<T>& read) {
    return read ? Result<void>{} : read.error();
  }

  /// tests/trust/signing_secrets.cpp checks that this much stack covers each operation.
  template <class Work>
  static auto wiping(Work work) {
    return detail::with_burnt_stack<std::size_t{384} * 1024>(work);
  }

  /// It is never destroyed, so that it serves after main().
  template <Leg RunLeg>
  static const detail::sqisign::Signer<F>& signer() {
    static const auto* const shared = new detail::sqisign::Signer<F>{level, RunLeg};
    return *shared;
  }
};

}  // namespace sidh
