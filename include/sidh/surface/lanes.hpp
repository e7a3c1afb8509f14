// Theta points in vector lanes, and the choice of a layout for a walk.
//
// The two formulas of theta.hpp treat all four coordinates alike, and a walk treats both generators alike. So
// AVX2 holds a point in its four lanes, and AVX-512 holds a pair in eight. What a step does only once, such
// as finding its scale, stays on the scalar backend.
#pragma once

#include <algorithm>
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
  Ring::Kernels::template hadamard<Ring::count>(result.raw.at(), p.raw(RawKey{}).at());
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

/// Has the members of PlainLayout. F is Fp2<Prime>, or the run-time field while its prime has that shape.
template <class Prime, class Unit, class F = Fp2<Prime>>
class VectorLayout {
  static constexpr std::size_t limbs = Modulus<Prime>::limbs;
  using Ring = LaneRing<Prime, ThetaUnit<Unit>, 2>;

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
    const auto at = [&](std::size_t i) {
      const auto& raw = block.raw(RawKey{});
      F coordinate{Uninitialized{}};
      for (std::size_t part = 0; part < 2; ++part) {
        std::ranges::copy(Ring::get_scaled(raw, part, 4 * index + i),
                          coordinate.raw(RawKey{}).data() + part * limbs);
      }
      return coordinate;
    };
    return {at(0), at(1), at(2), at(3)};
  }

 private:
  /// Every point from `index` on.
  static void set(Block& block, std::size_t index, const Theta<F>& p) {
    for (std::size_t i = 0; i < 4; ++i) {
      for (std::size_t part = 0; part < 2; ++part) {
        Limbs<limbs> value;  // NOLINT(*-member-init)
        std::copy_n(p[i].raw(RawKey{}).data() + part * limbs, limbs, value.begin());
        Ring::set_scaled(block.raw(RawKey{}), part, 4 * index + i, Unit::lanes, 4, value);
      }
    }
  }
};

// Short digits waste too much on a smaller prime.
inline constexpr std::size_t least_limbs_for_ifma = 4;
inline constexpr std::size_t least_limbs_for_avx2 = 6;

inline namespace SIDH_DETAIL_BUILD {

/// The fastest on this processor, for the F of VectorLayout.
template <class Prime, class F>
Walker<F> best_walker_on() {
#if SIDH_DETAIL_VECTORS
  constexpr std::size_t limbs = Modulus<Prime>::limbs;
  if constexpr (limbs >= least_limbs_for_ifma && limbs <= most_limbs_in_lanes && IfmaBackend::is_built) {
    if (IfmaBackend::is_available()) return Walker<F>::template on<VectorLayout<Prime, Avx512Unit<true>, F>>();
  }
  if constexpr (limbs >= least_limbs_for_avx2 && limbs <= most_limbs_in_lanes) {
    if (Avx2Unit::is_available()) return Walker<F>::template on<VectorLayout<Prime, Avx2Unit, F>>();
  }
#endif
  return Walker<F>::template on<PlainLayout<F>>();
}

/// Only the library's own Fp2 has lanes.
template <class F>
Walker<F> best_walker(std::type_identity<F> /*field*/) {
  return Walker<F>::template on<PlainLayout<F>>();
}

/// A prime that is tied to one scalar backend stays on it.
template <class Prime>
  requires requires { Prime::modulus; } && (!requires { typename Prime::Backend; })
Walker<Fp2<Prime>> best_walker(std::type_identity<Fp2<Prime>> /*field*/) {
  return best_walker_on<Prime, Fp2<Prime>>();
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh::detail
