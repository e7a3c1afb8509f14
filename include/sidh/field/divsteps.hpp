// Division steps: a binary gcd in constant time (Bernstein and Yang's "safegcd", ePrint 2019/266).
//
// One step takes (delta, f, g), where f is odd, to
//
//     (1 - delta, g, (g - f)/2)              if delta > 0 and g is odd: a "swap"
//     (1 + delta, f, (g + (g mod 2) f)/2)    otherwise.
//
// From (1/2, p, x), enough steps reach g = 0 and f = ±gcd(p, x), and further ones change neither.
// Neither |f| nor |g| ever passes the larger of the two before it.
//
// The low n bits of f and g decide the next n steps, and the effect of those is a matrix. So the work
// has three levels. A *pack* of up to 19 steps runs on two words. A *round* multiplies the matrices
// of three packs. Only then are the long numbers updated.
//
// inversion.hpp applies the same matrices modulo p, and jacobi.hpp watches the steps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "../backend/modulus.hpp"
#include "../core/choice.hpp"
#include "../core/limbs.hpp"
#include "../core/wide.hpp"

namespace sidh::detail {

/// So many steps reach g = 0 from delta = 1/2, whenever 0 <= g <= f <= 2^bits. This is Theorem 1 of
/// Bernstein et al., "Accelerating and verifying constant-time modular inversion" (Eurocrypt 2026).
/// Its proof is checked in HOL Light, under the name DIVSTEP_ENDTOEND_BITS_SIMPLE.
constexpr std::size_t divsteps_needed(std::size_t bits) { return divide_rounding_up(9437 * bits + 1, 4096); }

/// All ones if the word is negative, and otherwise zero.
inline std::int64_t sign_mask(std::int64_t word) {
  return static_cast<std::int64_t>(opaque(static_cast<Limb>(word >> 63)));
}

/// The effect of n steps: they take (f, g) to (uf + vg, qf + rg)/2^n. Both |u| + |v| and |q| + |r|
/// are at most 2^n.
struct Transition {
  std::int64_t u = 1, v = 0, q = 0, r = 1;

  /// The steps of b, and then those of a.
  friend Transition operator*(const Transition& a, const Transition& b) {
    return {a.u * b.u + a.v * b.q, a.u * b.v + a.v * b.r, a.q * b.u + a.r * b.q, a.q * b.v + a.r * b.r};
  }
};

/// What Divsteps tells an observer. This one ignores it.
struct Unwatched {
  /// After each step: half the packed word of f, rounded down, and which of its bits have changed.
  static void step(std::int64_t /*half_f*/, std::int64_t /*changed*/) {}
  /// After each pack: its matrix, and that of the round so far.
  static void pack(const Transition& /*of_pack*/, const Transition& /*of_round*/) {}
  /// After each round: the sign mask of the new f.
  static void round(std::int64_t /*f_sign*/) {}
};

/// The state (delta, f, g), on its way from (1/2, p, x).
template <class Prime>
class Divsteps {
  using M = Modulus<Prime>;

  static constexpr std::size_t packs = 3;
  static constexpr std::size_t longest_pack = 19;  // all that a word has room for: see packed()
  static constexpr std::size_t steps_needed = divsteps_needed(M::bits);

 public:
  /// The fewest rounds that take the steps needed, and then the shortest packs that still do.
  static constexpr std::size_t rounds =
      divide_rounding_up(divide_rounding_up(steps_needed, packs), longest_pack);
  static constexpr unsigned steps_per_pack =
      divide_rounding_up(divide_rounding_up(steps_needed, packs), rounds);

  /// The steps in a round, and the bits in a digit: so dividing by 2^width drops one digit.
  static constexpr unsigned width = packs * steps_per_pack;
  static constexpr std::int64_t digit_mask = (std::int64_t{1} << width) - 1;

  static_assert(rounds * width >= steps_needed);

  /// The bits beyond those of p that a Number has room for. See transform().
  static constexpr std::size_t growth = std::bit_width(rounds + 1);
  static constexpr std::size_t digits = std::max<std::size_t>((M::bits + growth + 1) / width + 1, 2);

  /// The top digit carries the sign; the others lie in [0, 2^width).
  using Number = std::array<std::int64_t, digits>;

  template <std::size_t N>
  static constexpr Number to_digits(const Limbs<N>& value) {
    Number number{};
    for (std::size_t k = 0; k < digits; ++k)
      number[k] = static_cast<std::int64_t>(extract_bits(value, width * k, width));
    return number;
  }

  /// For 0 <= x < p.
  explicit Divsteps(const typename M::Value& x) : g_{to_digits(x)} {}

