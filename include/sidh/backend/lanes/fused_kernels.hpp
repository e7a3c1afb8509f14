// The kernels of kernels.hpp for IFMA, each in one call. layout.hpp has the bounds.
#pragma once

#include <cstddef>

#include "fused_rows.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

/// Pointers are to the digits of one element of Fp, or of the two parts of one of Fp2. Operands have bounds
/// up to operand_limit, and results are reduced. Outputs overlap no input.
template <class Prime, class Unit>
class FusedKernels {
  using Rows = FusedRows<Prime, Unit>;
  using Vector = typename Unit::Vector;
  static constexpr std::size_t digits = LayoutOn<Prime, Unit>::digits;

 public:
  static void multiply(Vector* out, const Vector* a, const Vector* b) {
    Unit::template run<&whole_product>(out, a, b);
  }

  static void square(Vector* out, const Vector* a) { multiply(out, a, a); }

  static void multiply_complex(Vector* out, const Vector* a, const Vector* b) {
    Unit::template run<&three_products>(out, a, b);
  }

  static void square_complex(Vector* out, const Vector* a) { Unit::template run<&two_products>(out, a); }

  static constexpr bool is_one_kernel = true;

  [[gnu::always_inline]] static void whole_product(Vector* out, const Vector* a, const Vector* b) {
    Vector x[digits];
    Vector y[digits];
    Rows::template make_positive<1>(x, a);
    Rows::template make_positive<1>(y, b);
    Rows::template montgomery<1>(out, x, y);
  }

 private:
  /// With t = a1(b0 - b1): t + (a0 - a1)b0 and t + (a0 + a1)b1.
  [[gnu::always_inline]] static void three_products(Vector* out, const Vector* a, const Vector* b) {
    Vector shared[2 * digits];
    Vector x[digits];
    Vector y[digits];
    Rows::template make_positive<1>(x, a + digits);
    combination<true>(y, b, b + digits);
    Rows::product(shared, x, y);
    combination<true>(x, a, a + digits);
    Rows::template make_positive<1>(y, b);
    Rows::template montgomery<1>(out, x, y, shared);
    combination<false>(x, a, a + digits);
    Rows::template make_positive<1>(y, b + digits);
    Rows::template montgomery<1>(out + digits, x, y, shared);
  }

  /// (a0 + a1)(a0 - a1) and (a0 + a0)a1.
  [[gnu::always_inline]] static void two_products(Vector* out, const Vector* a) {
    Vector x[digits];
    Vector y[digits];
    combination<false>(x, a, a + digits);
    combination<true>(y, a, a + digits);
    Rows::template montgomery<1>(out, x, y);
    combination<false>(x, a, a);
    Rows::template make_positive<1>(y, a + digits);
    Rows::template montgomery<1>(out + digits, x, y);
  }

  /// a + b or a - b, as an operand.
  template <bool Subtract>
  [[gnu::always_inline]] static void combination(Vector* out, const Vector* a, const Vector* b) {
#pragma GCC unroll 20
    for (std::size_t k = 0; k < digits; ++k) out[k] = Subtract ? a[k] - b[k] : a[k] + b[k];
    Rows::template make_positive<2>(out, out);
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
