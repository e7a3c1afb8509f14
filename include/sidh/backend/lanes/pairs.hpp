// Two products at once, for work that has too few elements to fill the lanes.
//
// A *pair* fills half the lanes: with two residues, or with four on a unit of eight. So a vector holds two
// digits of each:
//
//   (a0, a0', a1, a1'), (a2, a2', a3, a3'), ...
//
// Two residues are two elements of Fp, or the parts of one of Fp2. Sums work on that form as it is. The
// formulas for curves have their products in twos, and the factors of two pairs fill all the lanes.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "complex_pairs.hpp"
#include "kernels.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

/// The same unit, for pairs.
template <class Unit>
struct PairedUnit : Unit {
  static constexpr bool paired = true;
  static constexpr unsigned operand_limit = 4;
};

// NOLINTBEGIN(*-member-init): scratch space is written before it is read

/// Pointers are to pairs. The bounds of two factors multiply to at most Layout::weight_limit.
template <class Prime, class Unit, std::size_t Degree>
class PairKernels {
  using Kernels = std::conditional_t<Degree == 1, LaneKernels<Prime, Unit>, ComplexLanes<Prime, Unit>>;
  using Vector = typename Unit::Vector;
  static constexpr std::size_t digits = LayoutOn<Prime, Unit>::digits;
  static constexpr std::size_t count = divide_rounding_up(digits, 2);
  using Joined = typename LaneVectors<Unit>::template Block<digits>;

 public:
  /// ab and cd. The two outputs may be the same.
  static void multiply(Vector* ab, Vector* cd, const Vector* a, const Vector* b, const Vector* c,
                       const Vector* d) {
    if constexpr (Kernels::is_one_kernel) {
      Unit::template run<&whole_products>(ab, cd, a, b, c, d);
    } else {
      Joined x;
      Joined y;
      Joined product;
      Unit::template run<&join>(x.at(), a, c);
      Unit::template run<&join>(y.at(), b, d);
      Kernels::multiply(product.at(), x.at(), y.at());
      Unit::template run<&split>(ab, cd, product.at());
    }
  }

  static void square(Vector* aa, Vector* bb, const Vector* a, const Vector* b) {
    if constexpr (Degree == 2) {
      Unit::template run<&whole_squares>(aa, bb, a, b);
    } else if constexpr (Kernels::is_one_kernel) {
      multiply(aa, bb, a, a, b, b);
    } else {
      Joined x;
      Joined product;
      Unit::template run<&join>(x.at(), a, b);
      Kernels::square(product.at(), x.at());
      Unit::template run<&split>(aa, bb, product.at());
    }
  }

  static void reduce(Vector* a) {
    Joined x;
    Unit::template run<&join>(x.at(), a, a);
    LaneCarries<Prime, Unit>::reduce(x.at());
    Unit::template run<&split>(a, a, x.at());
  }

 private:
  [[gnu::always_inline]] static void whole_products(Vector* ab, Vector* cd, const Vector* a, const Vector* b,
                                                    const Vector* c, const Vector* d) {
    Joined x;
    Joined y;
    Joined product;
    join(x.at(), a, c);
    join(y.at(), b, d);
    Kernels::whole_product(product.at(), x.at(), y.at());
    split(ab, cd, product.at());
  }

  [[gnu::always_inline]] static void whole_squares(Vector* aa, Vector* bb, const Vector* a, const Vector* b) {
    Joined x;
    Joined product;
    join(x.at(), a, b);
    Kernels::whole_square(product.at(), x.at());
    split(aa, bb, product.at());
  }

  /// Half 0 or 1 of a, and then the same half of b.
  template <std::size_t Half, std::size_t... Lane>
  [[gnu::always_inline]] static void halves(Vector& out, const Vector& a, const Vector& b,
                                            std::index_sequence<Lane...> /*lanes*/) {
    constexpr std::size_t size = sizeof...(Lane);
    out = __builtin_shufflevector(a, b, (Half * size + Lane)..., ((Half + 2) * size + Lane)...);
  }

  static constexpr std::make_index_sequence<Unit::lanes / 2> half{};

  [[gnu::always_inline]] static void join(Vector* joined, const Vector* a, const Vector* b) {
#pragma GCC unroll 10
    for (std::size_t k = 0; k < count; ++k) {
      const Vector first = a[k];
      const Vector second = b[k];
      halves<0>(joined[2 * k], first, second, half);
      if (2 * k + 1 < digits) halves<1>(joined[2 * k + 1], first, second, half);
    }
  }

  [[gnu::always_inline]] static void split(Vector* a, Vector* b, const Vector* joined) {
#pragma GCC unroll 10
    for (std::size_t k = 0; k < count; ++k) {
      const Vector even = joined[2 * k];
      const Vector odd = 2 * k + 1 < digits ? joined[2 * k + 1] : Vector{};
      halves<0>(a[k], even, odd, half);
      halves<1>(b[k], even, odd, half);
    }
  }
};

// NOLINTEND(*-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