  /// Takes `width` steps.
  template <class Observer = Unwatched>
  [[gnu::always_inline]] Transition advance(Observer&& observer = {}) {
    Limb f = low_word(f_);
    Limb g = low_word(g_);
    Transition of_round;
    for (std::size_t k = 0; k < packs; ++k) {
      const Transition m = take_pack(f, g, observer);
      const auto row = [f, g](std::int64_t a, std::int64_t b) {
        return (static_cast<Limb>(a) * f + static_cast<Limb>(b) * g) >> steps_per_pack;
      };
      f = row(m.u, m.v);
      g = row(m.q, m.r);
      of_round = m * of_round;
      observer.pack(m, of_round);
    }
    transform<false>(of_round, f_, g_);
    observer.round(f_sign());
    return of_round;
  }

  [[nodiscard]] std::int64_t f_sign() const { return sign_mask(f_.back()); }
  [[nodiscard]] bool is_finished_vartime() const { return g_ == Number{}; }

  /// (a, b) = m (a, b) / 2^width. The division is exact for f and g. A modular one first adds the
  /// multiple of p that makes it so, which lets the larger of |a| and |b| grow by at most p.
  template <bool Modular>
  [[gnu::always_inline]] static void transform(const Transition m, Number& a, Number& b) {
    const Number& p = M::template derived<sparse_modulus>();
    SignedWide next_a;
    SignedWide next_b;
    std::int64_t for_a = 0;
    std::int64_t for_b = 0;
#pragma GCC unroll 16
    for (std::size_t k = 0; k < digits; ++k) {
      next_a.add_product(m.u, a[k]);
      next_a.add_product(m.v, b[k]);
      next_b.add_product(m.q, a[k]);
      next_b.add_product(m.r, b[k]);
      if (Modular && k == 0) {
        for_a = clearing_multiple(next_a);
        for_b = clearing_multiple(next_b);
      }
      if (Modular && p[k] != 0) {
        next_a.add_product(for_a, p[k]);
        next_b.add_product(for_b, p[k]);
      }
      if (k > 0) {
        a[k - 1] = next_a.low() & digit_mask;
        b[k - 1] = next_b.low() & digit_mask;
      }
      next_a >>= width;
      next_b >>= width;
    }
    a.back() = next_a.low();
    b.back() = next_b.low();
  }

 private:
  static constexpr Number modulus(const PrimeValue<M::limbs>& prime) { return to_digits(prime.p); }

  /// p as (p + 1) - 1, in which most digits of c 2^e - 1 are zero.
  static constexpr Number sparse_modulus(const PrimeValue<M::limbs>& prime) {
    Number number = to_digits(prime.p_plus_one);
    --number[0];
    return number;
  }

  static std::int64_t clearing_multiple(const SignedWide& sum) {
    return static_cast<std::int64_t>(static_cast<Limb>(sum.low()) * M::prime().negated_inverse) & digit_mask;
  }

  static Limb low_word(const Number& a) { return static_cast<Limb>(a[0]) | static_cast<Limb>(a[1]) << width; }

  // A pack holds f + 2^22 u + 2^43 v in one word, and g + 2^22 q + 2^43 r in another, so that one
  // step serves all three. Here f and g start as their low 21 bits: 19 decide the steps, and two more
  // leave f right modulo 8 to the end. The matrix starts as 2^steps_per_pack times the identity,
  // which makes each halving exact.
  static constexpr unsigned second_place = 22;
  static constexpr unsigned third_place = 43;

  static std::int64_t packed(Limb low_bits, unsigned place) {
    return static_cast<std::int64_t>(low_bits % (Limb{4} << longest_pack) +
                                     (Limb{1} << (place + steps_per_pack)));
  }

  /// The parts have signs, so this rounds to the nearest.
  static std::int64_t part_at(std::int64_t word, unsigned place) {
    return (word + (std::int64_t{1} << (place - 1))) >> place;
  }

  template <class Observer>
  [[gnu::always_inline]] Transition take_pack(Limb low_f, Limb low_g, Observer& observer) {
    // For odd g, (g + f)/2 = half_g + half_f + 1 and (g - f)/2 = half_g + ~half_f + 1. Halving
    // first leaves less to do once the parity of g is known.
    std::int64_t half_f = packed(low_f, second_place) >> 1;
    std::int64_t g = packed(low_g, third_place);
    for (unsigned step = 0; step < steps_per_pack; ++step) {
      const std::int64_t odd = sign_mask(g << 63);
      const std::int64_t positive = sign_mask(zeta_);
      const std::int64_t swap = odd & positive;
      const std::int64_t half_g = g >> 1;
      const std::int64_t changed = (half_f ^ half_g) & swap;
      g = (half_g - odd) + ((half_f ^ positive) & odd);
      half_f ^= changed;
      zeta_ = (zeta_ ^ swap) - 1;
      observer.step(half_f, changed);
    }
    const std::int64_t f = 2 * half_f + 1;
    const std::int64_t v = part_at(f, third_place);
    const std::int64_t r = part_at(g, third_place);
    return {part_at(f - (v << third_place), second_place), v, part_at(g - (r << third_place), second_place),
            r};
  }

  std::int64_t zeta_ = -1;  // -delta - 1/2
  Number f_ = M::template derived<modulus>();
  Number g_;
};

}  // namespace sidh::detail
