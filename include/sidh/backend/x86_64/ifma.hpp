// Fp2 on AVX-512 IFMA, one operation at a time. The kernels read and write the limbs of the other
// scalar backends, and leave Fp to the ADX one.
//
// A vector holds four digits of 48 bits of a *pair* of numbers, interleaved, so the real and the
// imaginary part of a product are formed and reduced together. The multiplier takes 52 bits, and
// splits a product at bit 52. Factors are scaled by 16 between them, so that it splits at a digit,
// and the 4 bits that remain let sums, differences and quotients go in without their carries.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "adx.hpp"
#include "ifma_layout.hpp"

namespace sidh::detail {

#if SIDH_DETAIL_X86_64

// Intrinsics would cost every program a second of compile time for <immintrin.h>.
#define SIDH_DETAIL_TARGET gnu::target("avx512f,avx512bw,avx512vbmi,avx512ifma")
#define SIDH_DETAIL_INLINE [[SIDH_DETAIL_TARGET, gnu::always_inline]] static inline

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init, *-init-variables, modernize-use-using): a template
// argument would lose the vector type's attributes, and the assembly writes its outputs.

/// The same interface and ranges as PortableKernels, for Fp2 only.
template <class Prime>
class IfmaKernels : public AdxKernels<Prime> {
  using Layout = IfmaLayout<Prime>;
  static_assert(Layout::applies, "The IFMA kernels do not cover this prime.");

  typedef Limb Vector __attribute__((vector_size(64)));
  typedef Limb Half __attribute__((vector_size(32), aligned(8), may_alias));
  typedef Limb Quarter __attribute__((vector_size(16), aligned(8), may_alias));
  using Digits = Vector[Layout::digit_vectors];
  using Element = Vector[Layout::limb_vectors];

 public:
  template <std::size_t Count>
  [[SIDH_DETAIL_TARGET, SIDH_DETAIL_BOUNDARY]] static void add(Limb* out, const Limb* a, const Limb* b) {
    static_assert(Count == 2 * Modulus<Prime>::limbs);
    Element total;
    Element term;
    load(total, a);
    load(term, b);
    add_limbs(total, term);
    store(out, total);
  }

