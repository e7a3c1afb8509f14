// The one chain walker.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include "../curve/ladder.hpp"
#include "isogeny.hpp"
#include "strategy.hpp"

namespace sidh::detail {

/// A multiple of the kernel, of order Ell^exponent, that waits for its turn.
template <Field F>
struct Waiting {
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

/// The quotient by a point of order Ell^e, with e >= 2 if Ell = 2. The sequence of operations
/// depends on e and the strategy alone.
///
/// If Ell = 2 and e is odd, the step of degree 2 comes last, where its kernel cannot be (0, 0). It
/// is followed by x -> -x, which gives the curve and the points of a walk that takes it first.
template <unsigned Ell, Field F>
class Walk {
 public:
  /// `stack` needs room for the strategy's depth.
  Walk(Splits splits, std::span<Waiting<F>> stack) : splits_{splits}, stack_{stack} {}

  /// Gives the walk its kernel, and then, if the caller has them, ever smaller multiples of it.
  void push(const Waiting<F>& multiple) { stack_[depth_++] = multiple; }

  /// Multiplies the last point down to the kernel of the next step. A caller that has the first
  /// curve in affine form does this once itself, since that is cheaper.
  template <class AnyCurve>
  void descend(const AnyCurve& curve) {
    for (std::size_t height = step_count(Ell, top().exponent); height > 1;) {
      height -= splits_[height];
      const std::size_t exponent = height * step_exponent(Ell);
      push({repeated_multiple<Ell>(curve, top().point, top().exponent - exponent), exponent});
    }
  }

  /// After the first descent: whether the kernel has exactly the order that was claimed.
  Choice kernel_is_exact(const Curve<F>& curve) const {
    return has_order<Ell>(curve, repeated_multiple<Ell>(curve, top().point, top().exponent - 1));
  }

  /// Takes every step, maps `points` in place and returns the codomain. After each step it calls
  /// observe(kernel), with the step's kernel as a Waiting, or else observe(domain, kernel, codomain).
  template <class Observer = NoObserver>
  Curve<F> finish(Curve<F> curve, std::span<Point<F>> points, Observer observe = {}) {
    for (bool first = true; depth_ > 0; first = false) {
      descend(curve);
      const Waiting<F>& kernel = stack_[--depth_];
      const auto step = [&](const auto& isogeny) {
        for (Waiting<F>& waiting : stack_.first(depth_)) {
          waiting.point = isogeny(waiting.point);
          waiting.exponent -= kernel.exponent;
        }
        for (Point<F>& point : points) point = isogeny(point);
        if constexpr (std::invocable<Observer, Waiting<F>>) {
          observe(kernel);
          if (needs_curve()) curve = isogeny.codomain();
        } else {
          const Curve<F> codomain = isogeny.codomain();
          observe(curve, kernel, codomain);
          curve = codomain;
        }
      };
      if constexpr (Ell != 2) {
        step(unchecked_isogeny<Ell>(curve, kernel.point));
      } else if (first) {
        step(AnyFourIsogeny<F>{curve, kernel.point});
      } else if (kernel.exponent == 2) {
        step(FourIsogeny<F>{kernel.point});
      } else {
        step(NegatedTwoIsogeny{TwoIsogeny<F>{kernel.point}});
      }
    }
    return curve;
  }

 private:
  struct NegatedTwoIsogeny {
    [[nodiscard]] Curve<F> codomain() const {
      const Curve<F> curve = isogeny.codomain();
      return {Unchecked{}, curve.a_minus_2c(), curve.a_plus_2c()};
    }
    Point<F> operator()(const Point<F>& p) const {
      const Point<F> image = isogeny(p);
      return {-image.x, image.z};
    }

    TwoIsogeny<F> isogeny;
  };

  /// Steps of degree 3 and 4 need only their kernel, and for about half of them it is waiting.
  [[nodiscard]] bool needs_curve() const {
    return Ell > 3 || depth_ == 0 || top().exponent > step_exponent(Ell);
  }

  [[nodiscard]] const Waiting<F>& top() const { return stack_[depth_ - 1]; }

  Splits splits_;
  std::span<Waiting<F>> stack_;
  std::size_t depth_ = 0;
};

}  // namespace sidh::detail
