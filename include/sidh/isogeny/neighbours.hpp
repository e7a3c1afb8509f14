// One curve's edges in the graph of supersingular isogenies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "../curve/torsion.hpp"
#include "smooth_chain.hpp"

namespace sidh {
namespace detail {

/// A curve's neighbours take about ell^2 operations.
inline constexpr unsigned neighbour_degree_limit = 1024;

/// The one or three points of order 2. The first is (0, 0).
template <FieldWithRoots F>
std::vector<Point<F>> two_torsion_vartime(const Curve<F>& curve) {
  const F a = curve.coefficient();
  const F two = times<2>(F::one());
  const auto root = F{(a + two) * (a - two)}.sqrt();
  if (!root) return {Point<F>{F{}}};
  return {{F{}}, {*root - a, two}, {-*root - a, two}};
}

/// Over Fp, for an odd prime ell that divides p + 1. There a supersingular curve has two groups of that
/// order, one on each twist: Frobenius has the eigenvalues 1 and -1.
template <PrimeField F>
Result<std::vector<Point<F>>> kernels_vartime(const Curve<F>& curve, unsigned ell) {
  const auto n = TorsionOrder::of(F::characteristic(), ell, 1);
  if (!n || !n->in_p_plus_one) return Error::out_of_range;
  const F a = curve.coefficient();
  std::vector<Point<F>> kernels;
  for (std::uint32_t index = 0; index < 1024; ++index) {
    const F x = scattered_element<F>(index);
    if (cubic(a, x).is_square().reveal() != kernels.empty()) continue;
    const Point<F> p = multiple(curve, Point<F>{x}, n->cofactor);
    if (has_order(curve, p, ell).reveal()) kernels.push_back(p);
    if (kernels.size() == 2) return kernels;
  }
  return Error::not_supersingular;
}

/// Over Fp2, a generator of each of the ell + 1 groups of that prime order.
template <QuadraticField F>
Result<std::vector<Point<F>>> kernels_vartime(const Curve<F>& curve, unsigned ell) {
  if (ell == 2) {
    auto kernels = two_torsion_vartime(curve);
    if (kernels.size() < 3) return Error::not_supersingular;
    return kernels;
  }
  const auto basis = search_basis_vartime(curve, ell, 1);
  if (!basis) return basis.error();
  std::vector<Point<F>> kernels{{basis->q}, {basis->p}, {basis->difference}};  // Q, and each P - [k]Q
  while (kernels.size() <= ell)
    kernels.push_back(differential_add(kernels.back(), kernels[0], kernels[kernels.size() - 2]));
  return kernels;
}

}  // namespace detail

/// The codomains of the ell + 1 isogenies of degree ell from a supersingular curve, some of which may have
/// one j-invariant. The errors are out_of_range unless ell is a prime below 1024 that divides p + 1 or p - 1,
/// and not_supersingular if the curve lacks that torsion.
template <QuadraticField F>
Result<std::vector<Curve<F>>> neighbours_vartime(const Curve<F>& curve, unsigned ell) {
  if (ell >= detail::neighbour_degree_limit || !detail::is_prime(ell)) return Error::out_of_range;
  const auto kernels = detail::kernels_vartime(curve, ell);
  if (!kernels) return kernels.error();
  const Factored degree{{ell, 1}};
  std::vector<Curve<F>> codomains;
  for (const Point<F>& kernel : *kernels) {
    const auto codomain = isogeny_chain(curve, kernel, degree);
    if (!codomain) return Error::not_supersingular;
    codomains.push_back(*codomain);
  }
  return codomains;
}

}  // namespace sidh
