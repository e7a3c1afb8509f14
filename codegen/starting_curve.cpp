#include "starting_curve.hpp"

#include <sidh/curve/supersingular.hpp>
#include <sidh/curve/supersingular_curve.hpp>
#include <sidh/isogeny/neighbours.hpp>
#include <sidh/isogeny/two.hpp>
#include <span>

#include "digest.hpp"

namespace sidh::codegen {

BigCurve default_curve() {
  if (FieldScope::prime() % 4 == 3) return *BigCurve::from_coefficient(RuntimeFp2{6});
  // Of A and -A, this is the one that recorded commands generate.
  const BigCurve curve = supersingular_curve<RuntimeFp2>().kummer();
  return curve.j_invariant() == RuntimeFp2{} ? curve : *BigCurve::from_coefficient(-curve.coefficient());
}

BigCurve random_walk(BigCurve curve, std::size_t steps, std::uint64_t seed, const Progress& progress) {
  Engine engine{seed};
  for (std::size_t step = 0; step < steps; ++step) {
    progress("walking: step " + std::to_string(step + 1) + " of " + std::to_string(steps));
    // The dual of each step has the kernel (0, 0), so the other two points of order 2 lead on.
    const Point<RuntimeFp2> kernel = detail::kernels_vartime(curve, 2).value()[1 + engine() % 2];
    curve = detail::TwoIsogeny<RuntimeFp2>{kernel}.codomain();
  }
  return curve;
}

bool is_supersingular(const BigCurve& curve) {
  // The points depend on the curve, because any fixed point has order 2 on some ordinary curve.
  Engine engine{digest_of(text_of(curve.coefficient()))};
  return sidh::is_supersingular(curve, [&](std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(engine());
  });
}

}  // namespace sidh::codegen
