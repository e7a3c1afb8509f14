// Vector lanes for the current prime of this thread. As with the scalar field, only the kernels are compiled
// for each shape, and a value has room for the longest prime but uses only what the current one needs.
#pragma once

#include <cstddef>

#include "prime.hpp"

namespace sidh::detail {

/// backend/lanes/arithmetic.hpp says what each member does.
template <class Unit, std::size_t Degree>
class LaneArithmetic<AnyPrime, Unit, Degree> {
  static constexpr Shape longest{most_limbs_in_lanes, 64 * most_limbs_in_lanes, 0, 0, false};
  using Longest = LayoutOn<ShapedPrime<longest>, Unit>;

 public:
  static constexpr std::size_t most_digits = Longest::digits;
  static constexpr std::size_t weight_limit = Longest::weight_limit;
  static constexpr bool has_products = true;

  /// The others may be called only if this is true.
  static bool is_present() { return PrimeScope::prime().arithmetic().lanes != nullptr && digits() > 0; }

  static std::size_t digits() { return own().digits; }
  static int radix_shift() { return own().radix_shift; }

  static void multiply(Limb* out, const Limb* a, const Limb* b) {
    PrimeScope::count_product();
    own().multiply(out, a, b);
  }
  static void square(Limb* out, const Limb* a) { own().square(out, a); }

  static void products(Limb* ab, Limb* cd, const Limb* a, const Limb* b, const Limb* c, const Limb* d) {
    PrimeScope::count_product();
    own().products(ab, cd, a, b, c, d);
  }
  static void squares(Limb* aa, Limb* bb, const Limb* a, const Limb* b) { own().squares(aa, bb, a, b); }

  static void reduce(Limb* a) { own().reduce(a); }
  static void to_digits(Limb* out, const Limb* residue) { own().to_digits(out, residue); }
  static void from_digits(Limb* out, const Limb* value) { own().from_digits(out, value); }

 private:
  static const LaneFunctions& own() {
    return (*current_prime.prime->arithmetic().lanes)[place_in_lane_table<Unit, Degree>()];
  }
};

}  // namespace sidh::detail
