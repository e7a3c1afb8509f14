// The vector units that a batch can run on.
//
// A program is compiled without -march, so only run() and the multiplication carry a target
// attribute. Kernels are written once in the compilers' generic vector arithmetic and are inlined
// into run(), which is a SIDH_DETAIL_BOUNDARY, so that no vector ever crosses a call by value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../../core/wide.hpp"
#include "../x86_64/cpu.hpp"

namespace sidh::detail {

template <std::size_t Lanes>
struct VectorTypes;

// NOLINTBEGIN(modernize-use-using): g++ drops these attributes from an alias
template <>
struct VectorTypes<4> {
  typedef std::uint64_t Vector __attribute__((vector_size(32), may_alias));
  typedef std::int64_t Signed __attribute__((vector_size(32), may_alias));
};

template <>
struct VectorTypes<8> {
  typedef std::uint64_t Vector __attribute__((vector_size(64), may_alias));
  typedef std::int64_t Signed __attribute__((vector_size(64), may_alias));
};
// NOLINTEND(modernize-use-using)

/// The twin of the units below in plain C++. It is slow, and lets any machine or checker run their
/// logic. It also defines the interface of a unit.
template <bool Fused, std::size_t Lanes = 4>
struct PortableUnit : VectorTypes<Lanes> {
  using Vector = typename VectorTypes<Lanes>::Vector;

  static constexpr std::string_view name = Fused ? "portable-ifma-twin" : "portable-twin";
  static constexpr std::size_t lanes = Lanes;
  /// Whether the multiplier is that of IFMA.
  static constexpr bool fused = Fused;
  /// How many reduced values an operand may be the sum of. More may cost a digit (layout.hpp).
  static constexpr unsigned operand_limit = Fused ? 8 : 3;

  static bool is_available() { return true; }

  template <auto Kernel, class... Arguments>
  [[SIDH_DETAIL_BOUNDARY]] static void run(Arguments... arguments) {
    Kernel(arguments...);
  }

  /// Adds the product of the signed low 32 bits of x and y to `low`. A fused unit multiplies their
  /// unsigned low 52 bits instead, and adds the two 52-bit halves to `low` and `high`.
  [[SIDH_DETAIL_BOUNDARY]] static void multiply_add(Vector& low, Vector& high, const Vector& x,
                                                    const Vector& y) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if constexpr (Fused) {
        constexpr std::uint64_t mask = (std::uint64_t{1} << 52) - 1;
        Wide product = Wide::product(x[lane] & mask, y[lane] & mask);
        low[lane] += product.low() & mask;
        product >>= 52;
        high[lane] += product.low();
      } else {
        const std::int64_t factor = static_cast<std::int32_t>(x[lane]);
        low[lane] += static_cast<std::uint64_t>(factor * static_cast<std::int32_t>(y[lane]));
      }
    }
  }
};

#if SIDH_DETAIL_X86_64

// The sums are in the assembly too, or the compiler would reorder them and run out of registers.

struct Avx2Unit : VectorTypes<4> {
  static constexpr std::string_view name = "avx2";
  static constexpr std::size_t lanes = 4;
  static constexpr bool fused = false;
  static constexpr unsigned operand_limit = PortableUnit<fused>::operand_limit;

  static bool is_available() { return cpu.avx2; }

  template <auto Kernel, class... Arguments>
  [[gnu::target("avx2"), gnu::flatten, SIDH_DETAIL_BOUNDARY]] static void run(Arguments... arguments) {
    Kernel(arguments...);
  }

  [[gnu::target("avx2")]] static void multiply_add(Vector& low, Vector& /*high*/, const Vector& x,
                                                   const Vector& y) {
    Vector product;
    __asm__ volatile("vpmuldq {%2, %3, %1|%1, %3, %2}\n\tvpaddq {%1, %0, %0|%0, %0, %1}"
                     : "+x"(low), "=&x"(product)
                     : "m"(x), "x"(y));
  }
};

template <bool Fused>
struct Avx512Unit : VectorTypes<8> {
  static constexpr std::string_view name = Fused ? "avx512-ifma" : "avx512f";
  static constexpr std::size_t lanes = 8;
  static constexpr bool fused = Fused;
  static constexpr unsigned operand_limit = PortableUnit<fused>::operand_limit;

  static bool is_available() { return Fused ? cpu.avx512_ifma : cpu.avx512; }

  template <auto Kernel, class... Arguments>
  [[gnu::target("avx512f"), gnu::flatten, SIDH_DETAIL_BOUNDARY]] static void run(Arguments... arguments) {
    Kernel(arguments...);
  }

  [[gnu::target("avx512f")]] static void multiply_add(Vector& low, Vector& high, const Vector& x,
                                                      const Vector& y) {
    if constexpr (Fused) {
      __asm__ volatile("vpmadd52luq {%2, %3, %0|%0, %3, %2}\n\tvpmadd52huq {%2, %3, %1|%1, %3, %2}"
                       : "+&v"(low), "+v"(high)
                       : "v"(x), "v"(y));
    } else {
      Vector product;
      __asm__ volatile("vpmuldq {%2, %3, %1|%1, %3, %2}\n\tvpaddq {%1, %0, %0|%0, %0, %1}"
                       : "+v"(low), "=&v"(product)
                       : "v"(x), "v"(y));
    }
  }
};

#endif

}  // namespace sidh::detail
