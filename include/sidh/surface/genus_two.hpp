// A theta surface that is no product is the Jacobian of a curve of genus 2. These are that curve's
// invariants.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "../core/config.hpp"
#include "../core/unchecked.hpp"
#include "theta.hpp"

namespace sidh {

/// Up to a twist. It takes constant time.
template <InvertibleField F>
class Jacobian {
 public:
  Jacobian(detail::Unchecked /*tag*/, const detail::Theta<F>& null) : null_{null} {}

  /// The null point in theta coordinates of level 2.
  [[nodiscard]] const std::array<F, 4>& theta_null() const SIDH_DETAIL_VIEWED { return null_; }

  /// The curve is y^2 = x(x - 1)(x - lambda)(x - mu)(x - nu). These three are ratios of the even theta
  /// constants that splitting.hpp lists (Gaudry 2007, section 4.2). They depend on the model.
  [[nodiscard]] std::array<F, 3> rosenhain_invariants() const {
    const auto& [x, y, z, t] = null_;
    const auto [a, b, c, d] = detail::reduced<F>(detail::hadamard(detail::squared(null_)));
    const auto inverses = detail::invert_all(std::array<F, 3>{d, c, x * t - y * z});
    const F first = a * inverses[0];
    const F second = b * inverses[1];
    const F third = (x * t + y * z) * inverses[2];
    return {first * second, second * third, third * first};
  }

  /// I2, I4, I6 and I10 of that quintic, as sums over its six roots (Igusa 1960). Two curves are isomorphic
  /// over some extension exactly if some r makes r^2, r^4, r^6 and r^10 the ratios of these.
  [[nodiscard]] std::array<F, 4> igusa_clebsch_invariants() const {
    const auto [lambda, mu, nu] = rosenhain_invariants();
    const std::array roots{F{}, F::one(), lambda, mu, nu};
    // The sixth root is at infinity, where a homogeneous difference is 1.
    const auto gap = [&](std::size_t k, std::size_t l) -> F {
      return k == 5 || l == 5 ? F::one() : F{roots[k] - roots[l]}.square();
    };
    std::array<F, 4> sums{F{}, F{}, F{}, F::one()};
    // Each distinct term comes from one arrangement.
    std::array<std::size_t, 6> arrangement{0, 1, 2, 3, 4, 5};
    do {
      const auto [a, b, c, d, e, f] = arrangement;
      if (a < b && c < d && e < f && a < c && c < e) sums[0] = sums[0] + gap(a, b) * gap(c, d) * gap(e, f);
      if (b > c) continue;
      const F triangles = gap(a, b) * gap(b, c) * gap(c, a) * gap(d, e) * gap(e, f) * gap(f, d);
      if (d < e && e < f) sums[1] = sums[1] + triangles;
      sums[2] = sums[2] + triangles * gap(a, d) * gap(b, e) * gap(c, f);
    } while (std::next_permutation(arrangement.begin() + 1, arrangement.end()));
    for (std::size_t k = 0; k < 5; ++k) {
      for (std::size_t l = 0; l < k; ++l) sums[3] = sums[3] * gap(k, l);
    }
    return sums;
  }

  /// I4 I6/I10, I2^3 I4/I10 and I2^2 I6/I10, which do not depend on the model (Kohel's, as in SageMath). They
  /// tell curves apart unless I2 = 0.
  [[nodiscard]] std::array<F, 3> absolute_invariants() const {
    const auto [i2, i4, i6, i10] = igusa_clebsch_invariants();
    const F inverse = i10.inverse();
    return {i4 * i6 * inverse, i2.square() * i2 * i4 * inverse, i2.square() * i6 * inverse};
  }

 private:
  detail::Theta<F> null_;
};

}  // namespace sidh
