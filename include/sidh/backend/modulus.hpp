// What the kernels need to know about a prime. Its *shape* chooses their instructions, so it is known at
// compile time. Its digits are only operands: a generated header has them, or else they come at run time.
#pragma once

#include <cstddef>
#include <span>

#include "../core/limbs.hpp"

namespace sidh::detail {

/// The newest layout of generated headers that this library reads.
inline constexpr unsigned header_format = 1;

/// Not far above this, the sums in the portable kernel could overflow.
inline constexpr std::size_t max_prime_bits = 3000;

/// All that decides which kernels a prime gets. It is a value, so that the generator can ask too.
struct Shape {
  constexpr Shape(std::span<const Limb> p, int nonresidue) : limbs{p.size()}, bits{bit_length_vartime(p)} {
    while (zero_bits < bits && extract_bits(p, zero_bits, 1) != 0) ++zero_bits;
    while (headroom < 32 && fits(p, Limb{3} * (headroom + 1) * (headroom + 1))) ++headroom;
    has_complex_kernels = headroom > 0 && nonresidue == -1;
  }

  /// A shape that stands for many primes: see covers().
  constexpr Shape(std::size_t limb_count, std::size_t most_bits, std::size_t least_zero_bits,
                  unsigned least_headroom, bool is_complex)
      : limbs{limb_count},
        bits{most_bits},
        zero_bits{least_zero_bits},
        headroom{least_headroom},
        has_complex_kernels{is_complex} {}

  /// Whether the kernels for this shape are right for a prime of that one.
  [[nodiscard]] constexpr bool covers(const Shape& own) const {
    return own.limbs == limbs && own.bits <= bits && own.zero_bits >= zero_bits && own.headroom >= headroom &&
           (own.has_complex_kernels || !has_complex_kernels);
  }

  friend bool operator==(const Shape&, const Shape&) = default;

  /// Whether 2p < R.
  [[nodiscard]] constexpr bool has_spare_bit() const { return bits < 64 * limbs; }

  std::size_t limbs;
  std::size_t bits;

  /// The power of two in p + 1. Reduction skips that many zero bits.
  std::size_t zero_bits = 0;

  /// The largest K with 3K^2 p <= R, up to 32, which is the most that a formula needs.
  ///
  /// The kernels for Fp2 take operands below Kp, and add Kp to a difference to keep it positive. The
  /// largest sum that they then reduce is a1(b0 - b1 + Kp) + (a0 - a1 + Kp)b0, which is
  /// a0b0 - a1b1 + Kp(a1 + b0) < 3(Kp)^2. Montgomery's reduction takes a sum below pR to one below 2p.
  unsigned headroom = 0;

  /// Whether those kernels apply. They are for i^2 = -1.
  bool has_complex_kernels = false;

 private:
  /// Whether factor * p < R.
  static constexpr bool fits(std::span<const Limb> p, Limb factor) {
    Limb carry = 0;
    for (const Limb limb : p) {
      Wide column = Wide::product(limb, factor);
      column += Wide{carry};
      carry = column.high();
    }
    return carry == 0;
  }
};

/// The digits of a prime, from which all its other constants are made.
template <std::size_t N>
struct PrimeValue {
  constexpr PrimeValue(const Limbs<N>& modulus, int i_squared) : p{modulus}, nonresidue{i_squared} {}

  Limbs<N> p;
  Limbs<N> p_plus_one = add(p, Limbs<N>{1});
  Limb negated_inverse = 0 - invert_word(p[0]);  // -1/p modulo 2^64
  int nonresidue;
};

/// Where the shape and the digits of a Prime come from: here, a generated header. runtime/tables.hpp has the
/// other source.
template <class Prime>
struct PrimeSource {
  static_assert(Prime::format <= header_format, "This parameter header needs a newer version of sidh.");

  static constexpr Shape shape{Prime::modulus, Prime::nonresidue};
  static constexpr bool i_squared_is_minus_one = Prime::nonresidue == -1;
  /// A bound on p that is known at compile time.
  static constexpr auto largest = Prime::modulus;

  [[gnu::always_inline]] static constexpr const PrimeValue<shape.limbs>& prime() { return value; }

  /// R and R^2 modulo p.
  static constexpr const auto& radix() { return Prime::radix; }
  static constexpr const auto& radix_squared() { return Prime::radix_squared; }

  /// The constant Make(prime()), which is computed once.
  template <auto Make>
  [[gnu::always_inline]] static constexpr const auto& derived() {
    return constant<Make>;
  }

 private:
  static constexpr PrimeValue<shape.limbs> value{Prime::modulus, Prime::nonresidue};

  template <auto Make>
  static constexpr auto constant = Make(value);
};

/// Kp, once for each of the parts of an element.
template <unsigned K, std::size_t N, std::size_t Parts>
constexpr Limbs<Parts * N> multiple_of(const PrimeValue<N>& prime) {
  const Limbs<N> multiple = scale(prime.p, K);
  return slice<Parts * N>(concatenate(multiple, multiple));
}

/// Elements are held in Montgomery form, xR mod p, with R = 2^(64 limbs).
template <class Prime>
struct Modulus : PrimeSource<Prime> {
  using PrimeSource<Prime>::shape;
  static constexpr std::size_t limbs = shape.limbs;
  static constexpr std::size_t bits = shape.bits;
  static constexpr std::size_t zero_bits = shape.zero_bits;
  static constexpr bool has_complex_kernels = shape.has_complex_kernels;

  using Value = Limbs<limbs>;

  /// A tight prime, above R/12, has no room to multiply values up to 2p: it reduces fully, every time.
  static constexpr bool tight = shape.headroom < 2;
  /// Reduced values lie below this multiple of p.
  static constexpr unsigned reduced_bound = tight ? 1 : 2;
  /// The operands of a product lie below this multiple of p.
  static constexpr unsigned operand_limit = tight ? 1 : shape.headroom;

  template <unsigned K, std::size_t Parts = 1>
  [[gnu::always_inline]] static constexpr const Limbs<Parts * limbs>& multiple() {
    return Modulus::template derived<multiple_of<K, limbs, Parts>>();
  }

  /// Montgomery's reduction clears a limb t by adding qp, for q = t negated_inverse. If the low limbs
  /// of p + 1 are zero, then q = t, and adding q(p + 1) to the limbs above t does the same with fewer
  /// products (Costello-Longa-Naehrig 2016, algorithm 1). For c 2^e - 1 it takes one.
  static constexpr std::size_t zero_limbs = zero_bits / 64;
};

}  // namespace sidh::detail
