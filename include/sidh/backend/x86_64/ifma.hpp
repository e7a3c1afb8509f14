// Fp2 on AVX-512 IFMA, one operation at a time. The kernels read and write the limbs of the other
// scalar backends, and leave all else to one of those.
//
// A vector holds four digits of 48 bits of a *pair* of numbers, interleaved, so the real and the
// imaginary part of a product are formed and reduced together. The multiplier takes 52 bits, and
// splits a product at bit 52. Factors are scaled by 16 between them, so that it splits at a digit,
// and the 4 bits that remain let sums, differences and quotients go in without their carries.
//
// The tests read this file a second time, for a twin that runs without AVX-512. Hence the include guard.
#if !defined(SIDH_DETAIL_IFMA_HPP)
#define SIDH_DETAIL_IFMA_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "../../core/config.hpp"
#include "ifma_instructions.hpp"
#include "ifma_layout.hpp"

namespace sidh::detail {

#define SIDH_DETAIL_ENTRY [[SIDH_DETAIL_IFMA_TARGET, SIDH_DETAIL_BOUNDARY]] static
#define SIDH_DETAIL_INLINE [[SIDH_DETAIL_IFMA_TARGET, gnu::always_inline]] static inline

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

/// Replaces four of Base's kernels for Fp2. kernels.hpp has their ranges.
template <class Prime, class Instructions, class Base>
class IfmaKernels : public Base {
  static_assert(ifma_supports(Modulus<Prime>::shape), "The IFMA kernels do not cover this prime.");

  using Layout = IfmaLayout<Prime>;
  using Vector = typename Instructions::Vector;
  using Digits = Vector[Layout::digit_vectors];
  using Element = Vector[Layout::limb_vectors];
  static constexpr std::size_t element_limbs = 2 * Modulus<Prime>::limbs;

 public:
  template <std::size_t Count>
  static void add(Limb* out, const Limb* a, const Limb* b) {
    if constexpr (Count == element_limbs) {
      add_complex(out, a, b);
    } else {
      Base::template add<Count>(out, a, b);
    }
  }

  template <std::size_t Count>
  static void subtract(Limb* out, const Limb* a, const Limb* b, const Limb* offset) {
    if constexpr (Count == element_limbs) {
      subtract_complex(out, a, b, offset);
    } else {
      Base::template subtract<Count>(out, a, b, offset);
    }
  }

