// A way to make the rare paths of the Deuring correspondence common.
#pragma once

#include <sidh/surface/leg.hpp>

namespace sidh::test {

/// Bit k says that the leg k calls from now is not sound, as if it had met a product.
inline unsigned failing_legs = 0;

template <class F>
Result<detail::Leg<F>> failing_leg(const detail::ChainInput<F>& in) {
  auto leg = detail::fastest_leg(in);
  if (leg && failing_legs % 2 == 1) leg->is_sound = Choice::from_bit(0);
  failing_legs /= 2;
  return leg;
}

}  // namespace sidh::test
