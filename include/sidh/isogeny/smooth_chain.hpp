// Isogenies of any smooth degree, chosen at run time.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "../core/factored.hpp"
#include "../field/concepts.hpp"
#include "chain.hpp"
#include "lane_by_lane.hpp"
#include "mixed_strategy.hpp"
#include "sqrt_velu.hpp"

namespace sidh {
namespace detail {

/// From this degree on, a walk in G takes square-root Velu. IFMA's lanes speed up all of Velu's own formulas,
/// and only a part of those, so they move the threshold.
template <Field G>
constexpr unsigned sqrt_velu_threshold_in() {
  if constexpr (Paired<G>) return std::is_same_v<G, typename G::Base> ? 79 : 211;
  return lanes_in<G> == 8 ? 1201 : sqrt_velu_threshold;
}

/// Square-root Velu is mostly sums, which are dear in lanes, and evaluations, which find their own.
template <Field F>
using LargeIsogeny =
    std::conditional_t<InLanes<F>, LaneByLane<F, SqrtVeluIsogeny<Single<F>>>, SqrtVeluIsogeny<Single<F>>>;

inline bool is_even(const Factored& n) { return !n.powers().empty() && n.powers()[0].prime == 2; }

/// The steps of a degree. The primes come in rising order, because a large one makes each waiting point dear,
/// and the fewest wait at the end.
class SmoothSteps {
 public:
  explicit SmoothSteps(const Factored& degree) {
    for (const auto& [prime, exponent] : degree.powers()) {
      if (prime == 2) twos_ = exponent;
      primes_.insert(primes_.end(), step_count(prime, exponent), prime);
    }
  }

  [[nodiscard]] std::size_t size() const { return primes_.size(); }

  /// A lone step of degree 2 branches on its kernel, which lanes cannot.
  [[nodiscard]] bool suits_lanes() const { return twos_ != 1; }

  /// How many multiplications by a prime remove so many steps.
  [[nodiscard]] std::size_t multiplications(std::size_t first, std::size_t count) const {
    std::size_t total = 0;
    for (std::size_t index = first; index < first + count; ++index) total += exponent(index);
    return total;
  }

  /// A step has the degree prime^exponent.
  [[nodiscard]] unsigned prime(std::size_t index) const { return primes_[index]; }
  [[nodiscard]] std::size_t exponent(std::size_t index) const { return index < twos_ / 2 ? 2 : 1; }

  /// The other steps need only their kernel.
  [[nodiscard]] bool needs_domain(std::size_t index) const { return index == 0 || primes_[index] > 3; }

  template <Field G>
  [[nodiscard]] Strategy strategy() const {
    std::vector<StepCosts> costs;
    costs.reserve(primes_.size());
    for (const unsigned ell : primes_) {
      costs.push_back(step_costs_in<G>(ell));
      if (ell >= sqrt_velu_threshold_in<G>()) costs.back().evaluation = 0.5 * ell + 8 * __builtin_sqrt(ell);
    }
    return mixed_strategy(costs);
  }

  /// P times the degrees of the steps first to last - 1.
  template <Field F, class AnyCurve>
  Point<F> multiply(const AnyCurve& curve, Point<F> p, std::size_t first, std::size_t last) const {
    while (first < last) {
      const unsigned ell = primes_[first];
      std::size_t count = 0;
      for (; first < last && primes_[first] == ell; ++first) count += exponent(first);
      p = repeated_multiple(curve, p, ell, count);
    }
    return p;
  }

  /// Calls use(isogeny) with the formulas of a step. It is false if the codomain has no Montgomery model.
  template <Field F, class AnyTwist, class Use>
  bool take(std::size_t index, const Curve<F>& curve, const Point<F>& kernel, AnyTwist& twist,
            Use use) const {
    const unsigned ell = primes_[index];
    if (ell >= sqrt_velu_threshold_in<F>()) {
      use(LargeIsogeny<F>{curve, kernel, VeluPlan::for_degree(ell)});
    } else if (ell > 3) {
      use(OddIsogeny<any_degree, F>{curve, kernel, ell});
    } else if (ell == 3) {
      use(ThreeIsogeny<F>{kernel});
    } else if (twos_ > 1) {
      take_even_step(curve, kernel, index, twos_, twist, use);
    } else if constexpr (!InLanes<F>) {
      return take_lone_two(curve, kernel, twist, use);
    }
    return true;
  }

