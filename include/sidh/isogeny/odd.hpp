// Isogenies of any odd degree.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "../curve/curve.hpp"

namespace sidh::detail {

/// x -> x prod ((tx - 1)/(x - t))^2, over the abscissas t of the kernel (Costello and Hisil 2017).
template <unsigned Ell, Field F>
class OddIsogeny {
  static_assert(Ell % 2 == 1 && Ell >= 5);

 public:
  OddIsogeny(const Curve<F>& curve, const Point<F>& kernel) : domain_{curve} {
    Point<F> previous = kernel;
    Point<F> current = curve.doubled(kernel);
    multiples_[0] = Crossed{kernel};
    multiples_[1] = Crossed{current};
    for (std::size_t k = 2; k < multiples_.size(); ++k) {
      previous =
          std::exchange(current, differential_sum(multiples_[k - 1], multiples_[0], previous.x, previous.z));
      multiples_[k] = Crossed{current};
    }
  }

  /// (A + 2C : A - 2C) are the coefficients of the Edwards form, where each is raised to the
  /// degree and multiplied by an eighth power (Meyer and Reith 2018).
  [[nodiscard]] Curve<F> codomain() const {
    F sums = multiples_[0].sum * multiples_[1].sum;
    F differences = multiples_[0].difference * multiples_[1].difference;
    for (std::size_t k = 2; k < multiples_.size(); ++k) {
      sums = sums * multiples_[k].sum;
      differences = differences * multiples_[k].difference;
    }
    return {Unchecked{}, public_power_of(domain_.a_plus_2c(), Ell) * sums.square().square().square(),
            public_power_of(domain_.a_minus_2c(), Ell) * differences.square().square().square()};
  }

  /// In 2(Ell - 1)M + 2S.
  Point<F> operator()(const Point<F>& p) const {
    const Crossed crossed{p};
    Point<F> product;
    for (std::size_t k = 0; k < multiples_.size(); ++k) {
      const F u = crossed.difference * multiples_[k].sum;
      const F v = crossed.sum * multiples_[k].difference;
      product =
          k == 0 ? Point<F>{u + v, u - v} : Point<F>{product.x * (lazy(u) + v), product.z * (lazy(u) - v)};
    }
    return {p.x * product.x.square(), p.z * product.z.square()};
  }

 private:
  Curve<F> domain_;
  std::array<Crossed<F>, Ell / 2> multiples_;
};

}  // namespace sidh::detail
