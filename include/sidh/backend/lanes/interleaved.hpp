// A Montgomery product that reduces while it multiplies, for a prime whose p + 1 has no zero digit.
//
// There each digit of the quotient waits for the one before, for about as long as 25 products take. So a band
// of rows takes its products with the other factor and with p in turn, and the first fill the wait. The
// columns get the same terms as in product.hpp and reduction.hpp, so the bounds of layout.hpp hold.
#pragma once

#include <cstddef>
#include <utility>

#include "reduction.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

template <class Prime, class Unit>
class InterleavedLanes {
  using Layout = LayoutOn<Prime, Unit>;
  using Reduction = LaneReduction<Prime, Unit>;
  using Carries = LaneCarries<Prime, Unit>;
  using Vector = typename Unit::Vector;
  static constexpr std::size_t digits = Layout::digits;

  /// A band's running columns stay in registers.
  static constexpr std::size_t band_size = LaneProduct<Prime, Unit>::piece_size(10);

 public:
  /// All of it is unrolled, so more digits would not stay in the cache of decoded instructions.
  static constexpr bool serves = Layout::zero_digits == 0 && digits <= 20;

  /// xy/R', reduced.
  [[gnu::always_inline]] static void product(Vector* out, const Vector* x, const Vector* y) {
    Vector carry = Vector{} + Carries::no_carry;
    if constexpr (digits == band_size) {
      Band<digits, true, true>::run(out, nullptr, carry, x, y);
    } else {
      Vector column_sums[digits];
      Band<band_size, true, false>::run(column_sums, nullptr, carry, x, y);
      Band<digits - band_size, false, true>::run(out, column_sums, carry, x + band_size, y);
    }
  }

 private:
  /// Adds Size digits of x times y to the columns of the band before, and clears the lowest Size. It writes
  /// the others to `out`; the last band carries them too.
  template <std::size_t Size, bool IsFirst, bool IsLast>
  struct Band {
    [[gnu::always_inline]] static void run(Vector* out, const Vector* before, Vector& carry, const Vector* x,
                                           const Vector* y) {
      Vector sums[digits + Size];
      Vector quotient[Size];
      steps(out, before, carry, x, y, sums, quotient, std::make_index_sequence<digits + Size>{});
    }

    /// Loops would be unrolled too late for g++ to keep the sums in registers.
    template <std::size_t... J>
    [[gnu::always_inline]] static void steps(Vector* out, const Vector* before, Vector& carry,
                                             const Vector* x, const Vector* y, Vector* sums, Vector* quotient,
                                             std::index_sequence<J...> /*each*/) {
      const Vector* const p = Reduction::p();
      ((J <= ahead ? open<J>(sums, before) : void()), ...);
      row(sums, x, y[0]);
      (step<J>(out, before, carry, x, y, p, sums, quotient), ...);
    }

    /// Finishes column J. The products with y run one step ahead of those with p.
    template <std::size_t J>
    [[gnu::always_inline]] static void step(Vector* out, const Vector* before, Vector& carry, const Vector* x,
                                            const Vector* y, const Vector* p, Vector* sums,
                                            Vector* quotient) {
      Vector digit;
      if constexpr (J < Size) Reduction::quotient_digit(digit, sums[J], carry);
      open<J + 1 + ahead>(sums, before);
      if constexpr (J + 1 < digits) row(sums + J + 1, x, y[J + 1]);
      if constexpr (J < Size) {
        quotient[J] = digit;
        row(sums + J, p, digit);
        Carries::carry_digit(digit, sums[J], carry);
      } else {
        if constexpr (J < digits) row(sums + J, quotient, p[J]);
        if constexpr (IsLast) {
          Carries::carry_digit(out[J - Size], sums[J], carry);
        } else {
          out[J - Size] = sums[J];
        }
      }
    }

    /// A row reaches this far above its lowest column.
    static constexpr std::size_t ahead = Size - 1;

    /// A column takes a register only once its first product is due.
    template <std::size_t J>
    [[gnu::always_inline]] static void open(Vector* sums, const Vector* before) {
      if constexpr (!IsFirst && J < digits) {
        sums[J] = before[J];
      } else if constexpr (J < digits + Size) {
        sums[J] = Vector{};
      }
    }

    [[gnu::always_inline]] static void row(Vector* sums, const Vector* x, const Vector& digit) {
      const Vector factor = digit;
#pragma GCC unroll 16
      for (std::size_t i = 0; i < Size; ++i) Unit::multiply_add(sums[i], x[i], factor);
    }
  };
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
