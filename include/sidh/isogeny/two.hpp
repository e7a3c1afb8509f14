// Isogenies of degree 2.
#pragma once

#include <initializer_list>

#include "../curve/curve.hpp"
#include "../curve/isomorphism.hpp"

namespace sidh::detail {

/// The kernel is (t, 0) with t ≠ 0: x -> x(tx - 1)/(x - t), and A' = 2 - 4t^2 (Renes 2018).
template <Field F>
class TwoIsogeny {
 public:
  explicit TwoIsogeny(const Point<F>& kernel) : kernel_{kernel}, kernel_hadamard_{kernel} {}

  /// In 2S.
  [[nodiscard]] Curve<F> codomain() const {
    const F xx = kernel_.x.square();
    return {Unchecked{}, xx - kernel_.z.square(), xx};
  }

  /// In 4M.
  Point<F> operator()(const Point<F>& p) const {
    const Hadamard hadamard{p};
    const F u = kernel_hadamard_.sum * hadamard.difference;
    const F v = kernel_hadamard_.difference * hadamard.sum;
    return {p.x * (lazy(u) + v), p.z * (lazy(u) - v)};
  }

  /// The leading coefficient of the map, up to a square: see curve/untwist.hpp.
  [[nodiscard]] F twist() const { return kernel_.x * kernel_.z; }

  /// The dual isogeny, back to the very same curve: x -> (x + 1)^2 / (4tx).
  [[nodiscard]] Point<F> dual(const Point<F>& p) const {
    return {kernel_.z * (lazy(p.x) + p.z).square(), times<4>(kernel_.x * p.x * p.z)};
  }

 private:
  Point<F> kernel_;
  Hadamard<F> kernel_hadamard_;
};

/// The kernel is (0, 0): x -> (x^2 + Ax + 1)/x leads to y^2 = x(x - A - 2)(x - A + 2), whose
/// Montgomery form takes a square root. Over Fp2, one of its three points of order 2 gives one.
/// Which of them does depends on the curve alone; the time shows it.
template <Field F>
class OriginTwoIsogeny {
 public:
  static Result<OriginTwoIsogeny> on_vartime(const Curve<F>& curve) {
    const F a = curve.coefficient();
    const F two = times<2>(F::one());
    for (const F& root : {F{}, a + two, a - two}) {
      const Recentred<F> moved{-(a + a), (a + two) * (a - two), root};
      if (const auto scale = moved.a4.sqrt()) return OriginTwoIsogeny{a, moved.a2, {root, *scale}};
    }
    return Error::not_square;
  }

  [[nodiscard]] Curve<F> codomain() const {
    const F twice = times<2>(to_montgomery_.scale);
    return {Unchecked{}, image_a2_ + twice, image_a2_ - twice};
  }

  Point<F> operator()(const Point<F>& p) const {
    return to_montgomery_({p.x * (p.x + a_ * p.z) + p.z.square(), p.x * p.z});
  }

  [[nodiscard]] const F& twist() const { return to_montgomery_.scale; }

 private:
  OriginTwoIsogeny(const F& a, const F& image_a2, const Isomorphism<F>& to_montgomery)
      : a_{a}, image_a2_{image_a2}, to_montgomery_{to_montgomery} {}

  F a_;
  F image_a2_;
  Isomorphism<F> to_montgomery_;
};

}  // namespace sidh::detail
