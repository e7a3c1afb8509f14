// Montgomery products in Fp and Fp2, on one residue in each lane of a vector unit. layout.hpp has the bounds.
// These are for the multiplier of 32 bits, and fused_kernels.hpp has the same for IFMA.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "fused_kernels.hpp"
#include "interleaved.hpp"

// Should a compiler still pass a vector to a unit by value, stop the build: the results would be wrong.
#pragma GCC diagnostic push
#if SIDH_DETAIL_X86_64
#pragma GCC diagnostic error "-Wpsabi"
#endif

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

/// Pointers are to the digits of one element of Fp, or of the two parts of one of Fp2. Outputs
/// overlap no input.
template <class Prime, class Unit>
class UnfusedKernels {
  using Layout = LayoutOn<Prime, Unit>;
  using Vectors = LaneVectors<Unit>;
  using Vector = typename Unit::Vector;
  using Product = LaneProduct<Prime, Unit>;
  template <std::size_t Count>
  using Block = typename Vectors::template Block<Count>;
  using Reduction = LaneReduction<Prime, Unit>;
  using Interleaved = InterleavedLanes<Prime, Unit>;
  static constexpr std::size_t digits = Layout::digits;
  using Operand = Block<digits>;
  using Columns = typename Product::Columns;

 public:
  static void multiply(Vector* out, const Vector* a, const Vector* b) {
    if constexpr (is_one_kernel) {
      Unit::template run<&whole_product>(out, a, b);
    } else {
      std::array<Columns, 1> column_sums;
      Product::product(column_sums[0], a, b);
      Reduction::montgomery(out, column_sums);
    }
  }

  static void square(Vector* out, const Vector* a) {
    if constexpr (is_one_kernel) {
      multiply(out, a, a);
    } else {
      std::array<Columns, 1> column_sums;
      Product::square(column_sums[0], a);
      Reduction::montgomery(out, column_sums);
    }
  }

  /// Whether a product in Fp is one kernel, which another may inline.
  static constexpr bool is_one_kernel = Interleaved::serves;

  [[gnu::always_inline]] static void whole_product(Vector* out, const Vector* a, const Vector* b) {
    Interleaved::product(out, a, b);
  }

  /// With t = a1(b0 - b1): t + (a0 - a1)b0 and t + (a0 + a1)b1.
  static void multiply_complex(Vector* out, const Vector* a, const Vector* b) {
    std::array<Columns, 2> parts;
    auto& [real, imaginary] = parts;
    Operand x;
    Operand y;
    Product::product(imaginary, a + digits, combination<true>(y, b, b + digits));
    Product::product(real, combination<true>(x, a, a + digits), b, &imaginary);
    Product::product(imaginary, combination<false>(x, a, a + digits), b + digits, &imaginary);
    Reduction::montgomery(out, parts);
  }

  static void square_complex(Vector* out, const Vector* a) {
    std::array<Columns, 2> parts;
    Operand x;
    Operand y;
    Product::product(parts[0], combination<false>(x, a, a + digits), combination<true>(y, a, a + digits));
    Product::product(parts[1], combination<false>(x, a, a), a + digits);
    Reduction::montgomery(out, parts);
  }

 private:
  template <bool Subtract>
  static const Vector* combination(Operand& scratch, const Vector* a, const Vector* b) {
    if constexpr (Subtract) {
      Vectors::subtract(scratch.at(), a, b, Constant<digits>{});
    } else {
      Vectors::add(scratch.at(), a, b, Constant<digits>{});
    }
    return scratch.at();
  }
};

template <class Prime, class Unit>
using LaneKernels = std::conditional_t<Unit::fused, FusedKernels<Prime, Unit>, UnfusedKernels<Prime, Unit>>;

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

#pragma GCC diagnostic pop
