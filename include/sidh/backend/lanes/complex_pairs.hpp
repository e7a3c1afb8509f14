// Products in Fp2 on IFMA, with the real and the imaginary part of an element in neighbouring lanes.
//
// Two products then fill four lanes, and four fill eight. Each lane forms a sum of two products, and reduces
// it once. That is four products of parts, where Karatsuba's method takes three but would leave lanes empty.
#pragma once

#include <cstddef>
#include <utility>

#include "fused_rows.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

/// For i^2 = -1. Operands have bounds up to operand_limit, and results are reduced. In the terms of
/// layout.hpp, a product reduces less than 8 K^2 p^2, and a square less than 12 K^2 p^2.
template <class Prime, class Unit>
class ComplexLanes {
  static_assert(Unit::fused && Modulus<Prime>::i_squared_is_minus_one);
  using Rows = FusedRows<Prime, Unit>;
  using Vector = typename Unit::Vector;
  static constexpr std::size_t digits = LayoutOn<Prime, Unit>::digits;

 public:
  static constexpr bool is_one_kernel = true;

  /// (a0, a1)(b0, b0) + (-a1, a0)(b1, b1).
  [[gnu::always_inline]] static void whole_product(Vector* out, const Vector* a, const Vector* b) {
    Vector x[2 * digits];
    Vector y[2 * digits];
    Rows::template make_positive<1>(x, a);
    Rows::template make_positive<1>(y, b);
#pragma GCC unroll 20
    for (std::size_t k = 0; k < digits; ++k) {
      parts<1, 0>(x[digits + k], -a[k], a[k]);
      parts<1, 1>(y[digits + k], y[k], y[k]);
      parts<0, 0>(y[k], y[k], y[k]);
    }
    Rows::template make_positive<1>(x + digits, x + digits);
    Rows::template montgomery<2>(out, x, y);
  }

  /// (a0 + a1, a0 + a0)(a0 - a1, a1).
  [[gnu::always_inline]] static void whole_square(Vector* out, const Vector* a) {
    Vector x[digits];
    Vector y[digits];
#pragma GCC unroll 20
    for (std::size_t k = 0; k < digits; ++k) {
      Vector real;
      Vector crossed;
      parts<0, 0>(real, a[k], a[k]);
      parts<1, 0>(crossed, a[k], a[k]);
      x[k] = real + crossed;
      parts<0, 1>(y[k], real - crossed, a[k]);
    }
    Rows::template make_positive<2>(x, x);
    Rows::template make_positive<2>(y, y);
    Rows::template montgomery<1>(out, x, y);
  }

 private:
  /// For each element, part First of a as the real part, and part Second of b as the imaginary one.
  template <std::size_t First, std::size_t Second>
  [[gnu::always_inline]] static void parts(Vector& out, const Vector& a, const Vector& b) {
    shuffle<First, Second>(out, a, b, std::make_index_sequence<Unit::lanes>{});
  }

  template <std::size_t First, std::size_t Second, std::size_t... Lane>
  [[gnu::always_inline]] static void shuffle(Vector& out, const Vector& a, const Vector& b,
                                             std::index_sequence<Lane...> /*lanes*/) {
    out = __builtin_shufflevector(a, b, (Lane % 2 == 0 ? Lane + First : Unit::lanes + Lane - 1 + Second)...);
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
