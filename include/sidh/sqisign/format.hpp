// The three levels of SQIsign 3.0, and how its keys and signatures are written. Integers are little-endian.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "../core/random_stream.hpp"
#include "../deuring/torsion.hpp"
#include "../protocol/encoding.hpp"

namespace sidh::detail::sqisign {

/// Kernels are given by points that lie two doublings above them.
inline constexpr std::size_t extra_bits = 2;

struct Level {
  [[nodiscard]] constexpr std::size_t prime_size() const {
    return divide_rounding_up(f + bit_length_vartime(Limbs<1>{c}), 8);
  }
  [[nodiscard]] constexpr std::size_t challenge_size() const { return challenge_bits / 8; }
  [[nodiscard]] constexpr std::size_t entry_size() const {
    return divide_rounding_up(response_bits + extra_bits, 8);
  }

  [[nodiscard]] constexpr std::size_t public_size() const { return 2 * prime_size() + 1; }
  [[nodiscard]] constexpr std::size_t secret_size() const {
    return public_size() + 3 * prime_size() + 4 * challenge_size();
  }
  [[nodiscard]] constexpr std::size_t signature_size() const {
    return 2 * prime_size() + 4 * entry_size() + challenge_size() + 2;
  }

  [[nodiscard]] Integer prime() const { return (Integer{c} << f) - 1; }

  /// Of the random ideals for keys and commitments: the first prime after p 2^(2 challenge_bits).
  [[nodiscard]] Integer mixing_norm() const { return (prime() << 2 * challenge_bits) + gap; }

  unsigned c;  // p = c 2^f - 1
  std::size_t f;
  std::size_t challenge_bits;  // its isogeny has the degree 2^challenge_bits
  std::size_t response_bits;   // the steps of its chain
  unsigned gap;
};

inline constexpr std::array<Level, 3> levels{
    {{3, 324, 128, 196, 155}, {27, 500, 192, 302, 1295}, {17, 664, 256, 400, 81}}};

/// Of the level whose p + 1 this is, or else past the end.
constexpr std::size_t level_index(std::span<const Limb> points) {
  const auto fits = [&](const Level& level) {
    return trailing_zeros_vartime(points) == level.f && bit_length_vartime(points) < level.f + 64 &&
           extract_bits(points, level.f, 64) == level.c;
  };
  return static_cast<std::size_t>(std::ranges::find_if(levels, fits) - levels.begin());
}

/// Takes fields off the front of some bytes, which are long enough.
class Reader {
 public:
  Reader(const Level& level, Bytes bytes) : prime_size_{level.prime_size()}, rest_{bytes} {}

  Bytes take(std::size_t count) { return std::exchange(rest_, rest_.subspan(count)).first(count); }
  Integer integer(std::size_t size) { return integer_from_bytes(take(size)); }

  /// As its coefficient A. The errors are not_canonical and singular_curve.
  template <QuadraticField F>
  Result<Curve<F>> curve() {
    std::array<std::uint8_t, F::size> padded{};  // the run-time field has room for longer primes
    for (const std::size_t part : {std::size_t{0}, F::Base::size})
      std::ranges::copy(take(prime_size_), &padded[part]);
    const auto a = F::from_bytes(padded);
    return a ? Curve<F>::from_coefficient(*a) : a.error();
  }

  /// Row by row. It is not_canonical unless the entries are residues, and the matrix is the lesser of itself
  /// and its negative.
  Result<TorsionMatrix> matrix(std::size_t bits) {
    Row<4> entries;
    for (Integer& entry : entries) entry = integer(divide_rounding_up(bits, 8));
    const TorsionMatrix matrix =
        TorsionMatrix{{entries[0], entries[2]}, {entries[1], entries[3]}, bits}.normalised();
    if (matrix.entries() != entries) return Error::not_canonical;
    return matrix;
  }

 private:
  std::size_t prime_size_;
  Bytes rest_;
};

/// The converse.
class Writer {
 public:
  Writer(const Level& level, std::span<std::uint8_t> out) : prime_size_{level.prime_size()}, rest_{out} {}