 private:
  template <FieldWithRoots F, class AnyTwist, class Use>
  static bool take_lone_two(const Curve<F>& curve, const Point<F>& kernel, AnyTwist& twist, Use use) {
    const auto follow_and_use = [&](const auto& isogeny) {
      twist.follow(isogeny);
      use(isogeny);
      return true;
    };
    if (!kernel.x.is_zero().reveal()) return follow_and_use(TwoIsogeny<F>{kernel});
    const auto at_origin = OriginTwoIsogeny<F>::on_vartime(curve);
    return at_origin && follow_and_use(*at_origin);
  }

  std::vector<unsigned> primes_;
  std::size_t twos_ = 0;
};

template <Field F>
struct ChainOutcome {
  /// The verdict is all that becomes public.
  [[nodiscard]] Result<void> verdict(std::size_t lane = 0) const {
    if (!in_lane(is_exact, lane).reveal()) return Error::wrong_order;
    if (!has_codomain) return Error::not_square;
    return {};
  }

  Curve<F> codomain;
  Choice is_exact;
  bool has_codomain;
};

/// Takes the steps, of which there is at least one, and maps `points` in place. Before each it calls
/// observe(index, curve, kernel), where the curve is the domain if the step needs that. The domain is a Curve
/// or an AffineCurve.
template <Field F, class AnyCurve, class AnyTwist, class Observer = NoObserver>
ChainOutcome<F> smooth_chain(const SmoothSteps& steps, const Strategy& strategy, const AnyCurve& domain,
                             const Point<F>& generator, std::span<Point<F>> points, AnyTwist& twist,
                             Observer observe = {}) {
  const Splitter splitter = strategy.splitter({}, steps.size());
  HeapStack<Point<F>> stack{survey(splitter, steps.size()).depth, generator};
  Traversal<Point<F>> traversal{splitter, stack};
  traversal.push(generator, steps.size());

  const auto descend = [&](const auto& curve, std::size_t next) {
    on_cheapest_model<F>(curve, steps.multiplications(next + 1, traversal.next_descent()),
                         [&](const auto& model) {
                           traversal.descend([&](const Point<F>& p, std::size_t first, std::size_t last) {
                             return steps.multiply(model, p, first, last);
                           });
                         });
  };
  descend(domain, 0);

  Curve<F> curve = projective(domain);
  Choice is_exact = Choice::from_bit(1);
  bool has_codomain = true;
  const auto step = [&](const Point<F>& kernel, std::size_t index, std::span<Point<F>> waiting) {
    // If the first kernel has its exact order, then the degree kills the chain's kernel. That one then
    // has a smaller order only if the first kernel of a later prime is the identity.
    const unsigned ell = steps.prime(index);
    if (index == 0)
      is_exact = has_order(curve, repeated_multiple(curve, kernel, ell, steps.exponent(0) - 1), ell);
    if (index > 0 && ell != steps.prime(index - 1)) is_exact = is_exact & !kernel.z.is_zero();

    observe(index, curve, kernel);
    const auto use = [&](const auto& isogeny) {
      map_points(isogeny, kernel, waiting, points);
      if (!traversal.next_kernel_waits() || steps.needs_domain(index + 1)) curve = isogeny.codomain();
    };
    if (!steps.take(index, curve, kernel, twist, use)) {
      // The chain goes on with the odd part of the kernel, only to tell not_square from wrong_order.
      has_codomain = false;
      for (Point<F>& point : waiting) point = curve.doubled(point);
    }
  };
  for (std::size_t index = 0; index < steps.size(); ++index) {
    descend(curve, index);
    traversal.take(step);
  }
  return {curve, is_exact, has_codomain};
}

/// Calls work(std::type_identity<G>{}) with the fastest field for one chain of these steps over F.
template <Field F, class Work>
auto on_field_for(const SmoothSteps& steps, Work work) {
  return steps.suits_lanes() ? on_fastest_field<F>(work) : work(std::type_identity<F>{});
}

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
  const ConstantTimeScope scope;
  if (degree.powers().empty()) return detail::trivial_chain(curve, kernel);
  if (detail::exceeds_every_order<F>(degree.bits())) return Error::wrong_order;
  const detail::SmoothSteps steps{degree};
  return detail::on_field_for<F>(steps, [&]<class G>(std::type_identity<G>) -> Result<Curve<F>> {
    auto images = detail::each_converted<G>(points);
    detail::Twist<G> twist;
    const auto end = detail::smooth_chain<G>(steps, steps.strategy<G>(), detail::converted<G>(curve),
                                             detail::converted<G>(kernel), images, twist);
    if (const auto verdict = end.verdict(); !verdict) return verdict.error();
    return detail::delivered_chain<G>(end.codomain, twist, detail::is_even(degree), images, points);
  });
}

}  // namespace sidh
