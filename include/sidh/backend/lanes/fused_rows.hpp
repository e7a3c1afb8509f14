// The one loop of products on IFMA: a sum of products, row by row, with its columns in registers.
//
// Operands are positive, and only the low 52 bits of each digit count, since the multiplier reads no more.
// The result is below pR' wherever layout.hpp allows the operands.
//
// No carry is lost: a column gains two halves of 52 bits from each product of a row, and two from the
// reduction. That is at most 6L halves for L digits, the addend's included, which layout.hpp keeps below
// 2^63.
#pragma once

#include <cstddef>

#include "layout.hpp"
#include "vectors.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

template <class Prime, class Unit>
class FusedRows {
  using Layout = LayoutOn<Prime, Unit>;
  using Vectors = LaneVectors<Unit>;
  using Vector = typename Unit::Vector;
  using Signed = typename Unit::Signed;
  using M = Modulus<Prime>;
  static constexpr std::size_t digits = Layout::digits;
  using Operand = typename Vectors::template Block<digits>;

 public:
  /// Makes an operand of a value whose bound is at most Times operand_limit: it adds that multiple of p, and
  /// carries the digits. `out` may be `a`.
  template <unsigned Times>
  [[gnu::always_inline]] static void make_positive(Vector* out, const Vector* a) {
    const Vector* const offset = table<multiple<Times * Layout::operand_limit>>();
    Signed carry{};
#pragma GCC unroll 20
    for (std::size_t k = 0; k < digits; ++k) {
      carry += reinterpret_cast<Signed>(a[k] + offset[k]);
      out[k] = reinterpret_cast<Vector>(carry);
      carry >>= Layout::width;
    }
  }

  /// The 2L columns of xy.
  [[gnu::always_inline]] static void product(Vector* column_sums, const Vector* x, const Vector* y) {
    Window window;
    window.open(nullptr);
#pragma GCC unroll 1
    for (std::size_t j = 0; j < digits; ++j) {
      window.add_row(x, y[j]);
      window.lowest(column_sums[j]);
      window.advance(Vector{});
    }
    window.close(column_sums + digits);
  }

  /// (addend + x_1 y_1 + ... + x_Terms y_Terms)/R' modulo p, reduced. The operands of each kind lie side by
  /// side. The addend is 2L columns, or null.
  ///
  /// Montgomery's reduction gives a value in (0, 2p), so p is subtracted too.
  template <std::size_t Terms>
  [[gnu::always_inline]] static void montgomery(Vector* out, const Vector* x, const Vector* y,
                                                const Vector* addend = nullptr) {
    const Vector* const p = table<multiple<1>>();
    Window window;
    window.open(addend);
#pragma GCC unroll 1
    for (std::size_t j = 0; j < digits; ++j) {
      window.add_row(x, y[j]);
      if constexpr (Terms == 2) window.add_row(x + digits, y[digits + j]);
      clear_lowest(window);
      window.advance(addend == nullptr ? -p[j] : addend[digits + j] - p[j]);
    }
    Vector sums[digits];
    window.close(sums);
    Signed carry{};
#pragma GCC unroll 20
    for (std::size_t k = 0; k < digits; ++k) {
      carry += reinterpret_cast<Signed>(sums[k]);
      out[k] = reinterpret_cast<Vector>(carry) & (k + 1 < digits ? Layout::digit_mask : ~Limb{0});
      carry >>= Layout::width;
    }
  }

 private:
  /// The L + 1 columns that a row reaches.
  struct Window {
    [[gnu::always_inline]] void open(const Vector* first) {
#pragma GCC unroll 48
      for (std::size_t k = 0; k <= digits; ++k) {
        low[k] = first == nullptr || k == digits ? Vector{} : first[k];
        high[k] = Vector{};
      }
    }

    /// Adds x times one digit, leaving out the digits of x below First.
    template <std::size_t First = 0>
    [[gnu::always_inline]] void add_row(const Vector* x, const Vector& digit) {
      const Vector factor = digit;
#pragma GCC unroll 48
      for (std::size_t k = First; k < digits; ++k)
        Unit::multiply_add(low[k], apart ? high[k + 1] : low[k + 1], x[k], factor);
    }

    [[gnu::always_inline]] void lowest(Vector& column) const { column = apart ? low[0] + high[0] : low[0]; }

    /// Drops the lowest column, and adds `more` to the highest.
    [[gnu::always_inline]] void advance(const Vector& more) {
      low[digits] += more;
#pragma GCC unroll 48
      for (std::size_t k = 0; k < digits; ++k) {
        low[k] = low[k + 1];
        high[k] = high[k + 1];
      }
      low[digits] = high[digits] = Vector{};
    }

    [[gnu::always_inline]] void close(Vector* column_sums) const {
#pragma GCC unroll 48
      for (std::size_t k = 0; k < digits; ++k) column_sums[k] = apart ? low[k] + high[k] : low[k];
    }

    /// A short row would wait for each column's last sum, so the two halves of its products go to two.
    static constexpr bool apart = digits <= 8;

    Vector low[digits + 1];
    Vector high[digits + 1];
  };

  /// Adds the multiple qp that makes the lowest column a multiple of the radix, and carries that on. If
  /// p = -1 modulo the radix, q is the column's own digit, and q(p + 1) - q skips the zero digits of p + 1.
  [[gnu::always_inline]] static void clear_lowest(Window& window) {
    Vector column;
    window.lowest(column);
    if constexpr (Layout::zero_digits > 0) {
      window.template add_row<Layout::zero_digits>(table<p_plus_one>(), column);
    } else {
      Vector quotient{};
      Vector unused{};
      Unit::multiply_add(quotient, unused, *table<negated_inverse>(), column);
      window.add_row(table<multiple<1>>(), quotient);
      window.lowest(column);
    }
    window.low[1] += column >> Layout::width;
  }

  template <auto Make>
  [[gnu::always_inline]] static const Vector* table() {
    return Vectors::in_memory(M::template derived<Make>().at());
  }

  template <unsigned Factor>
  static constexpr Operand multiple(const PrimeValue<M::limbs>& prime) {
    return Vectors::broadcast(Layout::to_digits(multiply(prime.p, Limbs<1>{Factor})));
  }

  static constexpr Operand p_plus_one(const PrimeValue<M::limbs>& prime) {
    return Vectors::broadcast(Layout::to_digits(prime.p_plus_one));
  }

  static constexpr auto negated_inverse(const PrimeValue<M::limbs>& prime) {
    return Vectors::template broadcast<1>({prime.negated_inverse});
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
