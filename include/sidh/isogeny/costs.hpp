// What the steps of a chain cost, for choosing its strategy.
#pragma once

#include <bit>

namespace sidh::detail {

/// What it costs to multiply a point by the degree of one step, and to map a point through one.
struct StepCosts {
  double multiplication;
  double evaluation;

  friend bool operator==(const StepCosts&, const StepCosts&) = default;
};

/// In multiplications of Fp2, with a squaring at 0.78 and the additions folded in. A step on 2 has the
/// degree 4, and one above 3 takes Velu's formulas.
constexpr StepCosts step_costs(unsigned ell) {
  if (ell == 2) return {11.4, 7.8};
  if (ell == 3) return {11.3, 5.7};
  return {11.4 * static_cast<double>(std::bit_width(ell)), 2.1 * (ell - 1) + 1.6};
}

}  // namespace sidh::detail
