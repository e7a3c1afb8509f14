// The product of two rows of digits on the multiplier of 32 bits, as a row of column sums with no carries.
// layout.hpp bounds the columns.
#pragma once

#include <cstddef>

#include "layout.hpp"
#include "vectors.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

template <class Prime, class Unit>
class LaneProduct {
  using Layout = LayoutOn<Prime, Unit>;
  using Vectors = LaneVectors<Unit>;
  using Vector = typename Unit::Vector;
  template <std::size_t Count>
  using Block = typename Vectors::template Block<Count>;
  static constexpr std::size_t digits = Layout::digits;

 public:
  using Columns = Block<2 * digits>;

  /// columns = xy + addend, where the addend may be absent or be the columns themselves.
  static void product(Columns& column_sums, const Vector* x, const Vector* y,
                      const Columns* addend = nullptr) {
    if constexpr (by_thirds) {
      Block<4 * third> diagonal;
      Vectors::set_to_zero(diagonal.at(), Constant<4 * third>{});
      for (std::size_t at = 0; at < digits; at += third)
        Unit::template run<&strip<third, third>>(diagonal.at(at), x + at, y + at);
      if (addend == nullptr) {
        Unit::template run<&spread<true>>(column_sums.at(), column_sums.at(), diagonal.at());
      } else {
        Unit::template run<&spread<false>>(column_sums.at(), addend->at(), diagonal.at());
      }
      Unit::template run<&cross_product>(column_sums.at(third), x, y, third);
      Unit::template run<&cross_product>(column_sums.at(3 * third), x + third, y + third, third);
      Unit::template run<&cross_product>(column_sums.at(2 * third), x, y, 2 * third);
    } else {
      // A strip takes from the addend each column that the strips before it did not reach.
      const Vector* const rest = (addend == nullptr ? &no_columns : addend)->at();
      for_each_piece<strip_size>([&](auto size, std::size_t first) {
        Vector* const out = column_sums.at(first);
        Unit::template run<&opening_strip<size>>(out, first == 0 ? rest : out, rest + first, x + first, y);
      });
    }
  }

  /// columns = x^2, with each product of two different digits formed once.
  static void square(Columns& column_sums, const Vector* x) {
    Block<digits> twice;
    Vectors::add(twice.at(), x, x, Constant<digits>{});
    Vectors::set_to_zero(column_sums.at(), Constant<2 * digits>{});
    for_each_piece<strip_size>([&](auto size, std::size_t first) {
      Unit::template run<&triangle<size>>(column_sums.at(2 * first), x + first, twice.at(first));
    });
    for (std::size_t low = 0; low + strip_size < digits; low += strip_size) {
      for_each_piece<strip_size>([&](auto size, std::size_t high) {
        if (high > low)
          Unit::template run<&strip<strip_size, size>>(column_sums.at(low + high), twice.at(low), x + high);
      });
    }
  }

  /// Adds the product of Short digits of x and Long digits of y to the columns.
  template <std::size_t Short, std::size_t Long>
  [[gnu::always_inline]] static void strip(Vector* column_sums, const Vector* x, const Vector* y) {
    strip_from<Short, Long>(column_sums, column_sums, column_sums, x, y);
  }

  /// The same, piece by piece if its code would not stay in the processor's cache of decoded instructions.
  template <std::size_t Short, std::size_t Long>
  [[gnu::always_inline]] static void long_strip(Vector* column_sums, const Vector* x, const Vector* y) {
    constexpr std::size_t count = divide_rounding_up(Long, longest_strip);
    constexpr std::size_t size = Long / count;
#pragma GCC unroll 1
    for (std::size_t first = 0; first < count * size; first += size)
      strip<Short, size>(column_sums + first, x, y + first);
    if constexpr (Long % count != 0)
      strip<Short, Long % count>(column_sums + count * size, x, y + count * size);
  }

  /// The size of each of the fewest equal pieces, no longer than `most`, that cover the digits.
  static constexpr std::size_t piece_size(std::size_t most) {
    return divide_rounding_up(digits, divide_rounding_up(digits, most));
  }

  /// Calls step(size, first) for consecutive pieces of the digits; all but the last have Size.
  template <std::size_t Size, class Step>
  static void for_each_piece(Step step) {
    for (std::size_t first = 0; first + Size <= digits; first += Size) {
      step(Constant<Size>{}, first);
    }
    if constexpr (digits % Size != 0) step(Constant<digits % Size>{}, digits - digits % Size);
  }

