// Theta points in vector lanes, and the choice of a layout for a walk.
//
// The two formulas of theta.hpp treat all four coordinates alike, and a walk treats both generators alike. So
// AVX2 holds a point in its four lanes, and AVX-512 holds a pair in eight. What a step does only once, such
// as finding its scale, stays on the scalar backend.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "../field/lane_field.hpp"
#include "walk.hpp"

namespace sidh::detail {

/// The same unit, with room in an operand for a Hadamard transform.
template <class Unit>
struct ThetaUnit : Unit {
  static constexpr unsigned operand_limit = 4;
};

template <class Prime, class Unit>
auto hadamard(const LaneField<Prime, Unit>& p) {
  using Ring = LaneRing<Prime, Unit, 2>;
  Unreduced<LaneField<Prime, Unit>, Ring, 4> result{Uninitialized{}};
  Ring::Vectors::hadamard(result.raw.at(), p.raw(RawKey{}).at(), Ring::count());
  return result;
}

template <class Lanes, class Ring, unsigned Bound>
Lanes squared(const Unreduced<Lanes, Ring, Bound>& p) {
  return p.square();
}

template <class Lanes, class Prime, class Unit>
LaneField<Prime, Unit> scaled(const Lanes& p, const LaneField<Prime, Unit>& scale) {
  return p * scale;
}

/// Has the members of PlainLayout.
template <class Prime, class Unit>
class VectorLayout {
  using F = Fp2<Prime>;

 public:
  using Block = LaneField<Prime, ThetaUnit<Unit>>;
  static constexpr std::string_view unit = Unit::name;
  static constexpr std::size_t count = Unit::lanes / 4;

  static Block pack(const Theta<F>& first, const Theta<F>& second) {
    Block block = repeated(first);
    if constexpr (count == 2) set(block, 1, second);
    return block;
  }

  static Block repeated(const Theta<F>& constant) {
    Block block{Uninitialized{}};
    set(block, 0, constant);
    return block;
  }

  static Theta<F> unpack(const Block& block, std::size_t index) {
    const auto at = [&](std::size_t i) { return block.scaled_lane(4 * index + i); };
    return {at(0), at(1), at(2), at(3)};
  }

 private:
  /// Every point from `index` on.
  static void set(Block& block, std::size_t index, const Theta<F>& p) {
    for (std::size_t i = 0; i < 4; ++i) block.set_scaled(4 * index + i, 4, p[i]);
  }
};

// Short digits waste too much on a smaller prime.
inline constexpr std::size_t least_limbs_for_ifma = 4;
inline constexpr std::size_t least_limbs_for_avx2 = 6;

inline namespace SIDH_DETAIL_BUILD {

/// Only the library's own Fp2 has lanes.
template <class F>
Walker<F> best_walker(std::type_identity<F> /*field*/) {
  return Walker<F>::template on<PlainLayout<F>>();
}

/// The fastest on this processor. A prime that is tied to one scalar backend stays on it.
template <class Prime>
  requires(!std::is_same_v<Prime, AnyPrime>)
Walker<Fp2<Prime>> best_walker(std::type_identity<Fp2<Prime>> /*field*/) {
  using Any = Walker<Fp2<Prime>>;
#if SIDH_DETAIL_VECTORS
  constexpr std::size_t limbs = Modulus<Prime>::limbs;
  constexpr bool may_use_lanes = limbs <= most_limbs_in_lanes && !requires { typename Prime::Backend; };
  if constexpr (may_use_lanes && limbs >= least_limbs_for_ifma && IfmaBackend::is_built) {
    if (IfmaBackend::is_available()) return Any::template on<VectorLayout<Prime, Avx512Unit<true>>>();
  }
  if constexpr (may_use_lanes && limbs >= least_limbs_for_avx2) {
    if (Avx2Unit::is_available()) return Any::template on<VectorLayout<Prime, Avx2Unit>>();
  }
#endif
  return Any::template on<PlainLayout<Fp2<Prime>>>();
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh::detail
