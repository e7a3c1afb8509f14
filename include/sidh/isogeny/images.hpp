// Chains that map a basis, or points with both coordinates.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include "../curve/full_point.hpp"
#include "chain.hpp"
#include "ordinates.hpp"
#include "smooth_chain.hpp"

namespace sidh {
namespace detail {

// In both, chain(curve, kernel, points) is an isogeny_chain of some degree, over any field.

template <InvertibleField F, class Chain>
Result<Curve<F>> map_basis(Chain chain, const Curve<F>& curve, const Point<F>& kernel, Basis<F>& basis) {
  const ConstantTimeScope scope;
  if (!lies_on(curve.coefficient(), basis).reveal()) return Error::not_on_curve;
  std::array<Point<F>, 3> points{{{basis.p}, {basis.q}, {basis.difference}}};
  auto codomain = chain(curve, kernel, std::span<Point<F>>{points});
  if (!codomain) return codomain;
  const auto image = checked_basis(points);
  if (!image) return image.error();
  basis = *image;
  return codomain;
}

template <Field F>
using FullPoints = std::type_identity_t<std::span<FullPoint<F>>>;

/// See ordinates.hpp. If the leading coefficient is a square, as it is for an odd degree, B stays. Over Fp,
/// an even degree first takes the change of model that the abscissas alone would take.
template <FiniteField F, class Chain>
Result<FullCurve<F>> map_full_points(Chain chain, [[maybe_unused]] bool is_even, const FullCurve<F>& curve,
                                     const Point<F>& kernel, std::span<FullPoint<F>> points) {
  using J = Jet<F>;
  const ConstantTimeScope scope;
  SecretVector<Point<J>> jets;
  jets.reserve(points.size() + 1);
  for (const FullPoint<F>& point : points) {
    if (!is_element(curve, point).reveal()) return Error::not_on_curve;
    jets.push_back(jet_of(point));
  }
  jets.push_back(jet_at_infinity<F>());

  const Curve<F> line = curve.kummer();
  const auto image = chain(Curve<J>{Unchecked{}, J{line.a_plus_2c()}, J{line.a_minus_2c()}},
                           Point<J>{J{kernel.x}, J{kernel.z}}, std::span{jets});
  if (!image) return image.error();

  Curve<F> codomain{Unchecked{}, image->a_plus_2c().value, image->a_minus_2c().value};
  if constexpr (PrimeField<F>) {
    if (is_even) {
      const auto [above, below] = leading_coefficient(jets.back());
      const Untwist<F> model{codomain, above * below};
      std::ranges::transform(jets, jets.begin(), Isomorphism<J>{J{model.map.shift}, J{model.map.scale}});
      codomain = model.curve;
    }
  }

  const F factor = leading_coefficient(jets.back()).value();
  const Choice keeps_twist = factor.is_square();
  const F root = *F::select(keeps_twist, factor, F::one()).sqrt();
  for (std::size_t k = 0; k < points.size(); ++k) points[k] = point_of_jet(jets[k], root);
  return FullCurve<F>::twisted(codomain, F::select(keeps_twist, curve.b(), curve.b() * factor));
}

template <unsigned Ell>
auto chain_of(std::size_t e) {
  return [e](const auto& curve, const auto& kernel, auto points) {
    return isogeny_chain<Ell>(curve, kernel, e, points);
  };
}

inline auto chain_of(const Factored& degree SIDH_DETAIL_VIEWED) {
  return [&degree](const auto& curve, const auto& kernel, auto points) {
    return isogeny_chain(curve, kernel, degree, points);
  };
}

}  // namespace detail

/// The chain, with a basis mapped in place. The further errors are not_on_curve if the three values are not
/// x(P), x(Q) and x(P - Q) on this curve or its twist, and point_at_infinity if one lies in the kernel.
template <FieldWithRoots F>
Result<Curve<F>> isogeny_chain(const Curve<F>& curve, const Point<F>& kernel, const Factored& degree,
                               Basis<F>& basis) {
  return detail::map_basis(detail::chain_of(degree), curve, kernel, basis);
}

template <unsigned Ell, InvertibleField F>
Result<Curve<F>> isogeny_chain(const Curve<F>& curve, const Point<F>& kernel, std::size_t e,
                               Basis<F>& basis) {
  return detail::map_basis(detail::chain_of<Ell>(e), curve, kernel, basis);
}

/// The chain as a homomorphism of groups, with full points mapped in place. One that is not on the curve is
/// not_on_curve. The codomain has the B of the domain if that is the right twist. Each point costs two to
/// three times what its abscissa would, and the codomain costs one such point and a square root.
template <FiniteField F>
Result<FullCurve<F>> isogeny_chain(const FullCurve<F>& curve, const Point<F>& kernel, const Factored& degree,
                                   detail::FullPoints<F> points = {}) {
  return detail::map_full_points(detail::chain_of(degree), detail::is_even(degree), curve, kernel, points);
}

template <unsigned Ell, FiniteField F>
Result<FullCurve<F>> isogeny_chain(const FullCurve<F>& curve, const Point<F>& kernel, std::size_t e,
                                   detail::FullPoints<F> points = {}) {
  return detail::map_full_points(detail::chain_of<Ell>(e), Ell == 2, curve, kernel, points);
}

/// The same two with a FullPoint for the kernel, which must lie on the curve too.
template <FiniteField F, std::same_as<FullPoint<F>> Kernel>
Result<FullCurve<F>> isogeny_chain(const FullCurve<F>& curve, const Kernel& kernel, const Factored& degree,
                                   detail::FullPoints<F> points = {}) {
  if (!detail::is_element(curve, kernel).reveal()) return Error::not_on_curve;
  return isogeny_chain(curve, kernel.kummer(), degree, points);
}

template <unsigned Ell, FiniteField F, std::same_as<FullPoint<F>> Kernel>
Result<FullCurve<F>> isogeny_chain(const FullCurve<F>& curve, const Kernel& kernel, std::size_t e,
                                   detail::FullPoints<F> points = {}) {
  if (!detail::is_element(curve, kernel).reveal()) return Error::not_on_curve;
  return isogeny_chain<Ell>(curve, kernel.kummer(), e, points);
}

}  // namespace sidh