 private:
  /// A strip's running columns stay in registers, and its code is short enough to be cached.
  static constexpr std::size_t strip_size = piece_size(11);

  static constexpr std::size_t longest_strip = 40;
  static constexpr Columns no_columns{};

  /// out = xy + columns, of which the first Long - 1 are those of `low` and the others those of `high`.
  /// Either may be `out`. Each column is loaded when its first product is due and stored after its last.
  template <std::size_t Short, std::size_t Long>
  [[gnu::always_inline]] static void strip_from(Vector* out, const Vector* low, const Vector* high,
                                                const Vector* x, const Vector* y) {
    constexpr std::size_t ahead = Short - 1;
    Vector sums[Short + Long];
    Vector held[Short];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Short; ++i) held[i] = x[i];
    const Vector* factors = Unit::lanes == 8 ? held : x;  // AVX2 has half the registers
#pragma GCC unroll 16
    for (std::size_t i = 0; i != ahead; ++i) sums[i] = (i + 1 < Long ? low : high)[i];
#pragma GCC unroll 40
    for (std::size_t j = 0; j < Long; ++j) {
      sums[j + ahead] = (j + ahead + 1 < Long ? low : high)[j + ahead];
      const Vector factor = y[j];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < Short; ++i) Unit::multiply_add(sums[j + i], factors[i], factor);
      out[j] = sums[j];
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i != ahead; ++i) out[Long + i] = sums[Long + i];
  }

  /// A strip with all the digits of y, which also writes the column above it.
  template <std::size_t Short>
  [[gnu::always_inline]] static void opening_strip(Vector* out, const Vector* low, const Vector* high,
                                                   const Vector* x, const Vector* y) {
    if constexpr (digits <= longest_strip) {
      strip_from<Short, digits>(out, low, high, x, y);
    } else {
      for (std::size_t k = 0; k + 1 < Short + digits; ++k) out[k] = (k + 1 < digits ? low : high)[k];
      long_strip<Short, digits>(out, x, y);
    }
    out[Short + digits - 1] = high[Short + digits - 1];
  }

  /// Writes the square of Size digits to its columns.
  template <std::size_t Size>
  [[gnu::always_inline]] static void triangle(Vector* column_sums, const Vector* x, const Vector* twice) {
    Vector sums[2 * Size]{};
#pragma GCC unroll 16
    for (std::size_t j = 0; j < Size; ++j) {
      const Vector factor = x[j];
#pragma GCC unroll 16
      for (std::size_t i = j; i < Size; ++i)
        Unit::multiply_add(sums[j + i], i == j ? x[i] : twice[i], factor);
      column_sums[2 * j] = sums[2 * j];
      column_sums[2 * j + 1] = sums[2 * j + 1];
    }
  }

  // Karatsuba's method on thirds, with t the radix of a third: xy is (1 + t + t^2) times the sum of
  // the x_i y_i t^i, plus the sum of the (x_i - x_j)(y_j - y_i) t^(i + j) for i < j.
  static constexpr std::size_t third = digits / 3;
  static constexpr bool by_thirds = digits % 3 == 0 && third >= 7 && third <= 12 && Layout::sum_fits(4);

  /// columns = addend + (1 + t + t^2) diagonal.
  template <bool Fresh>
  [[gnu::always_inline]] static void spread(Vector* column_sums, const Vector* addend,
                                            const Vector* diagonal) {
    for (std::size_t k = 0; k < third; ++k) {
      const Vector* d = diagonal + k;
      const Vector low = d[0] + d[third];
      const Vector high = d[2 * third] + d[3 * third];
      const Vector sums[]{d[0], low, low + d[2 * third], d[third] + high, high, d[3 * third]};
#pragma GCC unroll 6
      for (std::size_t i = 0; i < 6; ++i)
        column_sums[i * third + k] = Fresh ? sums[i] : sums[i] + addend[i * third + k];
    }
  }

  /// Adds the product for two thirds that lie `distance` digits apart.
  [[gnu::always_inline]] static void cross_product(Vector* column_sums, const Vector* x, const Vector* y,
                                                   std::size_t distance) {
    Vector left[third];
    Vector right[third];
#pragma GCC unroll 16
    for (std::size_t k = 0; k < third; ++k) {
      left[k] = x[k] - x[k + distance];
      right[k] = y[k + distance] - y[k];
    }
    strip<third, third>(column_sums, left, right);
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
