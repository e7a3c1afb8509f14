// The vector units that the lanes can run on.
//
// A program is compiled without -march, so only run() and the multiplication carry a target
// attribute. Kernels are written once in the compilers' generic vector arithmetic and are inlined
// into run(), which is a SIDH_DETAIL_BOUNDARY, so that no vector ever crosses a call by value.
//
// A unit derives from VectorTypes, and has these static members:
//
//   name, lanes              what Batch::backend_name() says, and the 64-bit lanes of a vector
//   fused                    whether the multiplier is that of IFMA
//   operand_limit            see lane_operand_limit()
//   Long, Short              on a fused unit of four lanes, the one of eight; and the reverse
//   is_available()           whether this processor has it
//   run<Kernel>(args...)     calls the kernel, compiled for this unit
//   multiply_add(sum, x, y)  adds the product of the signed low 32 bits of x and y, unless the unit is fused
//   multiply_add(low, high, x, y)
//                            on a fused unit, multiplies their unsigned low 52 bits, and adds the two halves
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
  static constexpr bool paired = false;  // see pairs.hpp
  typedef std::uint64_t Vector __attribute__((vector_size(32), may_alias));
  typedef std::int64_t Signed __attribute__((vector_size(32), may_alias));
};

template <>
struct VectorTypes<8> {
  static constexpr bool paired = false;
  typedef std::uint64_t Vector __attribute__((vector_size(64), may_alias));
  typedef std::int64_t Signed __attribute__((vector_size(64), may_alias));
};
// NOLINTEND(modernize-use-using)

/// How many reduced values an operand may be the sum of. More may cost a digit (layout.hpp).
constexpr unsigned lane_operand_limit(bool fused) { return fused ? 4 : 3; }

struct Avx2Unit;
struct ShortIfmaUnit;

#if SIDH_DETAIL_X86_64

// The sums are in the assembly too, or the compiler would reorder them and run out of registers. Each
// run() clears the upper halves itself, since g++ does so only from -O2, and they slow the caller's SSE code.

struct Avx2Unit : VectorTypes<4> {
  static constexpr std::string_view name = "avx2";
  static constexpr std::size_t lanes = 4;
  static constexpr bool fused = false;
  static constexpr unsigned operand_limit = lane_operand_limit(fused);

  static bool is_available() { return cpu.avx2; }

  template <auto Kernel, class... Arguments>
  [[gnu::target("avx2"), gnu::flatten, SIDH_DETAIL_BOUNDARY]] static void run(Arguments... arguments) {
    Kernel(arguments...);
    __builtin_ia32_vzeroupper();
  }

  [[gnu::target("avx2")]] static void multiply_add(Vector& sum, const Vector& x, const Vector& y) {
    Vector product;
    __asm__ volatile("vpmuldq {%2, %3, %1|%1, %3, %2}\n\tvpaddq {%1, %0, %0|%0, %0, %1}"
                     : "+x"(sum), "=&x"(product)
                     : "m"(x), "x"(y));
  }
};

#define SIDH_DETAIL_FUSED_PRODUCT                                                               \
  __asm__ volatile("vpmadd52luq {%2, %3, %0|%0, %3, %2}\n\tvpmadd52huq {%2, %3, %1|%1, %3, %2}" \
                   : "+&v"(low), "+v"(high)                                                     \
                   : "v"(x), "v"(y))

template <bool Fused>
struct Avx512Unit : VectorTypes<8> {
  using Short = ShortIfmaUnit;

  static constexpr std::string_view name = Fused ? "avx512-ifma" : "avx512f";
  static constexpr std::size_t lanes = 8;
  static constexpr bool fused = Fused;
  static constexpr unsigned operand_limit = lane_operand_limit(fused);

  static bool is_available() { return Fused ? cpu.avx512_ifma : cpu.avx512; }

  template <auto Kernel, class... Arguments>
  [[gnu::target(SIDH_DETAIL_AVX512), gnu::flatten, SIDH_DETAIL_BOUNDARY]] static void run(
      Arguments... arguments) {
    Kernel(arguments...);
    __builtin_ia32_vzeroupper();
  }

  [[gnu::target(SIDH_DETAIL_AVX512)]] static void multiply_add(Vector& sum, const Vector& x,
                                                               const Vector& y) {
    Vector product;
    __asm__ volatile("vpmuldq {%2, %3, %1|%1, %3, %2}\n\tvpaddq {%1, %0, %0|%0, %0, %1}"
                     : "+v"(sum), "=&v"(product)
                     : "v"(x), "v"(y));
  }

  [[gnu::target(SIDH_DETAIL_AVX512)]] static void multiply_add(Vector& low, Vector& high, const Vector& x,
                                                               const Vector& y) {
    SIDH_DETAIL_FUSED_PRODUCT;
  }
};

/// IFMA on vectors of half the length, for work that cannot fill eight lanes. Most processors start twice as
/// many of these in a cycle.
struct ShortIfmaUnit : VectorTypes<4> {
  using Long = Avx512Unit<true>;

  static constexpr std::string_view name = "avx512-ifma";
  static constexpr std::size_t lanes = 4;
  static constexpr bool fused = true;
  static constexpr unsigned operand_limit = lane_operand_limit(fused);

  static bool is_available() { return cpu.avx512_ifma; }

  template <auto Kernel, class... Arguments>
  [[gnu::target(SIDH_DETAIL_AVX512 ",avx512vl"), gnu::flatten, SIDH_DETAIL_BOUNDARY]] static void run(
      Arguments... arguments) {
    Kernel(arguments...);
    __builtin_ia32_vzeroupper();
  }

  [[gnu::target(SIDH_DETAIL_AVX512 ",avx512vl")]] static void multiply_add(Vector& low, Vector& high,
                                                                           const Vector& x, const Vector& y) {
    SIDH_DETAIL_FUSED_PRODUCT;
  }
};

#undef SIDH_DETAIL_FUSED_PRODUCT

#endif

}  // namespace sidh::detail
