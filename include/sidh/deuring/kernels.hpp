// Between the cyclic subgroups of E0 that lie over Fp2, and the ideals of O0 that kill them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../core/random_stream.hpp"
#include "../curve/groups.hpp"
#include "../pairing/decomposition.hpp"
#include "../pairing/smooth_basis.hpp"
#include "endomorphisms.hpp"

namespace sidh::detail {

/// The errors are not_on_curve, and wrong_order unless the point has exactly that order.
template <QuadraticField F>
Result<Lattice> ideal_of_kernel_vartime(const QuaternionAlgebra& algebra, const FullCurve<F>& e0,
                                        const FullPoint<F>& kernel, const Factored& order) {
  if (!is_element(e0, kernel).reveal()) return Error::not_on_curve;
  if (order.bits() > static_cast<double>(algebra.prime().bit_length() + 1)) return Error::wrong_order;
  const auto own = order_vartime(KummerLine<F>{e0.kummer()}, kernel.kummer(), order);
  if (!own || *own != order) return Error::wrong_order;
  if (order.powers().empty()) return standard_order(algebra);

  const auto [p, q] = *full_basis_vartime(e0, order);
  const FullPoint<F> by_omega = apply_omega_vartime(e0, kernel);
  const std::vector<Natural> found = *coordinates_vartime<F>(
      {e0, p, q}, std::array{kernel, apply_i(kernel), by_omega, apply_i(by_omega)}, order);
  std::array<Row<2>, 4> images;
  for (std::size_t k = 0; k < 8; ++k) images[k / 2][k % 2] = found[k];
  return annihilator(algebra, images, order.value());
}

/// For a left ideal of O0 whose norm n divides p + 1. Its kernel is the image of E0[n] under the conjugates
/// of its elements. That is wrong_order unless it is cyclic, and then one random element and point often give
/// a generator.
template <QuadraticField F>
Result<FullPoint<F>> kernel_of_ideal_vartime(const FullCurve<F>& e0, const Lattice& ideal,
                                             const Factored& norm) {
  const Integer n = norm.value();
  const Lattice order = standard_order(ideal.algebra());
  for (const Factored::Power& power : norm.powers()) {
    if ((order * ideal.algebra()(power.prime)).contains(ideal)) return Error::wrong_order;
  }
  const Scalar cofactor = scalar_vartime((ideal.algebra().prime() + 1) / n);
  RandomStream random;
  for (std::uint32_t index = 0;; ++index) {
    const auto point = e0.lift(scattered_element<F>(index));
    if (!point) continue;
    Quaternion alpha = ideal.algebra()(0);
    for (const Quaternion& x : ideal.basis()) alpha = alpha + x * random.below(n);
    const FullPoint<F> image =
        apply_vartime(e0, *gaussian_coordinates(alpha.conjugate()), e0.multiply(*point, cofactor));
    if (*order_vartime(KummerLine<F>{e0.kummer()}, image.kummer(), norm) == norm) return image;
  }
}

}  // namespace sidh::detail
