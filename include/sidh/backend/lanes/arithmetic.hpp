// All that a field in lanes needs to know of its prime. runtime/lanes.hpp has the same for a prime that is a
// value, as a table of these functions.
#pragma once

#include <algorithm>
#include <cstddef>

#include "pairs.hpp"

namespace sidh::detail {

/// Pointers are to the vectors of one value, unless they say otherwise. Factors have bounds up to
/// Unit::operand_limit, results are reduced, and outputs overlap no input.
template <class Prime, class Unit, std::size_t Degree>
class LaneArithmetic {
  using M = Modulus<Prime>;
  using Layout = LayoutOn<Prime, Unit>;
  using Kernels = LaneKernels<Prime, Unit>;
  using Pairs = PairKernels<Prime, Unit, Degree>;
  using Vector = typename Unit::Vector;

 public:
  static constexpr std::size_t most_digits = Layout::digits;
  static constexpr std::size_t weight_limit = Layout::weight_limit;

  /// Whether it multiplies in Fp2. If not, it has only the products of parts.
  static constexpr bool has_products = Degree == 1 || M::i_squared_is_minus_one;

  static constexpr bool is_present() { return true; }
  static constexpr Constant<Layout::digits> digits() { return {}; }

  /// R'/R is 2 to this power, which lies between -64 and 64.
  static constexpr int radix_shift() {
    return static_cast<int>(Layout::width * Layout::digits) - static_cast<int>(64 * M::limbs);
  }

  static void multiply(Limb* out, const Limb* a, const Limb* b) {
    if constexpr (Unit::paired) {
      products(out, out, a, b, a, b);
    } else if constexpr (Degree == 1) {
      Kernels::multiply(vectors(out), vectors(a), vectors(b));
    } else {
      Kernels::multiply_complex(vectors(out), vectors(a), vectors(b));
    }
  }

  static void square(Limb* out, const Limb* a) {
    if constexpr (Unit::paired) {
      squares(out, out, a, a);
    } else if constexpr (Degree == 1) {
      Kernels::square(vectors(out), vectors(a));
    } else {
      Kernels::square_complex(vectors(out), vectors(a));
    }
  }

  // These two are for pairs, and their two outputs may be the same.

  static void products(Limb* ab, Limb* cd, const Limb* a, const Limb* b, const Limb* c, const Limb* d) {
    Pairs::multiply(vectors(ab), vectors(cd), vectors(a), vectors(b), vectors(c), vectors(d));
  }

  static void squares(Limb* aa, Limb* bb, const Limb* a, const Limb* b) {
    Pairs::square(vectors(aa), vectors(bb), vectors(a), vectors(b));
  }

  /// In place, for a bound up to 32.
  static void reduce(Limb* a) {
    if constexpr (Unit::paired) {
      Pairs::reduce(vectors(a));
    } else {
      for (std::size_t part = 0; part < Degree; ++part)
        LaneCarries<Prime, Unit>::reduce(vectors(a) + part * Layout::digits);
    }
  }

  /// From the limbs of one residue in [0, p) to its digits.
  static void to_digits(Limb* out, const Limb* residue) {
    const auto value = Layout::to_digits(*reinterpret_cast<const typename M::Value*>(residue));
    std::copy(value.begin(), value.end(), out);
  }

  /// And back, to a value that is reduced for the scalar backends.
  static void from_digits(Limb* out, const Limb* value) {
    auto positive = Layout::from_digits(value);
    if constexpr (M::tight) positive = subtract_if_possible(positive, slice<M::limbs + 1>(M::prime().p));
    std::copy_n(positive.begin(), M::limbs, out);
  }

 private:
  static Vector* vectors(Limb* words) { return reinterpret_cast<Vector*>(words); }
  static const Vector* vectors(const Limb* words) { return reinterpret_cast<const Vector*>(words); }
};

}  // namespace sidh::detail