  void put(Bytes bytes) { std::ranges::copy(bytes, take(bytes.size()).begin()); }
  void integer(const Integer& n, std::size_t size) { limbs_to_bytes(take(size), n.words({})); }

  template <QuadraticField F>
  void coefficient(const F& a) {
    for (const auto& part : {a.real(), a.imaginary()}) limbs_to_bytes(take(prime_size_), part.to_words());
  }

  void matrix(const TorsionMatrix& matrix, std::size_t bits) {
    for (const Integer& entry : matrix.truncated(bits).normalised().entries())
      integer(entry, divide_rounding_up(bits, 8));
  }

 private:
  std::span<std::uint8_t> take(std::size_t count) {
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  std::size_t prime_size_;
  std::span<std::uint8_t> rest_;
};

// Each of these three views its bytes. Reading one is wrong_length, or has the errors of the Reader.

/// A curve, and the hint for its basis.
template <QuadraticField F>
struct PublicKey {
  static Result<PublicKey> read(const Level& level, Bytes bytes) {
    if (bytes.size() != level.public_size()) return Error::wrong_length;
    const auto curve = Reader{level, bytes}.curve<F>();
    if (!curve) return curve.error();
    return PublicKey{bytes, *curve, bytes.back()};
  }

  Bytes bytes;
  Curve<F> curve;
  std::uint8_t hint;
};

/// The public key, the N, x and y of an ideal, and a matrix. The ideal has the odd norm N, and the basis N
/// and (2x + (2y + 1)i + j)/2 over Z[i]. The matrix writes the hinted basis in the images of P0 and Q0, at
/// the challenge's order.
template <QuadraticField F>
struct SecretKey {
  static Result<SecretKey> read_vartime(const Level& level, const QuaternionAlgebra& algebra, Bytes bytes) {
    if (bytes.size() != level.secret_size()) return Error::wrong_length;
    Reader reader{level, bytes};
    const auto key = PublicKey<F>::read(level, reader.take(level.public_size()));
    if (!key) return key.error();
    const Integer norm = reader.integer(level.prime_size());
    const Integer x = reader.integer(level.prime_size());
    const Integer y = reader.integer(level.prime_size());
    const auto matrix = reader.matrix(level.challenge_bits);
    const Quaternion generator = algebra(2 * x, 2 * y + 1, 1, 0, 2);
    if (!matrix || !matrix->determinant().is_odd() || !norm.is_odd() || x >= norm || y >= norm ||
        degree_of(generator) % norm != 0)
      return Error::not_canonical;
    return SecretKey{*key, generated_ideal(standard_order(algebra), norm, {generator}), *matrix};
  }

  /// For an ideal of that form, which Hermite's basis shows.
  static void write_ideal(Writer& writer, const Level& level, const Lattice& ideal) {
    const auto& twice = ideal.rows({});
    for (const Integer& n : {twice[0][0], twice[2][0], twice[2][1]})
      writer.integer(n >> 1, level.prime_size());
  }

  PublicKey<F> public_key;
  Lattice ideal;
  TorsionMatrix matrix;
};

/// The auxiliary curve, a matrix, the challenge, and two hints.
template <QuadraticField F>
struct Signature {
  static Result<Signature> read(const Level& level, Bytes bytes) {
    if (bytes.size() != level.signature_size()) return Error::wrong_length;
    Reader reader{level, bytes};
    const auto auxiliary = reader.curve<F>();
    if (!auxiliary) return auxiliary.error();
    const auto matrix = reader.matrix(level.response_bits + extra_bits);
    if (!matrix) return matrix.error();
    return Signature{*auxiliary, *matrix, reader.take(level.challenge_size()), reader.take(1)[0],
                     reader.take(1)[0]};
  }

  Curve<F> auxiliary;
  TorsionMatrix matrix;
  Bytes challenge;
  std::uint8_t auxiliary_hint;
  std::uint8_t challenge_hint;
};

}  // namespace sidh::detail::sqisign
