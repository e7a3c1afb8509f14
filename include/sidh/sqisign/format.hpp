// The three levels of SQIsign 3.0, and how its keys and signatures are written. Integers are little-endian.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <sidh/params/sqisign_324.hpp>
#include <sidh/params/sqisign_500.hpp>
#include <sidh/params/sqisign_664.hpp>
#include <sidh/sidh.hpp>

namespace sqisign {

using Bytes = std::span<const std::uint8_t>;

/// The challenge has the degree 2^ChallengeBits, and the response's chain has ResponseBits steps.
template <class Prime, std::size_t ChallengeBits, std::size_t ResponseBits>
struct Level {
  using F = sidh::Fp2<Prime>;

  static constexpr std::size_t challenge_bits = ChallengeBits;
  static constexpr std::size_t response_bits = ResponseBits;

  /// Both kernels are given by points that lie two doublings above them.
  static constexpr std::size_t extra_bits = 2;

  static constexpr std::size_t challenge_size = challenge_bits / 8;
  static constexpr std::size_t entry_size = (response_bits + extra_bits + 7) / 8;
  static constexpr std::size_t key_size = F::size + 1;
  static constexpr std::size_t signature_size = F::size + 4 * entry_size + challenge_size + 2;
};

using Level1 = Level<sidh::primes::Sqisign324, 128, 196>;
using Level3 = Level<sidh::primes::Sqisign500, 192, 302>;
using Level5 = Level<sidh::primes::Sqisign664, 256, 400>;

/// A curve is written as its coefficient A.
template <class F>
sidh::Result<sidh::Curve<F>> read_curve(Bytes bytes) {
  const auto a = F::from_bytes(bytes.first(F::size));
  if (!a) return a.error();
  return sidh::Curve<F>::from_coefficient(*a);
}

/// A curve, and the hint for its basis.
template <class Level>
struct PublicKey {
  static std::optional<PublicKey> read(Bytes bytes) {
    if (bytes.size() != Level::key_size) return std::nullopt;
    const auto curve = read_curve<typename Level::F>(bytes);
    if (!curve) return std::nullopt;
    return PublicKey{*curve, bytes.back()};
  }

  sidh::Curve<typename Level::F> curve;
  std::uint8_t hint;
};

/// The auxiliary curve, four entries of a matrix, the challenge, and two hints.
template <class Level>
struct Signature {
  using F = typename Level::F;

  static std::optional<Signature> read(Bytes bytes) {
    if (bytes.size() != Level::signature_size) return std::nullopt;
    const auto auxiliary = read_curve<F>(bytes);
    const auto entry = [&](std::size_t k) {
      return sidh::Natural{sidh::Scalar{bytes.subspan(F::size + k * Level::entry_size, Level::entry_size)}};
    };
    const std::array entries{entry(0), entry(1), entry(2), entry(3)};
    if (!auxiliary || !is_normalised(entries)) return std::nullopt;
    const Bytes rest = bytes.last(Level::challenge_size + 2);
    // The images of P and of Q are the columns of what is written, and the rows of a BasisMatrix.
    return Signature{*auxiliary,
                     {entries[0], entries[2], entries[1], entries[3]},
                     rest.first(Level::challenge_size),
                     rest[Level::challenge_size],
                     rest.back()};
  }

  sidh::Curve<F> auxiliary;
  sidh::BasisMatrix matrix;
  Bytes challenge;  // a view of the signature
  std::uint8_t auxiliary_hint;
  std::uint8_t challenge_hint;

 private:
  /// The entries are residues. A matrix and its negative would both verify, so only the smaller is allowed.
  static bool is_normalised(const std::array<sidh::Natural, 4>& entries) {
    const sidh::Natural modulus = sidh::Natural{1} << (Level::response_bits + Level::extra_bits);
    std::array<sidh::Natural, 4> negative;
    for (std::size_t k = 0; k < 4; ++k) {
      if (entries[k] >= modulus) return false;
      negative[k] = (modulus - entries[k]) % modulus;
    }
    return entries <= negative;
  }
};

}  // namespace sqisign
