// The kernels of one shape in vector lanes, as tables of functions. runtime/lanes.hpp calls through them.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "../field/lane_choice.hpp"
#include "tables.hpp"

namespace sidh::detail {

/// The members of a LaneArithmetic. There are no digits if a shape does not have these kernels.
struct LaneFunctions {
  std::size_t digits;
  int radix_shift;
  void (*multiply)(Limb* out, const Limb* a, const Limb* b);
  void (*square)(Limb* out, const Limb* a);
  void (*products)(Limb* ab, Limb* cd, const Limb* a, const Limb* b, const Limb* c, const Limb* d);
  void (*squares)(Limb* aa, Limb* bb, const Limb* a, const Limb* b);
  void (*reduce)(Limb* a);
  void (*to_digits)(Limb* out, const Limb* residue);
  void (*from_digits)(Limb* out, const Limb* value);
};

/// Those of each field of LanesFor, and of the Twos of a walk in Fp2.
using LaneTable = std::array<LaneFunctions, 6>;

template <class Unit, std::size_t Degree>
constexpr std::size_t place_in_lane_table() {
  if (Unit::paired) return Unit::lanes == 8 ? 0 : Degree;
  return Unit::fused ? 2 + Degree : 5;
}

template <Shape Covering, class Unit, std::size_t Degree>
constexpr void enter_lanes(LaneTable& table) {
  using Kernels = LaneArithmetic<ShapedPrime<Covering>, Unit, Degree>;
  if constexpr (Kernels::has_products) {
    LaneFunctions& entry = table[place_in_lane_table<Unit, Degree>()];
    entry = {Kernels::digits(), Kernels::radix_shift(), Kernels::multiply,  Kernels::square,     nullptr,
             nullptr,           Kernels::reduce,        Kernels::to_digits, Kernels::from_digits};
    if constexpr (Unit::paired) {
      entry.products = Kernels::products;
      entry.squares = Kernels::squares;
    }
  }
}

/// For the two units of UnitsFor, either of which may be void.
template <Shape Covering, class Fused, class Avx2>
inline constexpr LaneTable lane_table = [] {
  LaneTable table{};
  if constexpr (!std::is_void_v<Fused>) {
    enter_lanes<Covering, PairedUnit<Fused>, 1>(table);
    enter_lanes<Covering, PairedUnit<Fused>, 2>(table);
    enter_lanes<Covering, PairedUnit<typename Fused::Long>, 2>(table);
    enter_lanes<Covering, typename Fused::Long, 1>(table);
    enter_lanes<Covering, typename Fused::Long, 2>(table);
  }
  if constexpr (!std::is_void_v<Avx2>) enter_lanes<Covering, Avx2, 2>(table);
  return table;
}();

}  // namespace sidh::detail
