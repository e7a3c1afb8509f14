// Fixed-width unsigned integers: arrays of 64-bit limbs, the lowest first.
// Everything here takes constant time unless its name ends in _vartime.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "choice.hpp"
#include "wide.hpp"

namespace sidh::detail {

using Limb = std::uint64_t;

template <std::size_t N>
using Limbs = std::array<Limb, N>;

constexpr std::size_t divide_rounding_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

/// out[i] = value, as a store of its own. g++ would gather neighbouring limbs of one type into a vector,
/// which takes longer than it saves, so every other limb is written as the signed type, which may alias it.
[[gnu::always_inline]] inline void store_limb(Limb* out, std::size_t i, Limb value) {
  if (i % 2 == 0) {
    out[i] = value;
  } else {
    reinterpret_cast<std::int64_t*>(out)[i] = static_cast<std::int64_t>(value);  // NOLINT(*-reinterpret-cast)
  }
}

// A 64-bit machine reads a comparison off its flags. A narrower one may branch to compare two
// limbs, so there the carries come from bit logic.
inline constexpr bool limbs_are_words = sizeof(std::size_t) == sizeof(Limb);

constexpr Limb add_with_carry(Limb a, Limb b, Limb& carry) {
  const Limb partial = a + b;
  const Limb sum = partial + carry;
  carry = limbs_are_words ? Limb{partial < a} + Limb{sum < partial} : ((a & b) | ((a | b) & ~sum)) >> 63;
  return sum;
}

constexpr Limb subtract_with_borrow(Limb a, Limb b, Limb& borrow) {
  const Limb partial = a - b;
  const Limb difference = partial - borrow;
  borrow =
      limbs_are_words ? Limb{a < b} + Limb{partial < borrow} : ((~a & b) | ((~a | b) & difference)) >> 63;
  return difference;
}

/// a + b modulo 2^(64N).
template <std::size_t N>
constexpr Limbs<N> add(Limbs<N> a, const Limbs<N>& b) {
  Limb carry = 0;
  for (std::size_t i = 0; i < N; ++i) a[i] = add_with_carry(a[i], b[i], carry);
  return a;
}

/// Subtracts b from a, modulo 2^(64N), and tells whether a was the smaller.
template <std::size_t N>
constexpr Choice subtract_from(Limbs<N>& a, const Limbs<N>& b) {
  Limb borrow = 0;
  for (std::size_t i = 0; i < N; ++i) a[i] = subtract_with_borrow(a[i], b[i], borrow);
  return Choice::from_bit(borrow);
}

/// a - b modulo 2^(64N).
template <std::size_t N>
constexpr Limbs<N> subtract(Limbs<N> a, const Limbs<N>& b) {
  static_cast<void>(subtract_from(a, b));
  return a;
}

template <std::size_t N>
constexpr Choice is_less(Limbs<N> a, const Limbs<N>& b) {
  return subtract_from(a, b);
}

template <std::size_t N>
constexpr Choice is_zero(const Limbs<N>& a) {
  Limb any = 0;
  for (const Limb limb : a) any |= limb;
  return Choice::is_zero(any);
}

[[gnu::always_inline]] constexpr void select_limbs(Limb* out, Choice choice, const Limb* if_set,
                                                   const Limb* otherwise, std::size_t count) {
  const Limb mask = choice.mask();
  for (std::size_t i = 0; i < count; ++i) out[i] = otherwise[i] ^ (mask & (if_set[i] ^ otherwise[i]));
}

template <std::size_t N>
constexpr Limbs<N> select(Choice choice, const Limbs<N>& if_set, const Limbs<N>& otherwise) {
  Limbs<N> result;  // NOLINT(*-member-init): written in full below, on a hot path
  select_limbs(result.data(), choice, if_set.data(), otherwise.data(), N);
  return result;
}

[[gnu::always_inline]] inline void swap_limbs_if(Choice choice, Limb* __restrict a, Limb* __restrict b,
                                                 std::size_t count) {
  const Limb mask = choice.mask();
  for (std::size_t i = 0; i < count; ++i) {
    const Limb difference = mask & (a[i] ^ b[i]);
    a[i] ^= difference;
    b[i] ^= difference;
  }
}

/// a - m if that is not negative, else a.
template <std::size_t N>
constexpr Limbs<N> subtract_if_possible(const Limbs<N>& a, const Limbs<N>& m) {
  Limbs<N> difference = a;
  const Choice negative = subtract_from(difference, m);
  return select(negative, a, difference);
}

/// M limbs of `a` from limb `first` on, with zeros past its end.
template <std::size_t M, std::size_t N>
constexpr Limbs<M> slice(const Limbs<N>& a, std::size_t first = 0) {
  Limbs<M> result{};
  for (std::size_t i = 0; i < M && first + i < N; ++i) result[i] = a[first + i];
  return result;
}

template <std::size_t M, std::size_t N>
constexpr Limbs<M + N> concatenate(const Limbs<M>& low, const Limbs<N>& high) {
  auto result = slice<M + N>(low);
  for (std::size_t i = 0; i < N; ++i) result[M + i] = high[i];
  return result;
}

/// Writes the product to `product`, which holds a.size() + b.size() zeros.
[[gnu::always_inline]] constexpr void multiply_into(std::span<Limb> product, std::span<const Limb> a,
                                                    std::span<const Limb> b) {
  for (std::size_t j = 0; j < b.size(); ++j) {
    Limb carry = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      Wide column = Wide::product(a[i], b[j]);
      column += Wide{product[i + j]};
      column += Wide{carry};
      product[i + j] = column.low();
      carry = column.high();
    }
    product[a.size() + j] = carry;
  }
}

