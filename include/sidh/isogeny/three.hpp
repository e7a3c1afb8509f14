// Isogenies of degree 3.
#pragma once

#include "../curve/curve.hpp"

namespace sidh::detail {

/// For a kernel with abscissa t: x -> x(tx - 1)^2/(x - t)^2 (Costello and Hisil 2017).
template <Field F>
class ThreeIsogeny {
 public:
  explicit ThreeIsogeny(const Point<F>& kernel) : kernel_{kernel} {}

  /// ((Z - X)(Z + 3X)^3 : (Z + X)(Z - 3X)^3) for the kernel (X : Z), in 2M + 3S.
  [[nodiscard]] Curve<F> codomain() const {
    const auto [sum, difference] = squares(kernel_.sum, kernel_.difference);
    const F four_xx = (kernel_.sum + kernel_.difference).square();
    const auto without_sum = lazy(four_xx) - sum;                // (X - Z)(3X + Z)
    const auto without_difference = lazy(four_xx) - difference;  // (X + Z)(3X - Z)
    const auto [plus, minus] = products(without_sum, Small<2>{} * (lazy(four_xx) + sum) - difference,
                                        without_difference, Small<2>{} * (lazy(four_xx) + difference) - sum);
    return {Unchecked{}, plus, minus};
  }

  /// In 4M + 2S.
  Point<F> operator()(const Point<F>& p) const { return differential_sum(Hadamard{p}, kernel_, p.z, p.x); }

  /// The kernel of the dual isogeny, -1/(3t), which leads back to the very same curve.
  static Point<F> dual_kernel(const Point<F>& kernel) { return {-kernel.z, times<3>(kernel.x)}; }

 private:
  Hadamard<F> kernel_;
};

}  // namespace sidh::detail
