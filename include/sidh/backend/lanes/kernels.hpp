// Montgomery products in Fp and Fp2, on one residue in each lane of a vector unit. layout.hpp has the bounds.
// These are for the multiplier of 32 bits, and fused_kernels.hpp has the same for IFMA.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "fused_kernels.hpp"
#include "interleaved.hpp"
#include "sparse.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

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
  using Sparse = SparseLanes<Prime, Unit>;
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
    Operand x;
    Operand y;
    Operand z;
    Unit::template run<&factors<false>>(x.at(), y.at(), z.at(), a, b);
    if constexpr (Sparse::serves) {
      Columns shared;
      Sparse::shared_product(shared, a + digits, z.at());
      Sparse::reduced_product(out, y.at(), b, shared);
      Sparse::reduced_product(out + digits, x.at(), b + digits, shared);
    } else {
      std::array<Columns, 2> parts;
      auto& [real, imaginary] = parts;
      Product::product(imaginary, a + digits, z.at());
      Product::product(real, y.at(), b, &imaginary);
      Product::product(imaginary, x.at(), b + digits, &imaginary);
      Reduction::montgomery(out, parts);
    }
  }

  /// (a0 + a1)(a0 - a1) and (a0 + a0)a1.
  static void square_complex(Vector* out, const Vector* a) {
    Operand x;
    Operand y;
    Operand z;
    Unit::template run<&factors<true>>(x.at(), y.at(), z.at(), a, a);
    if constexpr (Sparse::serves) {
      Sparse::reduced_product(out, x.at(), y.at());
      Sparse::reduced_product(out + digits, z.at(), a + digits);
    } else {
      std::array<Columns, 2> parts;
      Product::product(parts[0], x.at(), y.at());
      Product::product(parts[1], z.at(), a + digits);
      Reduction::montgomery(out, parts);
    }
  }

 private:
  /// a0 + a1 and a0 - a1, and then b0 - b1, or a0 + a0 for a square.
  template <bool IsSquare>
  [[gnu::always_inline]] static void factors(Vector* sum, Vector* difference, Vector* third, const Vector* a,
                                             const Vector* b) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < digits; ++k) {
      const Vector real = a[k];
      const Vector imaginary = a[digits + k];
      third[k] = IsSquare ? real + real : b[k] - b[digits + k];
      sum[k] = real + imaginary;
      difference[k] = real - imaginary;
    }
  }
};

template <class Prime, class Unit>
using LaneKernels = std::conditional_t<Unit::fused, FusedKernels<Prime, Unit>, UnfusedKernels<Prime, Unit>>;

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
