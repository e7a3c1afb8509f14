// The AVX-512 instructions of the kernels in ifma.hpp. The tests have a twin of each in plain C++.
//
// They are in assembly, because <immintrin.h> would cost every program a second of compile time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../core/config.hpp"
#include "../../core/limbs.hpp"

// The attribute that lets a function use them.
#if SIDH_DETAIL_X86_64
#define SIDH_DETAIL_IFMA_TARGET gnu::target(SIDH_DETAIL_AVX512 ",avx512bw,avx512vbmi,avx512ifma")
#else
#define SIDH_DETAIL_IFMA_TARGET
#endif

namespace sidh::detail {

struct IfmaInstructions;

#if SIDH_DETAIL_X86_64

#define SIDH_DETAIL_INLINE [[SIDH_DETAIL_IFMA_TARGET, gnu::always_inline]] static inline

// NOLINTBEGIN(*-init-variables, modernize-use-using): the assembly writes its outputs, and g++ drops
// these attributes from an alias.

/// A vector has eight lanes of 64 bits, or four pairs of lanes. Bit i of a mask is for lane or byte i.
struct IfmaInstructions {
  typedef Limb Vector __attribute__((vector_size(64)));

  /// The first `count` lanes, for an even count, and zero above them. A short vector is read in the pieces
  /// that it was written in, or the load would have to wait until the stores have left the processor.
  SIDH_DETAIL_INLINE Vector load(const Limb* source, std::size_t count) {
    Vector x;
    if (count == 8) {
      __builtin_memcpy(&x, source, sizeof x);
    } else if (count == 2) {
      __asm__("vmovdqu {%1, %x0|%x0, %1}" : "=x"(x) : "m"(*reinterpret_cast<const Quarter*>(source)));
    } else {
      __asm__("vmovdqu {%1, %t0|%t0, %1}" : "=x"(x) : "m"(*reinterpret_cast<const Half*>(source)));
    }
    if (count == 6) {
      __asm__("vinserti32x4 {%2, %1, %0, %0|%0, %0, %1, %2}"
              : "+v"(x)
              : "m"(*reinterpret_cast<const Quarter*>(source + 4)), "n"(2));
    }
    return x;
  }

  SIDH_DETAIL_INLINE void store(Limb* target, std::size_t count, Vector x) {
    if (count == 8) {
      __builtin_memcpy(target, &x, sizeof x);
    } else if (count == 2) {
      __asm__("vmovdqu {%x1, %0|%0, %x1}" : "=m"(*reinterpret_cast<Quarter*>(target)) : "x"(x));
    } else {
      __asm__("vmovdqu {%t1, %0|%0, %t1}" : "=m"(*reinterpret_cast<Half*>(target)) : "x"(x));
    }
    if (count == 6) {
      __asm__("vextracti32x4 {%2, %1, %0|%0, %1, %2}"
              : "=m"(*reinterpret_cast<Quarter*>(target + 4))
              : "v"(x), "n"(2));
    }
  }

  /// Each pair (x0, x1) becomes (x_First, x_Second).
  template <std::size_t First, std::size_t Second>
  SIDH_DETAIL_INLINE Vector shuffled(Vector x) {
    constexpr int pattern = 0x44 + 0x0A * First + 0xA0 * Second;
    Vector result;
    __asm__("vpshufd {%2, %1, %0|%0, %1, %2}" : "=v"(result) : "v"(x), "n"(pattern));
    return result;
  }

  /// The pairs (x0, x1) and (y0, y1) become (x0, y1).
  SIDH_DETAIL_INLINE Vector paired(Vector x, Vector y) {
    Vector result;
    __asm__("vshufpd {%3, %2, %1, %0|%0, %1, %2, %3}" : "=v"(result) : "v"(x), "v"(y), "n"(0xAA));
    return result;
  }

  /// One pair, in all four places.
  template <std::size_t Pair>
  SIDH_DETAIL_INLINE Vector spread(Vector x) {
    Vector result;
    __asm__("vshufi64x2 {%2, %1, %1, %0|%0, %1, %1, %2}" : "=v"(result) : "v"(x), "n"(0x55 * Pair));
    return result;
  }

  /// x moved up by some pairs, with the top of `below` coming in.
  template <std::size_t Pairs>
  SIDH_DETAIL_INLINE Vector moved_up(Vector x, Vector below) {
    if constexpr (Pairs > 0) {
      __asm__("valignq {%3, %2, %1, %0|%0, %1, %2, %3}" : "=v"(x) : "v"(x), "v"(below), "n"(8 - 2 * Pairs));
    }
    return x;
  }

  /// Where the mask is set, byte i of the result becomes byte indices[i] of the source.
  SIDH_DETAIL_INLINE void permute_bytes(Vector& result, Limb mask, Vector indices, Vector source) {
    __asm__("vpermb {%2, %1, %0%{%3%}|%0%{%3%}, %1, %2}"
            : "+v"(result)
            : "v"(indices), "v"(source), "Yk"(mask));
  }

  /// Multiplies the low 52 bits of x and y, and adds the two 52-bit halves to `low` and `high`.
  SIDH_DETAIL_INLINE void multiply_add(Vector& low, Vector& high, Vector x, Vector y) {
    __asm__("vpmadd52luq {%2, %1, %0|%0, %1, %2}" : "+v"(low) : "v"(x), "v"(y));
    __asm__("vpmadd52huq {%2, %1, %0|%0, %1, %2}" : "+v"(high) : "v"(x), "v"(y));
  }

  SIDH_DETAIL_INLINE std::uint32_t lanes_below(Vector x, Vector y) {
    std::uint32_t mask;
    __asm__("vpcmpltuq {%2, %1, %0|%0, %1, %2}" : "=k"(mask) : "v"(x), "v"(y));
    return mask;
  }

  SIDH_DETAIL_INLINE std::uint32_t lanes_equal(Vector x, Vector y) {
    std::uint32_t mask;
    __asm__("vpcmpeqq {%2, %1, %0|%0, %1, %2}" : "=k"(mask) : "v"(x), "v"(y));
    return mask;
  }

  /// x - y where the mask is set, and x elsewhere.
  SIDH_DETAIL_INLINE Vector minus_where(std::uint32_t mask, Vector x, Vector y) {
    __asm__("vpsubq {%1, %0, %0%{%2%}|%0%{%2%}, %0, %1}" : "+v"(x) : "v"(y), "Yk"(mask));
    return x;
  }

  /// Ends a kernel. Wide registers that are left in use slow the caller's SSE code, and below -O2 g++ leaves
  /// them.
  SIDH_DETAIL_INLINE void leave() { __builtin_ia32_vzeroupper(); }

 private:
  // Memory operands. They are no vectors, since g++ 16 crashes on an unaligned one in a module.
  using Half = Limb[4];     // NOLINT(*-avoid-c-arrays)
  using Quarter = Limb[2];  // NOLINT(*-avoid-c-arrays)
};

// NOLINTEND(*-init-variables, modernize-use-using)

#undef SIDH_DETAIL_INLINE

#endif

}  // namespace sidh::detail
