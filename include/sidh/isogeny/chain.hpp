// Isogenies of prime-power degree, for any kernel on any curve.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "../core/result.hpp"
#include "costs.hpp"
#include "isogeny.hpp"
#include "strategy.hpp"
#include "walk.hpp"

namespace sidh {
namespace detail {

template <unsigned Ell, Field F>
Strategy default_strategy(std::size_t e) {
  const StepCosts costs =
      on_fastest_field<F>([]<class G>(std::type_identity<G>) { return step_costs_in<G>(Ell); });
  return Strategy::optimal(step_count(Ell, e), costs.multiplication, costs.evaluation);
}

/// Whether a curve over F is too small for a point of order 2^order_bits. Over Fp2 it has at most (p + 1)^2
/// points. A field that does not tell its prime is taken to have one of 4096 bits at most.
template <Field F>
bool exceeds_every_order(double order_bits) {
  std::size_t bits = 4096;
  if constexpr (requires { F::characteristic(); }) bits = F::characteristic().bit_length();
  return order_bits > static_cast<double>(2 * bits + 1);
}

/// The same for the order Ell^e.
template <unsigned Ell, Field F>
bool exceeds_every_order(std::size_t e) {
  return exceeds_every_order<F>(static_cast<double>(e) * __builtin_log2(Ell));
}

template <Field F>
using Points = std::type_identity_t<std::span<Point<F>>>;

/// The chain of degree 1.
template <Field F>
Result<Curve<F>> trivial_chain(const Curve<F>& curve, const Point<F>& kernel) {
  if (!kernel.is_identity().reveal()) return Error::wrong_order;
  return curve;
}

/// The end of a chain that ran in G, in the caller's field. Only an even degree over Fp needs the
/// twist. It writes the images to `points`, unless it fails.
template <Field G, Field F, class AnyTwist>
Result<Curve<F>> delivered_chain(const Curve<G>& codomain, [[maybe_unused]] const AnyTwist& twist,
                                 [[maybe_unused]] bool is_even, std::span<const Point<G>> images,
                                 std::span<Point<F>> points) {
  const auto image = [&](std::size_t k) { return converted<F>(images[k]); };
  if constexpr (PrimeField<F>) {
    if (is_even) return Untwist<F>{converted<F>(codomain), converted<F>(twist.b)}.deliver(image, points);
  }
  for (std::size_t k = 0; k < points.size(); ++k) points[k] = image(k);
  return converted<F>(codomain);
}

template <Field G>
SecretVector<Point<G>> each_converted(std::span<const Point<Single<G>>> points) {
  SecretVector<Point<G>> copies;
  copies.reserve(points.size());
  for (const auto& point : points) copies.push_back(converted<G>(point));
  return copies;
}

/// Takes the steps of a walk whose kernel is exact, and calls observe(curve) after each of degree Ell.
template <unsigned Ell, Field F, class Observer>
Result<Curve<F>> finish_observed(Walk<Ell, F>& walk, const Curve<F>& curve, std::span<Point<F>> points,
                                 Observer& observe) {
  // NOLINTNEXTLINE(misc-unused-parameters): only a chain on 2 uses the first two
  const auto each_curve = [&](const Curve<F>& domain, const auto& step, const Curve<F>& codomain) {
    if constexpr (Ell == 2) {
      if (step.exponent == 2) {
        const Curve<F> halfway = Isogeny<2, F>::from_kernel(domain, domain.doubled(step.point))->codomain();
        observe(halfway);
      }
    }
    observe(codomain);
  };
  return walk.finish(curve, points, each_curve);
}

/// The same on 2 over Fp, where each curve that is shown needs its change of model, and may have none.
template <PrimeField F, class Observer>
Result<Curve<F>> finish_observed(Walk<2, F>& walk, const Curve<F>& curve, std::span<Point<F>> points,
                                 Observer& observe) {
  SecretVector<Point<F>> images(points.begin(), points.end());
  Untwist<F> model{curve, F::one()};
  walk.finish(curve, images, [&](const Curve<F>& /*domain*/, const auto& step, const Curve<F>& codomain) {
    if (model.exists.reveal() && step.exponent == 2) {
      const auto half = Isogeny<2, F>::from_kernel(model.curve, model.curve.doubled(model.map(step.point)));
      model.exists = Choice::from_bit(half.has_value());
      if (half) observe(static_cast<const Curve<F>&>(half->codomain()));
    }
    if (model.exists.reveal()) model = {codomain, walk.twist().b};
    if (model.exists.reveal()) observe(std::as_const(model.curve));
  });
  return model.deliver([&](std::size_t k) { return images[k]; }, points);
}

/// Checks the kernel of a walk in G, and then returns finish(walk, domain).
template <unsigned Ell, Field G, Field F, class Finish>
Result<Curve<F>> checked_walk(const Curve<F>& curve, const Point<F>& kernel, std::size_t e,
                              const Splitter& splitter, Finish finish) {
  const Curve<G> domain = converted<G>(curve);
  const Point<G> generator = converted<G>(kernel);
  HeapStack<Point<G>> stack{survey(splitter, step_count(Ell, e)).depth, generator};
  Walk<Ell, G> walk{e, splitter, stack};
  walk.push({generator, e});
  walk.descend(domain);
  if (!walk.kernel_is_exact(domain).reveal()) return Error::wrong_order;
  return finish(walk, domain);
}

}  // namespace detail

/// The quotient of `curve` by `kernel`, which must have order Ell^e exactly, or the result is
/// wrong_order. `points` are mapped in place, and are left as they were on an error. A strategy
/// with too few leaves is out_of_range. Over Fp, a chain on 2 is not_square if its codomain, or a curve
/// that the observer should see, has no Montgomery model with B = 1.
///
/// observe(curve) is called after each of the e steps of degree Ell. Without an observer, the time
/// does not depend on the kernel, except for Ell^e = 2 (see Isogeny).
template <unsigned Ell, Field F, std::invocable<const Curve<F>&> Observer = detail::NoObserver>
Result<Curve<F>> isogeny_chain(const Curve<F>& curve, const Point<F>& kernel, std::size_t e,
                               detail::Points<F> points, const Strategy& strategy, Observer&& observe = {}) {
  static_assert(detail::is_prime(Ell), "The degree of a chain's steps must be a prime.");
  const ConstantTimeScope scope;
  if (e == 0) return detail::trivial_chain(curve, kernel);
  if (detail::exceeds_every_order<Ell, F>(e)) return Error::wrong_order;
  const std::size_t steps = detail::step_count(Ell, e);
  if (strategy.leaves() < steps) return Error::out_of_range;

  if constexpr (Ell == 2) {
    if (e == 1) {
      const auto isogeny = Isogeny<2, F>::from_kernel(curve, kernel);
      if (!isogeny) return isogeny.error();
      for (Point<F>& point : points) point = (*isogeny)(point);
      Curve<F> codomain = isogeny->codomain();
      observe(codomain);
      return codomain;
    }
  }

  const detail::Splitter splitter = strategy.splitter({}, steps);
  if constexpr (std::same_as<std::remove_cvref_t<Observer>, detail::NoObserver>) {
    return detail::on_fastest_field<F>([&]<class G>(std::type_identity<G>) {
      return detail::checked_walk<Ell, G>(
          curve, kernel, e, splitter, [&](auto& walk, const Curve<G>& domain) {
            auto images = detail::each_converted<G>(points);
            const Curve<G> codomain = walk.finish(domain, images);
            return detail::delivered_chain<G>(codomain, walk.twist(), Ell == 2, images, points);
          });
    });
  } else {
    return detail::checked_walk<Ell, F>(curve, kernel, e, splitter, [&](auto& walk, const Curve<F>& domain) {
      return detail::finish_observed(walk, domain, points, observe);
    });
  }
}

/// The same, with the optimal strategy.
template <unsigned Ell, Field F, std::invocable<const Curve<F>&> Observer = detail::NoObserver>
Result<Curve<F>> isogeny_chain(const Curve<F>& curve, const Point<F>& kernel, std::size_t e,
                               detail::Points<F> points = {}, Observer&& observe = {}) {
  if (detail::exceeds_every_order<Ell, F>(e)) return Error::wrong_order;
  return isogeny_chain<Ell>(curve, kernel, e, points, detail::default_strategy<Ell, F>(e), observe);
}

/// The kernel of the dual of that chain, on its codomain. `basis` spans the Ell^e-torsion of
/// `curve`. The errors are those of the chain, wrong_order if the basis lies outside that torsion, and
/// dependent_points if its image has a smaller order.
template <unsigned Ell, Field F>
Result<Point<F>> dual_kernel(const Curve<F>& curve, const Point<F>& kernel, std::size_t e,
                             const Basis<F>& basis) {
  const ConstantTimeScope scope;
  std::array images{Point<F>{basis.p}, Point<F>{basis.q}};
  const auto codomain = isogeny_chain<Ell>(curve, kernel, e, images);
  if (!codomain) return codomain.error();
  if (e == 0) return Point<F>::identity();
  // The dual's kernel is the image of the torsion. A point outside it may have an image of the
  // right order too, which generates another group.
  const auto is_torsion = [&](const F& x) {
    return detail::repeated_multiple<Ell>(curve, Point<F>{x}, e).is_identity();
  };
  const auto has_full_order = [&](const Point<F>& p) {
    return detail::has_order<Ell>(*codomain, detail::repeated_multiple<Ell>(*codomain, p, e - 1));
  };
  const std::array torsion{is_torsion(basis.p), is_torsion(basis.q)};
  const Choice first = torsion[0] & has_full_order(images[0]);
  if (!(first | (torsion[1] & has_full_order(images[1]))).reveal())
    return (torsion[0] & torsion[1]).reveal() ? Error::dependent_points : Error::wrong_order;
  return Point<F>::select(first, images[0], images[1]);
}

}  // namespace sidh
