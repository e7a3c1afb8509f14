// Remainders, rounded quotients, greatest common divisors and square roots of integers.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "integer.hpp"

namespace sidh::detail {

inline Integer absolute(const Integer& a) { return a.is_negative() ? -a : a; }

/// In [0, m), for m > 0.
inline Integer modulo(const Integer& a, const Integer& m) {
  Integer remainder = a % m;
  if (remainder.is_negative()) remainder += m;
  return remainder;
}

/// The same for m = 2^bits.
inline Integer low_bits(const Integer& a, std::size_t bits) {
  Integer low = Integer::written({}, divide_rounding_up(bits, 64), a.is_negative(), [&](digits::Out out) {
    for (std::size_t i = 0; i < out.size(); ++i)
      out[i] = extract_bits(a.words({}), 64 * i, std::min<std::size_t>(64, bits - 64 * i));
  });
  if (low.is_negative()) low += Integer{1} << bits;
  return low;
}

/// The same for m = 2^64.
inline Limb low_word(const Integer& a) {
  const Limb word = extract_bits(a.words({}), 0, 64);
  return a.is_negative() ? 0 - word : word;
}

/// a/m rounded down, for m > 0.
inline Integer floor_quotient(const Integer& a, const Integer& m) {
  Integer remainder;
  Integer quotient = Integer::divide({}, a, m, remainder);
  if (remainder.is_negative()) quotient -= 1;
  return quotient;
}

/// The integer nearest to a/m, for m > 0.
inline Integer nearest_quotient(const Integer& a, const Integer& m) {
  return floor_quotient(a + (m >> 1), m);
}

/// The square root rounded down, for n >= 0. Newton's method falls to it from above.
inline Integer floor_root(const Integer& n) {
  Integer root = Integer{1} << divide_rounding_up(n.bit_length(), 2);
  while (root * root > n) root = (root + n / root) >> 1;
  return root;
}

/// Euclid's algorithm on two numbers that are not negative. Its remainders are u a + v b, and it keeps the u
/// if it is asked to.
class Euclid {
 public:
  Euclid(const Integer& a, const Integer& b, bool keeps_cofactors)
      : remainders_{a, b}, cofactors_{keeps_cofactors ? 1 : 0, 0} {}

  /// Goes on until the second remainder is below the bound.
  void run_below(const Integer& bound) {
    while (remainders_[1] >= bound) {
      // A leap takes fewer than 34 bits off the first remainder, which must stay above the bound.
      const bool may_leap = bound == 1 || remainders_[0].bit_length() > bound.bit_length() + 34;
      if (!may_leap || !leap(bound == 1)) step();
    }
  }

  [[nodiscard]] const Integer& remainder(std::size_t k) const SIDH_DETAIL_VIEWED { return remainders_[k]; }
  [[nodiscard]] const Integer& cofactor(std::size_t k) const SIDH_DETAIL_VIEWED { return cofactors_[k]; }

 private:
  using Pair = std::array<Integer, 2>;

  void step() {
    Integer rest;
    const Integer quotient = Integer::divide({}, remainders_[0], remainders_[1], rest);
    remainders_[0] = std::exchange(remainders_[1], rest);
    cofactors_[0] = std::exchange(cofactors_[1], cofactors_[0] - quotient * cofactors_[1]);
  }

  /// Lehmer's shortcut: all the steps that the leading 62 bits decide, at once. They do decide a quotient if
  /// the next remainder lies further from 0, and from the one before it, than the neglected bits could move
  /// it (Jebelean 1995). It is false if there was no such step.
  bool leap(bool may_finish) {
    if (remainders_[0] < remainders_[1]) return false;
    const std::size_t dropped = std::max<std::size_t>(remainders_[0].bit_length(), 62) - 62;
    struct Row {
      std::int64_t value, u, v;
    };
    const auto leading = [&](const Integer& n) {
      return static_cast<std::int64_t>(extract_bits(n.words({}), dropped, 62));
    };
    const auto size = [](std::int64_t n) { return n < 0 ? -n : n; };
    Row first{leading(remainders_[0]), 1, 0};
    Row second{leading(remainders_[1]), 0, 1};
    while (second.value != 0) {
      const std::int64_t q = first.value / second.value;
      const Row next{first.value - q * second.value, first.u - q * second.u, first.v - q * second.v};
      const bool is_decided =
          next.value >= size(next.v) && second.value - next.value >= size(next.v - second.v);
      if (!is_decided && !(may_finish && dropped == 0)) break;
      first = std::exchange(second, next);
    }
    if (first.v == 0) return false;
    for (Pair* pair : {&remainders_, &cofactors_}) {
      auto& [x, y] = *pair;
      const Integer next = x * second.u + y * second.v;
      x = x * first.u + y * first.v;
      y = next;
    }
    return true;
  }

  Pair remainders_;
  Pair cofactors_;
};

/// It is never negative.
inline Integer gcd(const Integer& a, const Integer& b) {
  if (const auto words = b.words({});
      words.size() == 1 && words[0] <= 0xFFFFFFFF) {  // as denominators mostly are
    const auto small = static_cast<std::uint32_t>(words[0]);
    return std::gcd(std::has_single_bit(small) ? low_word(a) : remainder_vartime(a.words({}), small),
                    words[0]);
  }
  Euclid euclid{absolute(a), absolute(b), false};
  euclid.run_below(1);
  return euclid.remainder(0);
}

/// gcd = u a + v b.
struct Bezout {
  Bezout(const Integer& a, const Integer& b) {
    Euclid euclid{absolute(a), absolute(b), true};
    euclid.run_below(1);
    gcd = euclid.remainder(0);
    u = a.is_negative() ? -euclid.cofactor(0) : euclid.cofactor(0);
    if (b != 0) v = (gcd - u * a) / b;
  }

  Integer gcd;
  Integer u;
  Integer v;
};

/// In [0, m), if a is prime to m.
inline std::optional<Integer> inverse_modulo(const Integer& a, const Integer& m) {
  Euclid euclid{modulo(a, m), m, true};
  euclid.run_below(1);
  if (euclid.remainder(0) != 1) return std::nullopt;
  return modulo(euclid.cofactor(0), m);
}

}  // namespace sidh::detail
