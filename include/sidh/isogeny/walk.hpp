// The formulas that traverse a chain of prime-power degree on a Montgomery curve.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>

#include "../curve/ladder.hpp"
#include "isogeny.hpp"
#include "mapping.hpp"
#include "traversal.hpp"

namespace sidh::detail {

/// A multiple of a chain's kernel, of order Ell^exponent.
template <Field F>
struct KernelMultiple {
  Point<F> point;
  std::size_t exponent = 0;
};

/// The power of Ell that one step removes: a walk on 2 takes steps of degree 4.
constexpr std::size_t step_exponent(unsigned ell) { return ell == 2 ? 2 : 1; }

constexpr std::size_t step_count(unsigned ell, std::size_t e) {
  return divide_rounding_up(e, step_exponent(ell));
}

struct NoObserver {
  template <class... Arguments>
  void operator()(const Arguments&... /*arguments*/) const {}
};

/// The step of degree 2 that ends a walk of odd length, where its kernel cannot be (0, 0). It is followed by
/// x -> -x, which gives the curve and the points of a walk that takes it first.
template <Field F>
struct FinalTwoIsogeny {
  [[nodiscard]] Curve<F> codomain() const {
    const Curve<F> curve = isogeny.codomain();
    return {Unchecked{}, curve.a_minus_2c(), curve.a_plus_2c()};
  }
  Point<F> operator()(const Point<F>& p) const {
    const Point<F> image = isogeny(p);
    return {-image.x, image.z};
  }
  [[nodiscard]] F twist() const { return -isogeny.twist(); }

  TwoIsogeny<F> isogeny;
};

/// Calls take(isogeny) with step `index` of a walk of degree 2^e, for e >= 2.
///
/// A FourIsogeny ends on the twist B = -y^2, for the ordinate y of its kernel. An isogeny keeps y in the
/// field or out of it, so after one such step the others leave the twist as it is.
template <Field F, class AnyTwist, class Take>
void take_even_step(const Curve<F>& curve, const Point<F>& kernel, std::size_t index, std::size_t e,
                    AnyTwist& twist, Take take) {
  const auto take_and_follow = [&](const auto& isogeny) {
    if (index < 2 || index == e / 2) twist.follow(isogeny);
    take(isogeny);
  };
  if (index == 0) {
    take_and_follow(AnyFourIsogeny<F>{curve, kernel});
  } else if (index < e / 2) {
    take_and_follow(FourIsogeny<F>{kernel});
  } else {
    take_and_follow(FinalTwoIsogeny<F>{TwoIsogeny<F>{kernel}});
  }
}

/// Calls descend(model) with the model of the curve on which so many doublings or triplings cost the least.
/// The affine one saves a product in each, but not in lanes, where that product has a place beside another.
template <Field F, class AnyCurve, class Descend>
void on_cheapest_model(const AnyCurve& curve, [[maybe_unused]] std::size_t count, Descend descend) {
  if constexpr (Paired<F>) {
    descend(projective(curve));
  } else if constexpr (InvertibleField<F> && std::same_as<AnyCurve, Curve<F>>) {
    count > products_per_inversion ? descend(to_affine(curve)) : descend(curve);
  } else {
    descend(curve);
  }
}

/// The quotient by a point of order Ell^e, with e >= 2 if Ell = 2.
template <unsigned Ell, Field F>
class Walk {
 public:
  template <class Stack>
  Walk(std::size_t e, const Splitter& splitter, Stack& stack) : e_{e}, traversal_{splitter, stack} {}

  /// Gives the walk its kernel, and then, if the caller has them, ever smaller multiples of it. Each of
  /// those must cover whole steps.
  [[gnu::noinline]] void push(const KernelMultiple<F>& multiple) {
    traversal_.push(multiple.point, step_count(Ell, multiple.exponent));
  }

  /// Finds the kernel of the next step. The curve is a Curve or an AffineCurve.
  template <class AnyCurve>
  void descend(const AnyCurve& curve) {
    on_cheapest_model<F>(curve, step_exponent(Ell) * traversal_.next_descent(),
                         [&](const auto& model) { traversal_.descend(multiplier_on(model)); });
  }

  /// After that descent: whether the kernel has exactly the order that was claimed.
  [[gnu::noinline]] Choice kernel_is_exact(const Curve<F>& curve) const {
    return has_order<Ell>(curve, repeated_multiple<Ell>(curve, traversal_.top(), step_exponent(Ell) - 1));
  }

  /// Takes every step, maps `points` in place and returns the codomain. After each step it calls
  /// observe(kernel), with the step's KernelMultiple, or else observe(domain, kernel, codomain).
  template <class Observer = NoObserver>
  Curve<F> finish(Curve<F> curve, std::span<Point<F>> points, Observer observe = {}) {
    const auto step = [&](const Point<F>& kernel, std::size_t index, std::span<Point<F>> waiting) {
      const auto take = [&](const auto& isogeny) {
        map_points(isogeny, kernel, waiting, points);
        if constexpr (std::invocable<Observer, KernelMultiple<F>>) {
          observe(KernelMultiple<F>{kernel, exponent_of(index, index + 1)});
          // Steps of degree 3 and 4 need only their kernel, and for about half of them it is waiting.
          if (Ell > 3 || !traversal_.next_kernel_waits()) curve = isogeny.codomain();
        } else {
          const Curve<F> codomain = isogeny.codomain();
          observe(curve, KernelMultiple<F>{kernel, exponent_of(index, index + 1)}, codomain);
          curve = codomain;
        }
      };
      if constexpr (Ell == 2) {
        take_even_step(curve, kernel, index, e_, twist_, take);
      } else {
        take(unchecked_isogeny<Ell>(curve, kernel));
      }
    };
    while (traversal_.depth() > 0) {
      descend(curve);
      traversal_.take(step);
    }
    return curve;
  }

  /// Of the last codomain so far.
  [[nodiscard]] const Twist<F>& twist() const { return twist_; }

 private:
  /// The power of Ell that the steps first to last - 1 remove.
  [[nodiscard]] std::size_t exponent_of(std::size_t first, std::size_t last) const {
    return std::min<std::size_t>(last * step_exponent(Ell), e_) - first * step_exponent(Ell);
  }

  template <class AnyCurve>
  [[nodiscard]] auto multiplier_on(const AnyCurve& curve) const {
    return [this, &curve](const Point<F>& p, std::size_t first, std::size_t last) {
      return repeated_multiple<Ell>(curve, p, exponent_of(first, last));
    };
  }

  std::size_t e_;
  Traversal<Point<F>> traversal_;
  Twist<F> twist_;
};

}  // namespace sidh::detail