  /// As a + offset + ~b + 1.
  template <std::size_t Count>
  [[SIDH_DETAIL_TARGET, SIDH_DETAIL_BOUNDARY]] static void subtract(Limb* out, const Limb* a, const Limb* b,
                                                                    const Limb* offset) {
    static_assert(Count == 2 * Modulus<Prime>::limbs);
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

  /// (a0, a1)(b0, b0) + (-a1, a0)(b1, b1).
  [[SIDH_DETAIL_TARGET, SIDH_DETAIL_BOUNDARY]] static void multiply_complex(Limb* out, const Limb* a,
                                                                            const Limb* b) {
    Digits x;
    Digits both;
    Digits y;
    unpack(x, a);
    unpack(both, b);
    Columns columns{};
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::digit_vectors; ++v) y[v] = shuffled<firsts>(both[v] << 4);
    add_product(columns, x, y);
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::digit_vectors; ++v) {
      const Vector swapped = shuffled<exchanged>(x[v]);
      x[v] = paired(load(Layout::offset[v]) - swapped, swapped);
      y[v] = shuffled<seconds>(both[v] << 4);
    }
    add_product(columns, x, y);
    montgomery(out, columns);
  }

  /// (a0 - a1, a0 + a0)(a0 + a1, a1).
  [[SIDH_DETAIL_TARGET, SIDH_DETAIL_BOUNDARY]] static void square_complex(Limb* out, const Limb* a) {
    Digits x;
    Digits y;
    unpack(y, a);
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::digit_vectors; ++v) {
      const Vector swapped = shuffled<exchanged>(y[v]);
      x[v] = paired(y[v] + load(Layout::offset[v]) - swapped, swapped + swapped) << 1;
      y[v] = paired(y[v] + swapped, y[v]) << 3;
    }
    Columns columns{};
    add_product(columns, x, y);
    montgomery(out, columns);
  }

 private:
  /// A column is low/16 plus the high of the column below. Each sums at most 48 values of 52 bits.
  struct Columns {
    Vector low[Layout::column_vectors];
    Vector high[Layout::column_vectors];
  };

  SIDH_DETAIL_INLINE Vector load(const typename Layout::Lanes& lanes) {
    Vector vector;
    __builtin_memcpy(&vector, lanes.data(), sizeof vector);
    return vector;
  }

  // What each pair (u, v) becomes.
  static constexpr int firsts = 0x44;     // (u, u)
  static constexpr int seconds = 0xEE;    // (v, v)
  static constexpr int exchanged = 0x4E;  // (v, u)

  template <int Pattern>
  SIDH_DETAIL_INLINE Vector shuffled(Vector x) {
    Vector result;
    __asm__("vpshufd {%2, %1, %0|%0, %1, %2}" : "=v"(result) : "v"(x), "n"(Pattern));
    return result;
  }

  /// The first number of one pair and the second of another.
  SIDH_DETAIL_INLINE Vector paired(Vector first, Vector second) {
    Vector result;
    __asm__("vshufpd {%3, %2, %1, %0|%0, %1, %2, %3}" : "=v"(result) : "v"(first), "v"(second), "n"(0xAA));
    return result;
  }

  /// One digit of both numbers, in all four places.
  template <std::size_t Digit>
  SIDH_DETAIL_INLINE Vector spread(Vector x) {
    Vector result;
    __asm__("vshufi64x2 {%2, %1, %1, %0|%0, %1, %1, %2}" : "=v"(result) : "v"(x), "n"(0x55 * Digit));
    return result;
  }

  /// x moved up by Shift digits, with the top of `below` coming in.
  template <std::size_t Shift>
  SIDH_DETAIL_INLINE Vector moved_up(Vector x, Vector below) {
    if constexpr (Shift > 0) {
      __asm__("valignq {%3, %2, %1, %0|%0, %1, %2, %3}" : "=v"(x) : "v"(x), "v"(below), "n"(8 - 2 * Shift));
    }
    return x;
  }

  SIDH_DETAIL_INLINE void multiply_add(Columns& columns, std::size_t at, Vector x, Vector y) {
    // g++ keeps an array in memory if one of its elements is an operand.
    Vector low = columns.low[at];
    Vector high = columns.high[at];
    __asm__("vpmadd52luq {%2, %1, %0|%0, %1, %2}" : "+v"(low) : "v"(x), "v"(y));
    __asm__("vpmadd52huq {%2, %1, %0|%0, %1, %2}" : "+v"(high) : "v"(x), "v"(y));
    columns.low[at] = low;
    columns.high[at] = high;
  }

  template <const auto& Routing, std::size_t Sources>
  SIDH_DETAIL_INLINE Vector routed(std::size_t target, const Vector (&sources)[Sources]) {
    Vector result{};
#pragma GCC unroll 16
    for (std::size_t source = 0; source < Sources; ++source) {
      const Limb mask = Routing.masks[target][source];
      if (mask == 0) continue;
      __asm__("vpermb {%2, %1, %0%{%3%}|%0%{%3%}, %1, %2}"
              : "+v"(result)
              : "v"(load(Routing.indices[target])), "v"(sources[source]), "Yk"(mask));
    }
    return result;
  }

  /// The bytes of an element that limb vector v covers. The last one may be short.
  static constexpr std::size_t bytes_in(std::size_t v) {
    return std::min<std::size_t>(64, 2 * Layout::part_bytes - 64 * v);
  }

  /// A short vector is read in the pieces that it was written in, or the load would have to wait
  /// until the stores have left the processor.
  SIDH_DETAIL_INLINE void load(Element& limbs, const Limb* element) {
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v) {
      const Limb* source = element + 8 * v;
      Vector loaded;
      if (bytes_in(v) == 64) {
        __builtin_memcpy(&loaded, source, 64);
      } else if (bytes_in(v) == 16) {
        __asm__("vmovdqu {%1, %x0|%x0, %1}" : "=x"(loaded) : "m"(*reinterpret_cast<const Quarter*>(source)));
      } else {
        __asm__("vmovdqu {%1, %t0|%t0, %1}" : "=x"(loaded) : "m"(*reinterpret_cast<const Half*>(source)));
      }
      if (bytes_in(v) == 48) {
        __asm__("vinserti32x4 {%2, %1, %0, %0|%0, %0, %1, %2}"
                : "+v"(loaded)
                : "m"(*reinterpret_cast<const Quarter*>(source + 4)), "n"(2));
      }
      limbs[v] = loaded;
    }
  }

  SIDH_DETAIL_INLINE void store(Limb* element, const Element& limbs) {
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v) {
      Limb* target = element + 8 * v;
      const Vector value = limbs[v];
      if (bytes_in(v) == 64) {
        __builtin_memcpy(target, &value, 64);
      } else if (bytes_in(v) == 16) {
        __asm__("vmovdqu {%x1, %0|%0, %x1}" : "=m"(*reinterpret_cast<Quarter*>(target)) : "x"(value));
      } else {
        __asm__("vmovdqu {%t1, %0|%0, %t1}" : "=m"(*reinterpret_cast<Half*>(target)) : "x"(value));
      }
      if (bytes_in(v) == 48) {
        __asm__("vextracti32x4 {%2, %1, %0|%0, %1, %2}"
                : "=m"(*reinterpret_cast<Quarter*>(target + 4))
                : "v"(value), "n"(2));
      }
    }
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
      std::uint32_t mask;
      __asm__("vpcmpltuq {%2, %1, %0|%0, %1, %2}" : "=k"(mask) : "v"(sum), "v"(addend));
      overflowing |= mask << (8 * v);
      __asm__("vpcmpeqq {%2, %1, %0|%0, %1, %2}" : "=k"(mask) : "v"(sum), "v"(all_ones));
      passing |= mask << (8 * v);
      total[v] = sum;
    }
    const std::uint32_t reached = (2 * overflowing + carry + passing) ^ passing;
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::limb_vectors; ++v) {
      Vector sum = total[v];
      __asm__("vpsubq {%1, %0, %0%{%2%}|%0%{%2%}, %0, %1}"
              : "+v"(sum)
              : "v"(all_ones), "Yk"(reached >> (8 * v)));
      total[v] = sum;
    }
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
  SIDH_DETAIL_INLINE void add_product(Columns& columns, const Digits& x, const Digits& y) {
    constexpr std::size_t reach = divide_rounding_up(Layout::digits + Shift, 4);
    Vector moved[reach];
#pragma GCC unroll 16
    for (std::size_t v = 0; v < reach; ++v) {
      moved[v] = moved_up<Shift>(v < Layout::digit_vectors ? y[v] : Vector{}, v > 0 ? y[v - 1] : Vector{});
    }
    constexpr std::size_t count = divide_rounding_up(Layout::digits - Shift, 4);
#pragma GCC unroll 16
    for (std::size_t u = 0; u < count; ++u) {
      const Vector factor = spread<Shift>(x[u]);
#pragma GCC unroll 16
      for (std::size_t v = 0; v < reach; ++v) multiply_add(columns, u + v, factor, moved[v]);
    }
    if constexpr (Shift < 3) add_product<Shift + 1>(columns, x, y);
  }

  /// Adds p + 1 times digit Shift of vector u of the quotient, and then the digits above it.
  template <std::size_t Shift = 0>
  SIDH_DETAIL_INLINE void add_modulus_multiple(Columns& columns, std::size_t u, Vector quotient) {
    if (4 * u + Shift >= Layout::quotient_digits) return;
    const Vector factor = spread<Shift>(quotient);
    constexpr std::size_t first = (Modulus<Prime>::zero_bits / Layout::width + Shift) / 4;
    constexpr std::size_t reach = divide_rounding_up(Layout::digits + Shift, 4);
#pragma GCC unroll 16
    for (std::size_t v = first; v < reach; ++v) {
      multiply_add(columns, u + v, factor, load(Layout::moved_modulus[Shift][v]));
    }
    if constexpr (Shift < 3) add_modulus_multiple<Shift + 1>(columns, u, quotient);
  }

  /// p = -1 modulo four digits, so what lies below R is its own quotient q, and adding q(p + 1) - q
  /// clears it. One step of carries makes its digits small enough.
  SIDH_DETAIL_INLINE void montgomery(Limb* out, Columns& columns) {
    Vector sums[Layout::column_vectors];
    Vector carries_below{};
#pragma GCC unroll 16
    for (std::size_t v = 0; v < Layout::column_vectors; ++v) {
      sums[v] = (columns.low[v] >> 4) + moved_up<1>(columns.high[v], v > 0 ? columns.high[v - 1] : Vector{});
      if (v < Layout::quotient_vectors) {
        const Vector carries = sums[v] >> Layout::width;
        const Vector carried =
            (sums[v] & ((Limb{1} << Layout::width) - 1)) + moved_up<1>(carries, carries_below);
        const bool is_last = v + 1 == Layout::quotient_vectors;
        const Vector quotient = is_last ? carried & load(Layout::below_radix[v]) : carried;
        add_modulus_multiple(columns, v, quotient);
        sums[v] = carried - quotient;
        carries_below = carries;
      } else if (v == Layout::quotient_vectors) {
        sums[v] += moved_up<1>(Vector{}, carries_below);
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

// NOLINTEND(*-avoid-c-arrays, *-member-init, *-init-variables, modernize-use-using)

#undef SIDH_DETAIL_INLINE
#undef SIDH_DETAIL_TARGET

#endif

}  // namespace sidh::detail