  /// (a0, a1)(b0, b0) + (-a1, a0)(b1, b1).
  SIDH_DETAIL_ENTRY void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    Digits x;
    Digits both;
    Digits y;
    unpack(x, a);
    unpack(both, b);
    Columns column_sums{};
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::digit_vectors; ++v)
      y[v] = Instructions::template shuffled<0, 0>(both[v] << 4);
    add_product(column_sums, x, y);
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::digit_vectors; ++v) {
      const Vector swapped = Instructions::template shuffled<1, 0>(x[v]);
      x[v] = Instructions::paired(load(Layout::multiples().offset[v]) - swapped, swapped);
      y[v] = Instructions::template shuffled<1, 1>(both[v] << 4);
    }
    add_product(column_sums, x, y);
    montgomery(out, column_sums);
  }

  /// (a0 - a1, a0 + a0)(a0 + a1, a1).
  SIDH_DETAIL_ENTRY void square_complex(Limb* out, const Limb* a) {
    Digits x;
    Digits y;
    unpack(y, a);
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::digit_vectors; ++v) {
      const Vector swapped = Instructions::template shuffled<1, 0>(y[v]);
      x[v] = Instructions::paired(y[v] + load(Layout::multiples().offset[v]) - swapped, swapped + swapped)
             << 1;
      y[v] = Instructions::paired(y[v] + swapped, y[v]) << 3;
    }
    Columns column_sums{};
    add_product(column_sums, x, y);
    montgomery(out, column_sums);
  }

 private:
  SIDH_DETAIL_ENTRY void add_complex(Limb* out, const Limb* a, const Limb* b) {
    Element total;
    Element term;
    load(total, a);
    load(term, b);
    add_limbs(total, term);
    store(out, total);
  }

  /// As a + offset + ~b + 1.
  SIDH_DETAIL_ENTRY void subtract_complex(Limb* out, const Limb* a, const Limb* b, const Limb* offset) {
    Element total;
    Element term;
    load(total, a);
    load(term, offset);
    add_limbs(total, term);
    load(term, b);
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v) term[v] = ~term[v];
    add_limbs(total, term, 1);
    store(out, total);
  }

  /// A column is low/16 plus the high of the column below. Each sums at most 48 values of 52 bits.
  struct Columns {
    Vector low[Layout::column_vectors];
    Vector high[Layout::column_vectors];
  };

  SIDH_DETAIL_INLINE Vector load(const typename Layout::Lanes& lanes) {
    return Instructions::load(lanes.data(), 8);
  }

  SIDH_DETAIL_INLINE void multiply_add(Columns& column_sums, std::size_t at, Vector x, Vector y) {
    // g++ keeps an array in memory if one of its elements is an operand.
    Vector low = column_sums.low[at];
    Vector high = column_sums.high[at];
    Instructions::multiply_add(low, high, x, y);
    column_sums.low[at] = low;
    column_sums.high[at] = high;
  }

  template <const auto& Routing, std::size_t Sources>
  SIDH_DETAIL_INLINE Vector routed(std::size_t target, const Vector (&sources)[Sources]) {
    Vector result{};
#pragma GCC unroll 16
    for (std::size_t source = 0; source < Sources; ++source) {
      const Limb mask = Routing.masks[target][source];
      if (mask != 0)
        Instructions::permute_bytes(result, mask, load(Routing.indices[target]), sources[source]);
    }
    return result;
  }

  /// How many limbs of an element lie in vector v. The last one may be short.
  static constexpr std::size_t limbs_in(std::size_t v) {
    return std::min<std::size_t>(8, element_limbs - 8 * v);
  }

  SIDH_DETAIL_INLINE void load(Element& limbs, const Limb* element) {
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v)
      limbs[v] = Instructions::load(element + 8 * v, limbs_in(v));
  }

  /// Every kernel ends with this.
  SIDH_DETAIL_INLINE void store(Limb* element, const Element& limbs) {
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v)
      Instructions::store(element + 8 * v, limbs_in(v), limbs[v]);
    Instructions::leave();
  }

  /// total += term + carry. The limbs that overflow and those that would pass a carry on give two
  /// masks, and one integer addition of those finds every limb that a carry reaches.
  SIDH_DETAIL_INLINE void add_limbs(Element& total, const Element& term, std::uint32_t carry = 0) {
    const Vector all_ones = ~Vector{};
    std::uint32_t overflowing = 0;
    std::uint32_t passing = 0;
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v) {
      const Vector addend = term[v];
      const Vector sum = total[v] + addend;
      overflowing |= Instructions::lanes_below(sum, addend) << (8 * v);
      passing |= Instructions::lanes_equal(sum, all_ones) << (8 * v);
      total[v] = sum;
    }
    const std::uint32_t reached = (2 * overflowing + carry + passing) ^ passing;
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v)
      total[v] = Instructions::minus_where(reached >> (8 * v), total[v], all_ones);
  }

  SIDH_DETAIL_INLINE void unpack(Digits& digits, const Limb* element) {
    Element limbs;
    load(limbs, element);
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::digit_vectors; ++v)
      digits[v] = routed<Layout::limbs_to_digits>(v, limbs);
  }

  /// Adds the products of y with digits Shift, Shift + 4, ... of x, and then those of the next Shift.
  template <std::size_t Shift = 0>
  SIDH_DETAIL_INLINE void add_product(Columns& column_sums, const Digits& x, const Digits& y) {
    constexpr std::size_t reach = divide_rounding_up(Layout::digits + Shift, 4);
    Vector moved[reach];
#pragma GCC unroll 16
    for (std::size_t v = 0; v < reach; ++v) {
      moved[v] = Instructions::template moved_up<Shift>(v < Layout::digit_vectors ? y[v] : Vector{},
                                                        v > 0 ? y[v - 1] : Vector{});
    }
    constexpr std::size_t count = divide_rounding_up(Layout::digits - Shift, 4);
#pragma GCC unroll 16
    for (std::size_t u = 0; u < count; ++u) {
      const Vector factor = Instructions::template spread<Shift>(x[u]);
#pragma GCC unroll 16
      for (std::size_t v = 0; v < reach; ++v) multiply_add(column_sums, u + v, factor, moved[v]);
    }
    if constexpr (Shift < 3) add_product<Shift + 1>(column_sums, x, y);
  }

  /// Adds p + 1 times digit Shift of vector u of the quotient, and then the digits above it.
  template <std::size_t Shift = 0>
  SIDH_DETAIL_INLINE void add_modulus_multiple(Columns& column_sums, std::size_t u, Vector quotient) {
    if (4 * u + Shift >= Layout::quotient_digits) return;
    const Vector factor = Instructions::template spread<Shift>(quotient);
    constexpr std::size_t first = (Modulus<Prime>::zero_bits / Layout::width + Shift) / 4;
    constexpr std::size_t reach = divide_rounding_up(Layout::digits + Shift, 4);
#pragma GCC unroll 16
    for (std::size_t v = first; v < reach; ++v) {
      multiply_add(column_sums, u + v, factor, load(Layout::multiples().moved_modulus[Shift][v]));
    }
    if constexpr (Shift < 3) add_modulus_multiple<Shift + 1>(column_sums, u, quotient);
  }

  /// p = -1 modulo four digits, so what lies below R is its own quotient q, and adding q(p + 1) - q
  /// clears it. One step of carries makes its digits small enough.
  SIDH_DETAIL_INLINE void montgomery(Limb* out, Columns& column_sums) {
    Vector sums[Layout::column_vectors];
    Vector carries_below{};
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::column_vectors; ++v) {
      sums[v] =
          (column_sums.low[v] >> 4) +
          Instructions::template moved_up<1>(column_sums.high[v], v > 0 ? column_sums.high[v - 1] : Vector{});
      if (v < Layout::quotient_vectors) {
        const Vector carries = sums[v] >> Layout::width;
        const Vector carried = (sums[v] & ((Limb{1} << Layout::width) - 1)) +
                               Instructions::template moved_up<1>(carries, carries_below);
        const bool is_last = v + 1 == Layout::quotient_vectors;
        const Vector quotient = is_last ? carried & load(Layout::below_radix[v]) : carried;
        add_modulus_multiple(column_sums, v, quotient);
        sums[v] = carried - quotient;
        carries_below = carries;
      } else if (v == Layout::quotient_vectors) {
        sums[v] += Instructions::template moved_up<1>(Vector{}, carries_below);
      }
    }
    pack(out, sums);
  }

  static constexpr auto even_columns = Layout::columns_to_limbs[0];
  static constexpr auto odd_columns = Layout::columns_to_limbs[1];

  SIDH_DETAIL_INLINE void pack(Limb* out, const Vector (&sums)[Layout::column_vectors]) {
    Element even;
    Element odd;
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v) {
      even[v] = routed<even_columns>(v, sums);
      odd[v] = routed<odd_columns>(v, sums);
    }
    add_limbs(even, odd);
    store(out, even);
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

#undef SIDH_DETAIL_INLINE
#undef SIDH_DETAIL_ENTRY

}  // namespace sidh::detail

#endif
