// Powers modulo an odd integer. A search for a prime spends its time here, and has a new modulus for each
// power.
#pragma once

#include <algorithm>
#include <cstddef>

#include "euclid.hpp"
#include "poll.hpp"

namespace sidh::detail {

/// ab/R modulo m, where R = 2^64 to the length of m (Montgomery 1985). All four have that length, and the
/// operands and the result are below m. `out` is none of the others.
inline void montgomery_product(Limb* out, const Limb* a, const Limb* b, digits::In m, Limb negated_inverse) {
  const std::size_t n = m.size();
  Limb top = 0;
  std::fill_n(out, n, 0);
  for (std::size_t j = 0; j < n; ++j) {
    // Adds a b[j], and the multiple of m that clears the lowest word, which it then drops.
    const Limb factor = b[j];
    Limb carry = 0;
    Limb other_carry = 0;
    const Limb lowest = digits::multiply_add(a[0], factor, out[0], carry);
    const Limb multiple = lowest * negated_inverse;
    digits::multiply_add(m[0], multiple, lowest, other_carry);
    for (std::size_t i = 1; i < n; ++i)
      out[i - 1] = digits::multiply_add(m[i], multiple, digits::multiply_add(a[i], factor, out[i], carry),
                                        other_carry);
    out[n - 1] = add_with_carry(carry, other_carry, top);
  }
  if (top != 0 || std::is_gteq(digits::compare({out, n}, m))) digits::subtract({out, n}, {out, n}, m);
}

/// base^exponent in [0, m), for an odd m > 1 and an exponent that is not negative, by windows of four bits.
inline Integer power_modulo(const Integer& base, const Integer& exponent, const Integer& m) {
  const digits::In modulus = m.words({});
  const std::size_t n = modulus.size();
  const Limb negated_inverse = 0 - invert_word(modulus[0]);
  const auto multiply = [&](Limb* out, const Limb* a, const Limb* b) {
    montgomery_product(out, a, b, modulus, negated_inverse);
  };
  const auto load = [&](Limb* out, const Integer& value) {
    std::fill(std::ranges::copy(value.words({}), out).out, out + n, 0);
  };

  constexpr std::size_t numbers = 18;
  SmallBuffer<numbers * 24> room{numbers * n};
  const auto power = [&](std::size_t k) { return room.data() + k * n; };  // base^k R, for k < 16
  Limb* const x = power(16);
  Limb* const spare = power(17);
  load(power(0), (Integer{1} << 64 * n) % m);
  load(power(1), modulo(base << 64 * n, m));
  for (std::size_t k = 2; k < 16; ++k) multiply(power(k), power(k - 1), power(1));

  std::copy_n(power(0), n, x);
  for (std::size_t window = divide_rounding_up(exponent.bit_length(), 4); window-- > 0;) {
    count_word_products(10 * n * n);
    for (int twice = 0; twice < 2; ++twice) {
      multiply(spare, x, x);
      multiply(x, spare, spare);
    }
    multiply(spare, x, power(static_cast<std::size_t>(extract_bits(exponent.words({}), 4 * window, 4))));
    std::copy_n(spare, n, x);
  }
  load(spare, 1);
  return Integer::written({}, n, false, [&](digits::Out out) { multiply(out.data(), x, spare); });
}

}  // namespace sidh::detail
