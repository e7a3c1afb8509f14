// The keys and the shared secret of an exchange.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "../core/random.hpp"
#include "../core/residue.hpp"
#include "encoding.hpp"
#include "parameters.hpp"

namespace sidh {

/// The little-endian k of the kernel P + [k]Q. from_bytes() refuses one outside the set's range as
/// out_of_range.
template <class Set, Party Who>
class SecretKey : public detail::SecretValue<SecretKey<Set, Who>, detail::Side<Set, Who>::secret_bytes> {
 public:
  using SecretKey::SecretValue::SecretValue;

  static Result<void> check(detail::Unchecked /*tag*/, detail::Bytes bytes) {
    using Data = detail::Side<Set, Who>;
    using Value = detail::Limbs<Data::secret_max.size()>;
    const auto k = detail::limbs_from_bytes<Data::secret_max.size()>(bytes);
    Choice valid = !(detail::is_less(k, Value{Data::secret_min}) | detail::is_less(Data::secret_max, k));
    if constexpr (Data::secret_step > 1) {
      valid = valid & detail::is_zero(detail::reduce_bytes(bytes, detail::Limbs<1>{Data::secret_step}));
    }
    if (!valid.reveal()) return Error::out_of_range;
    return {};
  }
};

/// The images x(P), x(Q) and x(P - Q) of the other party's basis. from_bytes() checks that each is
/// canonical; Exchange::validate() checks what they mean.
template <class Set, Party Who>
class PublicKey : public detail::PublicValue<PublicKey<Set, Who>, 3 * detail::FieldOf<Set>::size> {
  using F = detail::FieldOf<Set>;

 public:
  using PublicKey::PublicValue::PublicValue;

  /// The length of a key whose six integers are each padded to whole 64-bit words, as release 2.0
  /// of PQCrypto-SIDH stored them.
  static constexpr std::size_t padded_size = 6 * sizeof(typename F::Base::Words);

  static PublicKey from_basis(const Basis<F>& basis) {
    return {detail::Unchecked{}, {basis.p.to_bytes(), basis.q.to_bytes(), basis.difference.to_bytes()}};
  }

  /// Reads that padded form. Padding that is not zero is not_canonical.
  static Result<PublicKey> from_padded_bytes(detail::Bytes padded) {
    if (padded.size() != padded_size) return Error::wrong_length;
    constexpr std::size_t used = F::Base::size;
    std::array<std::uint8_t, 6 * used> bytes{};
    for (std::size_t k = 0; k < 6; ++k) {
      const auto integer = padded.subspan(k * (padded_size / 6), padded_size / 6);
      if (std::ranges::any_of(integer.subspan(used), [](auto byte) { return byte != 0; }))
        return Error::not_canonical;
      std::ranges::copy(integer.first(used), &bytes[k * used]);
    }
    return PublicKey::from_bytes(bytes);
  }

  /// Curve::from_basis() gives the curve that these points lie on.
  [[nodiscard]] Basis<F> basis() const {
    const auto element = [&](std::size_t index) { return detail::element_at<F>(this->bytes(), index); };
    return {element(0), element(1), element(2)};
  }

  static Result<void> check(detail::Unchecked /*tag*/, detail::Bytes bytes) {
    return detail::check_elements<F>(bytes);
  }
};

/// The encoded j-invariant of the common curve. It is not uniform: hash it before use as a key.
template <class Set>
class SharedSecret : public detail::SecretValue<SharedSecret<Set>, detail::FieldOf<Set>::size> {
 public:
  using SharedSecret::SecretValue::SecretValue;

  static Result<void> check(detail::Unchecked /*tag*/, detail::Bytes bytes) {
    return detail::check_elements<detail::FieldOf<Set>>(bytes);
  }
};

template <class Secret, class Public>
struct KeyPair {
  Secret secret_key;
  Public public_key;
};

namespace detail {

/// Turns uniform bytes into a secret key, without rejection and so in constant time.
template <class Set, Party Who>
struct SecretSampler {
  using Data = Side<Set, Who>;
  static constexpr std::size_t limbs = Data::draw_count.size();
  static constexpr bool by_masking =
      trailing_zeros_vartime(Data::draw_count) + 1 == bit_length_vartime(Data::draw_count);

  /// Sixteen spare bytes leave a bias below 2^-128. A power of two needs none.
  static constexpr std::size_t seed_size = Data::secret_bytes + (by_masking ? 0 : 16);

  static SecretKey<Set, Who> from_seed(Bytes seed) {
    Limbs<limbs> x{};
    if constexpr (by_masking) {
      // Compressed SIKE makes an even secret by clearing the lowest bit of the seed.
      x = shift_right(limbs_from_bytes<limbs>(seed), Data::draw_step == 2 ? 1 : 0);
      constexpr auto mask = subtract(Data::draw_count, Limbs<limbs>{1});
      for (std::size_t i = 0; i < limbs; ++i) x[i] &= mask[i];
    } else {
      x = reduce_bytes(seed, Data::draw_count);
    }
    SecretBytes<Data::secret_bytes> bytes;
    limbs_to_bytes(bytes.writable(), add(scale(x, Data::draw_step), Limbs<limbs>{Data::secret_min}));
    return {Unchecked{}, {bytes.bytes()}};
  }

  template <RandomSource Random>
  static SecretKey<Set, Who> from_source(Random& random) {
    SecretBytes<seed_size> seed;
    draw(random, seed.writable());
    return from_seed(seed.bytes());
  }
};

}  // namespace detail
}  // namespace sidh
