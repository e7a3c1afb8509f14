// Diffie-Hellman on BigMont (Costello-Longa-Naehrig 2016, section 8), an ordinary curve over the
// field of p751. The attacks on SIDH do not touch it; a quantum computer would.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "../core/random.hpp"
#include "../core/residue.hpp"
#include "../curve/table_ladder.hpp"
#include "../curve/torsion.hpp"
#include "../field/fp.hpp"
#include "encoding.hpp"
#include "keys.hpp"

namespace sidh {

// The prime of <sidh/params/p751.hpp>, and no other of that name.
namespace primes::id_8fdff3741bdd9478 {
struct P751;
}  // namespace primes::id_8fdff3741bdd9478

namespace detail {

/// A template only so that programs which do not use it do not compile it.
template <class Prime>
class BasicBigMont {
  using F = Fp<Prime>;
  using Words = typename F::Words;

  static constexpr int coefficient = 624450;
  static constexpr int base_point = 3;
  /// The trace of Frobenius, from the paper. The curve has 4r points and its twist 4r', for primes
  /// r and r', so every abscissa that is not of order 2 or 4 is a safe key.
  static constexpr Words trace{0x699230B6BC69FEAC, 0xD3E729B0BD07BC79, 0x26BA8CD28BE24D10,
                               0x65DFE2E04882877C, 0x16BAB6DD6500AD52, 0x00743FC8888E1D89};
  static constexpr Words order = shift_right(subtract(Modulus<Prime>::prime().p_plus_one, trace), 2);
  static constexpr std::size_t order_bits = bit_length_vartime(order);
  static constexpr std::size_t stack_to_burn = 24576;

 public:
  /// A scalar in [1, r - 1], or out_of_range.
  class SecretKey : public SecretValue<SecretKey, F::size> {
   public:
    using SecretKey::SecretValue::SecretValue;

    static Result<void> check(Unchecked /*tag*/, Bytes bytes) {
      const auto k = limbs_from_bytes<Modulus<Prime>::limbs>(bytes);
      if (!(is_less(k, order) & !is_zero(k)).reveal()) return Error::out_of_range;
      return {};
    }
  };

  /// An abscissa.
  class PublicKey : public PublicValue<PublicKey, F::size> {
   public:
    using PublicKey::PublicValue::PublicValue;

    static Result<void> check(Unchecked /*tag*/, Bytes bytes) { return check_elements<F>(bytes); }
  };

  /// An abscissa. It is not uniform: hash it before use as a key.
  class SharedSecret : public SecretValue<SharedSecret, F::size> {
   public:
    using SharedSecret::SecretValue::SecretValue;

    static Result<void> check(Unchecked /*tag*/, Bytes bytes) { return check_elements<F>(bytes); }
  };

  using KeyPair = sidh::KeyPair<SecretKey, PublicKey>;

  template <RandomSource Random = SystemRandom>
  static KeyPair generate(Random&& random = {}) {
    auto secret = with_burnt_stack<stack_to_burn>([&] {
      SecretBytes<F::size + 16> seed;
      draw(random, seed.writable());
      SecretBytes<F::size> bytes;
      limbs_to_bytes(bytes.writable(), add(reduce_bytes(seed.bytes(), subtract(order, Words{1})), Words{1}));
      return SecretKey{Unchecked{}, {bytes.bytes()}};
    });
    const PublicKey key = public_key(secret);
    return {std::move(secret), key};
  }

  static PublicKey public_key(const SecretKey& secret) {
    return with_burnt_stack<stack_to_burn>(
        [&] { return PublicKey{Unchecked{}, {base_product(secret).to_bytes()}}; });
  }

  /// Refuses a peer's key of order 2 or 4 as wrong_order.
  static Result<SharedSecret> agree(const SecretKey& secret, const PublicKey& peer) {
    const F x = element_at<F>(peer.bytes());
    if (repeated_multiple<2>(curve(), Point<F>{x}, 2).z.is_zero().reveal()) return Error::wrong_order;
    return with_burnt_stack<stack_to_burn>(
        [&]() -> Result<SharedSecret> { return SharedSecret{Unchecked{}, {product(secret, x).to_bytes()}}; });
  }

 private:
  static AffineCurve<F> curve() { return {F{(coefficient + 2) / 4}}; }

  /// r < r', so a secret in range never gives the identity.
  static F product(const SecretKey& secret, const F& x) {
    const auto bytes = secret.bytes();
    const Point<F> point =
        montgomery_ladder<F>(curve(), x, One{}, Scalar{bytes}.truncated(order_bits)).multiple;
    return point.x * point.z.inverse();
  }

  /// The table ladder's view of the base point G. It is built on first use, once, in about the time
  /// of one ladder.
  struct BaseTable {
    BaseTable() {
      const F a{coefficient};
      const F x{base_point};
      // Of the points of order 4, with abscissas 1 and -1, one lies on the curve of G.
      const F on_one = cubic(a, x) * cubic(a, F::one());
      anchor = F::select(equal(root_or_twisted_root<Prime>(on_one).square(), on_one), F::one(), -F::one());
      anchor_behind =
          difference_abscissa(a, anchor, x, root_or_twisted_root<Prime>(cubic(a, x) * cubic(a, anchor)));

      const AffineCurve<F> line = curve();
      Point<F> point{x};
      for (auto& row : rows) {
        std::array<F, row_size> denominators;
        for (std::size_t i = 0; i < row_size; ++i) {
          const Fraction<F> entry = ladder_table_fraction(point);
          row[i] = entry.numerator;
          denominators[i] = entry.denominator;
          point = line.doubled(point);
        }
        denominators = invert_all(denominators);
        for (std::size_t i = 0; i < row_size; ++i) row[i] *= denominators[i];
      }
    }

    static constexpr std::size_t row_size = 25;  // entries that share an inversion
    F anchor;
    F anchor_behind;
    std::array<std::array<F, row_size>, divide_rounding_up(order_bits, row_size)> rows;
  };

  /// [k]G as [4](S + [k/4]G), for the anchor S of order 4 (Faz-Hernandez et al. 2018, algorithm 4).
  static F base_product(const SecretKey& secret) {
    static const BaseTable table;
    auto quarter = limbs_from_bytes<Modulus<Prime>::limbs>(secret.bytes());
    for (int halving = 0; halving < 2; ++halving) {
      quarter = shift_right(add(quarter, select(Choice::from_bit(quarter[0]), order, Words{})), 1);
    }
    const auto entry = [](std::size_t i) {
      return table.rows[i / BaseTable::row_size][i % BaseTable::row_size];
    };
    const auto sum =
        table_ladder(table.anchor, table.anchor_behind, entry, Scalar{quarter}, order_bits).multiple;
    const Point<F> point = repeated_multiple<2>(curve(), sum, 2);
    return point.x * point.z.inverse();
  }
};

}  // namespace detail

/// Needs <sidh/params/p751.hpp>, which <sidh/bigmont.hpp> includes.
using BigMont = detail::BasicBigMont<primes::id_8fdff3741bdd9478::P751>;

}  // namespace sidh
