// Constant-time modular inversion by division steps (Bernstein and Yang's "safegcd").
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "../backend/modulus.hpp"
#include "../core/limbs.hpp"

namespace sidh::detail {

/// Works on signed digits of 30 bits, so that every product fits a 64-bit integer on any machine.
template <class Prime>
class SafeGcd {
  using M = Modulus<Prime>;
  using Value = typename M::Value;

 public:
  /// numerator / x modulo p, or 0 for x = 0. Both lie in [0, p), and so does the result.
  [[gnu::noinline]] static Value divide(const Value& numerator, const Value& x) {
    // Throughout, f numerator = d x and g numerator = e x modulo p. In the end f = ±1 and g = 0.
    Number f = modulus;
    Number g = to_digits(x);
    Number d{};
    Number e = to_digits(numerator);
    std::int64_t delta = 1;
    for (std::size_t round = 0; round < rounds; ++round) {
      const Matrix matrix = steps(delta, f[0], g[0]);
      transform<false>(matrix, f, g);
      transform<true>(matrix, d, e);
    }
    return signed_remainder(d, f.back() >> 63);
  }

 private:
  static constexpr unsigned width = 30;
  static constexpr std::int64_t digit_mask = (std::int64_t{1} << width) - 1;

  /// (49 bits + 80)/17 steps reach g = 0 for all inputs: the bound that Bernstein and Yang prove.
  static constexpr std::size_t rounds = divide_rounding_up((49 * M::bits + 80) / 17 + 1, width);
  /// A round adds at most p to |d| and |e|, so they stay below 2^growth p and need no reduction.
  static constexpr std::size_t growth = std::bit_width(rounds + 1);
  static constexpr std::size_t digits = (M::bits + growth + 1) / width + 1;

  /// The top digit carries the sign; the others lie in [0, 2^width).
  using Number = std::array<std::int64_t, digits>;

  static constexpr Number to_digits(const Value& value) {
    Number number{};
    for (std::size_t k = 0; k < digits; ++k)
      number[k] = static_cast<std::int64_t>(extract_bits(value, width * k, width));
    return number;
  }

  static constexpr Number modulus = to_digits(M::p);

  /// Takes (f, g) to 2^width times their values `width` steps later. |u| + |v| and |q| + |r| are
  /// at most 2^width.
  struct Matrix {
    std::int64_t u = 1, v = 0, q = 0, r = 1;
  };

  static std::int64_t mask_of(std::int64_t all_or_none) {
    return static_cast<std::int64_t>(opaque(static_cast<std::uint64_t>(all_or_none)));
  }

  /// One step: if delta > 0 and g is odd, (delta, f, g) becomes (1 - delta, g, (g - f)/2), and
  /// otherwise (1 + delta, f, (g + (g mod 2) f)/2). The low digits decide `width` of them.
  static Matrix steps(std::int64_t& delta, std::int64_t f, std::int64_t g) {
    Matrix m;
    for (unsigned step = 0; step < width; ++step) {
      const std::int64_t odd = mask_of(-(g & 1));
      const std::int64_t exchange = mask_of(-delta >> 63) & odd;
      const auto advance = [&](std::int64_t& upper, std::int64_t& lower) {
        lower += ((upper ^ exchange) - exchange) & odd;
        upper += lower & exchange;
      };
      advance(f, g);
      advance(m.u, m.q);
      advance(m.v, m.r);
      delta = 1 + (delta ^ exchange) - exchange;
      g >>= 1;
      m.u *= 2;
      m.v *= 2;
    }
    return m;
  }

  /// (a, b) = matrix (a, b) / 2^width: exactly, or after adding the multiple of p that allows it.
  template <bool Modular>
  static void transform(const Matrix& m, Number& a, Number& b) {
    const auto clearing_multiple = [](std::int64_t low) {
      return static_cast<std::int64_t>(static_cast<Limb>(low) * M::negated_inverse) & digit_mask;
    };
    const std::int64_t for_a = Modular ? clearing_multiple(m.u * a[0] + m.v * b[0]) : 0;
    const std::int64_t for_b = Modular ? clearing_multiple(m.q * a[0] + m.r * b[0]) : 0;
    std::int64_t next_a = 0;
    std::int64_t next_b = 0;
    for (std::size_t k = 0; k < digits; ++k) {
      next_a += m.u * a[k] + m.v * b[k] + for_a * modulus[k];
      next_b += m.q * a[k] + m.r * b[k] + for_b * modulus[k];
      if (k > 0) {
        a[k - 1] = next_a & digit_mask;
        b[k - 1] = next_b & digit_mask;
      }
      next_a >>= width;
      next_b >>= width;
    }
    a.back() = next_a;
    b.back() = next_b;
  }

  /// d modulo p, or -d if the mask `negate` is set.
  static Value signed_remainder(const Number& d, std::int64_t negate) {
    negate = mask_of(negate);
    Limbs<M::limbs + 1> positive{};  // ±d + 2^growth p
    std::int64_t carry = 0;
    for (std::size_t k = 0; k < digits; ++k) {
      carry += (d[k] ^ negate) - negate + (modulus[k] << growth);
      deposit_bits(positive, width * k, static_cast<Limb>(carry & digit_mask));
      carry >>= width;
    }
    auto multiple = multiply(M::p, Limbs<1>{Limb{1} << growth});
    for (std::size_t step = 0; step <= growth; ++step) {
      positive = subtract_if_possible(positive, multiple);
      multiple = shift_right(multiple, 1);
    }
    return slice<M::limbs>(positive);
  }
};

}  // namespace sidh::detail
