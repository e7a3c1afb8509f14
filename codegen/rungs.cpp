#include "rungs.hpp"

#include <cmath>
#include <cstdint>
#include <sidh/isogeny/chain.hpp>

namespace sidh::codegen {
namespace {

/// In hundredths of the unit of step_costs. Integers settle ties alike on every machine.
using Cost = std::size_t;

Cost hundredths(double cost) { return static_cast<Cost>(std::llround(100 * cost)); }

constexpr Cost final_addition = 2500;
constexpr Cost ladder_bit_in_fp = 210;
constexpr Cost ladder_bit_in_fp2 = 480;

/// A rung that saves less is not worth its place in the header.
constexpr Cost least_saving = 1500;

}  // namespace

std::size_t Ladder::bits(unsigned degree, std::size_t height) const {
  return degree == 2 ? height - (on_twice_q ? 3 : 2) : bit_length(power(degree, height) - 1);
}

std::vector<std::size_t> rung_heights(const Torsion& torsion, const Strategy& strategy,
                                      const Ladder& ladder) {
  const unsigned ell = torsion.degree;
  const std::size_t steps = strategy.leaves();
  const Cost multiplication = hundredths(detail::step_costs(ell).multiplication);
  const Cost evaluation = hundredths(detail::step_costs(ell).evaluation);
  // The first descent runs on the starting curve, whose coefficient is affine and often small.
  const Cost affine_saving = multiplication * (ell == 2 ? 32 : 10) / 100;
  const Cost ladder_bit = ladder.table_degree == 1 ? ladder_bit_in_fp : ladder_bit_in_fp2;
  const std::size_t lowest_rung = ell == 2 ? 2 : 1;  // in steps

  // For a point with n steps to go: the cost of those steps by the strategy alone, their least
  // cost from the starting curve, the next rung that achieves it, and the cost of being a rung.
  std::vector<Cost> plain(steps + 1);
  std::vector<Cost> best(steps + 1);
  std::vector<std::size_t> next(steps + 1);
  std::vector<Cost> as_rung(steps + 1);
  for (std::size_t n = 1; n <= steps; ++n) {
    const std::size_t split = strategy.splits()[n];
    if (n > 1) plain[n] = plain[n - split] + plain[split] + split * multiplication + (n - split) * evaluation;
    best[n] = plain[n] - (n - 1) * affine_saving;
    if (n < lowest_rung) continue;
    as_rung[n] =
        final_addition + least_saving + ladder_bit * ladder.bits(ell, n * detail::step_exponent(ell));
    for (std::size_t m = lowest_rung; m < n; ++m) {
      const Cost cost = as_rung[m] + best[m] + m * evaluation + plain[n - m];
      if (cost < best[n]) {
        best[n] = cost;
        next[n] = m;
      }
    }
  }

  std::vector<std::size_t> heights{torsion.exponent};
  for (std::size_t n = next[steps]; n != 0; n = next[n]) heights.push_back(n * detail::step_exponent(ell));
  return heights;
}

}  // namespace sidh::codegen
