// Kani's lemma (surface/kani.hpp) as the Deuring correspondence uses it: from points above the kernel, and
// for the images of those points alone.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "../surface/leg.hpp"

namespace sidh::detail {

/// A curve, and the image of a basis on it.
template <Field F>
struct BasisImage {
  Curve<F> curve;
  Basis<F> basis;
};

/// A leg from above, from the product of two curves. Its kernel pairs their bases.
template <Field F>
Result<Leg<F>> leg_between(const LiftedBasis<F>& left, const LiftedBasis<F>& right, std::size_t e,
                           ProductPoints<F> points, LegFunction<F> run_leg) {
  auto leg = run_leg({{left.curve, right.curve}, {{{left.p, right.p}, {left.q, right.q}}}, e, 2, points});
  if (leg && !leg->is_sound.reveal()) return Error::not_isotropic;
  return leg;
}

/// Generators that come from one curve of Kani's diamond arrive on one factor, as points of order 4. SQIsign
/// asks only that the double of each lies on one factor, and takes the factor of the second.
template <Field F>
std::optional<std::size_t> factor_of_generators(const Leg<F>& leg, const Splitting<F>& splitting) {
  if (!splitting.splits().reveal()) return std::nullopt;
  const auto lies_on = [&](std::size_t generator, std::size_t factor) {
    const std::size_t other = 1 - factor;
    return splitting.curves()[other]
        .doubled(splitting(leg.carried.generators[generator])[other])
        .is_identity()
        .reveal();
  };
  if (!lies_on(0, 0) && !lies_on(0, 1)) return std::nullopt;
  if (lies_on(1, 0)) return 0;
  return lies_on(1, 1) ? std::optional<std::size_t>{1} : std::nullopt;
}

/// `basis` has the order 2^(e + 2), and `quotient` is its image under an isogeny of degree d(2^e - d),
/// divided by d. The results are its images under that isogeny's first parts of the degrees d and 2^e - d.
/// There are none if the chain meets a product, which for a random isogeny it does about e times in p.
template <InvertibleField F>
std::optional<std::array<BasisImage<F>, 2>> complete_diamond_vartime(const LiftedBasis<F>& basis,
                                                                     const LiftedBasis<F>& quotient,
                                                                     std::size_t e, LegFunction<F> run_leg) {
  const FullPoint<F> zero = FullPoint<F>::identity();
  const std::array<ProductPoint<F>, 3> points{
      {{basis.p, zero}, {basis.q, zero}, {basis.curve.subtract(basis.p, basis.q), zero}}};
  const auto leg = leg_between<F>(basis, quotient, e, points, run_leg);
  if (!leg) return std::nullopt;
  const Splitting<F> splitting = leg->splitting();
  const auto factor = factor_of_generators(*leg, splitting);
  if (!factor) return std::nullopt;
  const auto on = [&](std::size_t k) {
    const auto image = [&](std::size_t index) { return splitting(leg->carried.points[index])[k]; };
    return BasisImage<F>{splitting.curves()[k], to_basis(std::array{image(0), image(1), image(2)})};
  };
  return std::array{on(*factor), on(1 - *factor)};
}

}  // namespace sidh::detail