/// The full product.
template <std::size_t M, std::size_t N>
constexpr Limbs<M + N> multiply(const Limbs<M>& a, const Limbs<N>& b) {
  Limbs<M + N> product{};
  multiply_into(product, a, b);
  return product;
}

/// a * factor modulo 2^(64N).
template <std::size_t N>
constexpr Limbs<N> scale(const Limbs<N>& a, Limb factor) {
  return slice<N>(multiply(a, Limbs<1>{factor}));
}

/// base^exponent modulo 2^(64N).
template <std::size_t N>
constexpr Limbs<N> power(Limb base, std::size_t exponent) {
  Limbs<N> result{1};
  while (exponent > 0) {
    Limb factor = 1;  // a word's worth at a time keeps large powers within constexpr step limits
    for (; exponent > 0 && factor <= ~Limb{0} / base; --exponent) factor *= base;
    result = scale(result, factor);
  }
  return result;
}

/// The inverse of an odd word modulo 2^64. Each Newton step doubles the three correct bits.
constexpr Limb invert_word(Limb odd) {
  Limb inverse = odd;
  for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
  return inverse;
}

// At a constant position these two fold to a few shifts, but in a large program g++ stops inlining.

/// Bits [first, first + count) of `a`, for count <= 64, with zeros past its end.
[[gnu::always_inline]] constexpr Limb extract_bits(std::span<const Limb> a, std::size_t first,
                                                   std::size_t count) {
  const std::size_t index = first / 64;
  const std::size_t shift = first % 64;
  Limb bits = index < a.size() ? a[index] >> shift : 0;
  if (shift + count > 64 && index + 1 < a.size()) bits |= a[index + 1] << (64 - shift);
  return count < 64 ? bits & ((Limb{1} << count) - 1) : bits;
}

/// Sets the bits of `word` in `a`, from bit `first` on; what does not fit is dropped.
[[gnu::always_inline]] constexpr void deposit_bits(std::span<Limb> a, std::size_t first, Limb word) {
  const std::size_t index = first / 64;
  const std::size_t shift = first % 64;
  if (index < a.size()) a[index] |= word << shift;
  if (shift != 0 && index + 1 < a.size()) a[index + 1] |= word >> (64 - shift);
}

/// The time depends on `bits` alone.
[[gnu::always_inline]] constexpr void shift_right_in_place(std::span<Limb> a, std::size_t bits) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = extract_bits(a, 64 * i + bits, 64);
}

template <std::size_t N>
constexpr Limbs<N> shift_right(Limbs<N> a, std::size_t bits) {
  shift_right_in_place(a, bits);
  return a;
}

constexpr std::size_t bit_length_vartime(std::span<const Limb> a) {
  for (std::size_t i = a.size(); i-- > 0;) {
    if (a[i] != 0) return 64 * (i + 1) - static_cast<std::size_t>(std::countl_zero(a[i]));
  }
  return 0;
}

constexpr std::size_t trailing_zeros_vartime(std::span<const Limb> a) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != 0) return 64 * i + static_cast<std::size_t>(std::countr_zero(a[i]));
  }
  return 64 * a.size();
}

/// Divides `a` in place and returns the remainder.
constexpr std::uint32_t divide_vartime(std::span<Limb> a, std::uint32_t divisor) {
  Limb remainder = 0;
  for (std::size_t i = a.size(); i-- > 0;) {
    const Limb high = (remainder << 32) | (a[i] >> 32);
    const Limb low = ((high % divisor) << 32) | (a[i] & 0xFFFFFFFF);
    a[i] = ((high / divisor) << 32) | (low / divisor);
    remainder = low % divisor;
  }
  return static_cast<std::uint32_t>(remainder);
}

/// Reads at most 8N little-endian bytes.
template <std::size_t N>
constexpr Limbs<N> limbs_from_bytes(std::span<const std::uint8_t> bytes) {
  Limbs<N> result{};
  for (std::size_t i = 0; i < bytes.size(); ++i) deposit_bits(result, 8 * i, bytes[i]);
  return result;
}

/// Fills `bytes` with the low end of `a`, little-endian.
constexpr void limbs_to_bytes(std::span<std::uint8_t> bytes, std::span<const Limb> a) {
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>(extract_bits(a, 8 * i, 8));
}

}  // namespace sidh::detail
