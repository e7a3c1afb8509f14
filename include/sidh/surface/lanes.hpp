// Theta points in vector lanes, and the choice of a layout for a walk.
//
// The two formulas of theta.hpp treat all four coordinates alike, and a walk treats both generators alike. So
// AVX2 holds a point in its four lanes, and AVX-512 holds a pair in eight. What a step does only once, such
// as finding its scale, takes IFMA's pairs, or else the scalar backend.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

#include "../backend/lanes/conversion.hpp"
#include "../field/concepts.hpp"
#include "../field/lane_choice.hpp"
#include "walk.hpp"

namespace sidh::detail {

template <class Unit>
struct RoomierUnit : Unit {
  static constexpr unsigned operand_limit = 4;
};

/// The same unit, with room in an operand for a Hadamard transform.
template <class Unit>
using ThetaUnit = std::conditional_t<Unit::operand_limit >= 4, Unit, RoomierUnit<Unit>>;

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

/// The fields for one element and for the four points of a descent. AVX2 has no pairs in Fp2.
template <class Prime, class Unit>
struct ThetaFields {
  using Element = Fp2<Prime>;
  using Descent = LaneField<Prime, ThetaUnit<Unit>>;
};

template <class Prime, class Unit>
  requires(Unit::fused && LaneArithmetic<Prime, Unit, 2>::has_products)
struct ThetaFields<Prime, Unit> {
  using Element = PairedField<Prime, typename Unit::Short, 2>;
  using Descent = PairedField<Prime, Unit, 2>;
};

/// Has the members of PlainLayout.
template <class Prime, class Unit>
class VectorLayout {
  using F = Fp2<Prime>;

 public:
  using Block = LaneField<Prime, ThetaUnit<Unit>>;
  using Element = typename ThetaFields<Prime, Unit>::Element;
  static constexpr std::string_view unit = Unit::name;
  static constexpr std::size_t count = Unit::lanes / 4;

  static Block pack(const Theta<Element>& first, const Theta<Element>& second) {
    const auto at = [&](std::size_t lane) -> const Element& { return (lane < 4 ? first : second)[lane % 4]; };
    Block block{Uninitialized{}};
    if constexpr (InLanes<Element>) {
      for (std::size_t lane = 0; lane < Unit::lanes; ++lane) block.copy_lane(lane, at(lane), 0);
    } else {
      using Scalars = LimbRing<Prime, 2>;
      using Conversion = LaneConversion<Prime, ThetaUnit<Unit>>;
      std::array<typename Scalars::Raw, Unit::lanes> residues;
      for (std::size_t lane = 0; lane < Unit::lanes; ++lane)
        rebuild(residues[lane], [&] { return Scalars::canonical(at(lane).raw(RawKey{})); });
      Conversion::to_digits(block.raw(RawKey{}).at(), residues);
      Conversion::to_digits(block.raw(RawKey{}).at(Block::Ring::count() / 2), residues, Scalars::limbs);
    }
    return block;
  }

  static Block repeated(const Theta<Element>& constant) { return pack(constant, constant); }

  static Theta<Element> unpack(const Block& block, std::size_t index) {
    return {get(block, 4 * index), get(block, 4 * index + 1), get(block, 4 * index + 2),
            get(block, 4 * index + 3)};
  }

  /// These coordinates have different weights, so they cannot be scaled.
  static void double_each(std::array<JacobianPoint<F>, 4>& points, std::size_t doublings) {
    using G = typename ThetaFields<Prime, Unit>::Descent;
    constexpr std::size_t together = std::min<std::size_t>(G::lanes, 4);
    if (doublings < least_steps_in_lanes) return PlainLayout<F>::double_each(points, doublings);
    for (std::size_t first = 0; first < 4; first += together) {
      JacobianPoint<G> all;
      for (std::size_t k = 0; k < together; ++k) {
        const auto& [x, y, z, t] = points[first + k];
        all.x.set(k, k + 1, x);
        all.y.set(k, k + 1, y);
        all.z.set(k, k + 1, z);
        all.t.set(k, k + 1, t);
      }
      for (std::size_t done = 0; done < doublings; ++done) all = doubled(all);
      for (std::size_t k = 0; k < together; ++k)
        points[first + k] = {all.x.lane(k), all.y.lane(k), all.z.lane(k), all.t.lane(k)};
    }
  }

 private:
  static Element get(const Block& block, std::size_t lane) {
    if constexpr (InLanes<Element>) {
      Element x;
      x.copy_lane(0, block, lane);
      return x;
    } else {
      return block.scaled_lane(lane);
    }
  }
};

inline namespace SIDH_DETAIL_BUILD {

/// The fastest on this processor.
template <class F>
Walker<F> best_walker(std::type_identity<F> /*field*/) {
  const auto on = []<class G>(std::type_identity<G>) {
    if constexpr (InLanes<G>) {
      return Walker<F>::template on<VectorLayout<typename G::Prime, typename G::Unit>>();
    } else {
      return Walker<F>::template on<PlainLayout<F>>();
    }
  };
  if constexpr (!QuadraticField<F>) {
    return on(std::type_identity<F>{});
  } else if constexpr (std::is_same_v<F, Fp2<AnyPrime>>) {
    // Its table has no kernels for a RoomierUnit. shaped.hpp gives it AVX2.
    return on_first_available<typename LanesFor<F>::Fused, F>(on);
  } else {
    return on_widest_field<F>(on);
  }
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh::detail
