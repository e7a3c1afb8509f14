// Isogenies of any smooth degree, chosen at run time.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "../core/factored.hpp"
#include "../field/concepts.hpp"
#include "chain.hpp"
#include "mixed_strategy.hpp"
#include "sqrt_velu.hpp"

namespace sidh {
namespace detail {

/// The ChainModel of a Montgomery curve and a degree above 1. The primes come in rising order, because a
/// large one makes each waiting point dear, and the fewest wait at the end.
template <FieldWithRoots F>
class SmoothChain {
 public:
  SmoothChain(const Curve<F>& curve, const Factored& degree, std::span<const Point<F>> points)
      : curve_{curve}, points_(points.begin(), points.end()) {
    for (const auto& [prime, exponent] : degree.powers()) {
      if (prime == 2) twos_ = exponent;
      primes_.insert(primes_.end(), step_count(prime, exponent), prime);
    }
  }

  [[nodiscard]] Strategy strategy() const {
    std::vector<StepCosts> costs;
    costs.reserve(primes_.size());
    for (const unsigned ell : primes_) {
      costs.push_back(step_costs(ell));
      if (ell >= sqrt_velu_threshold) costs.back().evaluation = 0.5 * ell + 8 * std::sqrt(ell);
    }
    return mixed_strategy(costs);
  }

  [[nodiscard]] Point<F> multiply(Point<F> p, std::size_t first, std::size_t last) const {
    for (std::size_t index = first; index < last; ++index)
      p = repeated_multiple(curve_, p, primes_[index], exponent_of(index));
    return p;
  }

  void step(const Point<F>& kernel, std::size_t index, std::span<Point<F>> waiting) {
    const unsigned ell = primes_[index];
    // If the first kernel has its exact order, then the degree kills the chain's kernel. That one then has a
    // smaller order only if a later kernel is the identity.
    is_exact_ =
        is_exact_ &
        (index > 0 ? !kernel.z.is_zero()
                   : has_order(curve_, repeated_multiple(curve_, kernel, ell, exponent_of(0) - 1), ell));

    const auto take = [&](const auto& isogeny) {
      for (const std::span<Point<F>> points : {waiting, std::span{points_}}) {
        for (Point<F>& point : points) point = isogeny(point);
      }
      curve_ = isogeny.codomain();
    };
    if (ell >= sqrt_velu_threshold) {
      take(SqrtVeluIsogeny<F>{curve_, kernel, VeluPlan::for_degree(ell)});
    } else if (ell > 3) {
      take(OddIsogeny<any_degree, F>{curve_, kernel, ell});
    } else if (ell == 3) {
      take(ThreeIsogeny<F>{kernel});
    } else if (twos_ > 1) {
      take_even_step(curve_, kernel, index, twos_, twist_, take);
    } else if (!kernel.x.is_zero().reveal()) {
      const TwoIsogeny<F> isogeny{kernel};
      twist_.follow(isogeny);
      take(isogeny);
    } else if (const auto at_origin = OriginTwoIsogeny<F>::on_vartime(curve_)) {
      twist_.follow(*at_origin);
      take(*at_origin);
    } else {
      // The chain goes on with the odd part of the kernel, only to tell not_square from wrong_order.
      has_codomain_ = false;
      for (Point<F>& point : waiting) point = curve_.doubled(point);
    }
  }

  /// After the last step: the verdict, which is all that becomes public.
  Result<Curve<F>> deliver(std::span<Point<F>> images) const {
    if (!is_exact_.reveal()) return Error::wrong_order;
    if (!has_codomain_) return Error::not_square;
    if constexpr (PrimeField<F>) {
      if (twos_ > 0) return Untwist<F>{curve_, twist_.b}.deliver(points_, images);
    }
    std::ranges::copy(points_, images.begin());
    return curve_;
  }

 private:
  /// The power of its prime that a step removes.
  [[nodiscard]] std::size_t exponent_of(std::size_t index) const { return index < twos_ / 2 ? 2 : 1; }

  Curve<F> curve_;
  SecretVector<Point<F>> points_;
  std::vector<unsigned> primes_;  // of each step
  std::size_t twos_ = 0;
  Twist<F> twist_;
  Choice is_exact_ = Choice::from_bit(1);
  bool has_codomain_ = true;
};

}  // namespace detail

/// The quotient of `curve` by `kernel`, a point of the curve or of its twist. It must have exactly the order
/// `degree`, or the result is wrong_order. `points` are mapped in place, and are left as they were on an
/// error. A prime power gives the same curve and points as isogeny_chain<Ell>. Over Fp, an even degree is
/// not_square if the quotient has no Montgomery model with B = 1.
///
/// The time depends on the degree and not on the kernel, unless 2 divides the degree exactly once. Then it
/// shows whether that step's kernel is (0, 0).
template <FieldWithRoots F>
Result<Curve<F>> isogeny_chain(const Curve<F>& curve, const Point<F>& kernel, const Factored& degree,
                               detail::Points<F> points = {}) {
  if (degree.powers().empty()) return detail::trivial_chain(curve, kernel);
  if (detail::exceeds_every_order<F>(degree.bits())) return Error::wrong_order;
  detail::SmoothChain<F> chain{curve, degree, points};
  traverse(chain, kernel, chain.strategy());
  return chain.deliver(points);
}

}  // namespace sidh
