// The shortest basis over Z[i] of a left ideal I of O0, and the ideals that are equivalent to it.
//
// Each element beta of I gives the ideal I conj(beta)/nrd(I), whose isogeny has the same codomain. Its norm
// is the *degree* of beta, nrd(beta)/nrd(I). The degree is a Hermitian form in two Gaussian integers, so
// Gauss's reduction of binary forms finds its minimum, which is at most sqrt(p/2).
#pragma once

#include <cstddef>
#include <utility>

#include "../core/random_stream.hpp"
#include "order.hpp"

namespace sidh::detail {

/// The degree of g b0 + h b1 is n0 |g|^2 + n1 |h|^2 + Re(t h conj(g)).
struct HermitianForm {
  Integer operator()(const Gaussian& g, const Gaussian& h) const {
    return n0 * g.norm() + n1 * h.norm() + (t * h).dot(g);
  }

  Integer n0;
  Integer n1;
  Gaussian t;
};

/// I conj(beta)/nrd(I).
struct EquivalentIdeal {
  Quaternion beta;
  Integer norm;
  Lattice ideal;
};

class ReducedIdeal {
 public:
  /// For a left ideal of O0.
  explicit ReducedIdeal(const Lattice& ideal) : ReducedIdeal{ideal.basis(), degree_of(ideal)} {}

  [[nodiscard]] const Integer& norm() const SIDH_DETAIL_VIEWED { return norm_; }
  [[nodiscard]] const HermitianForm& form() const SIDH_DETAIL_VIEWED { return form_; }
  [[nodiscard]] Quaternion element(const Gaussian& g, const Gaussian& h) const { return g * b0_ + h * b1_; }

  /// A random one of a small norm that passes the test. The coefficients grow as the search goes on.
  template <class Test>
  EquivalentIdeal equivalent_vartime(RandomStream& random, Test is_wanted) const {
    for (std::size_t attempt = 0;; ++attempt) {
      const Integer bound = floor_root(floor_root(attempt)) + 1;
      const Gaussian g{random.within(bound), random.within(bound)};
      const Gaussian h{random.within(bound), random.within(bound)};
      const Integer degree = form_(g, h);
      if (degree == 0 || !is_wanted(degree)) continue;
      const Quaternion beta = element(g, h);
      const Quaternion factor = beta.conjugate() / norm_;
      return {beta, degree,
              generated_ideal(standard_order(beta.algebra()), degree, {b0_ * factor, b1_ * factor})};
    }
  }

 private:
  /// Hermite's first two elements span the ideal's part in Q(i), and the other two the rest.
  ReducedIdeal(const std::array<Quaternion, 4>& basis, const Integer& norm)
      : norm_{norm},
        b0_{common_divisor(basis[0], basis[1], &Quaternion::z)},
        b1_{common_divisor(basis[2], basis[3], &Quaternion::w)} {
    const Quaternion cross = b1_ * b0_.conjugate() * 2 / norm;
    form_ = {degree_of(b0_) / norm, degree_of(b1_) / norm, cross.z({})};
    auto& [n0, n1, t] = form_;
    while (true) {
      const Integer twice = 2 * n0;
      const Gaussian q = -nearest_quotient(t, twice);
      b1_ = q * b0_ + b1_;
      n1 += n0 * q.norm() + t.dot(q);
      t = t + q * twice;
      if (n0 <= n1) break;
      std::swap(b0_, b1_);
      std::swap(n0, n1);
      t = t.conjugate();
    }
  }

  /// Euclid's algorithm in Z[i], on one part of two quaternions.
  static Quaternion common_divisor(Quaternion x, Quaternion y,
                                   const Gaussian& (Quaternion::*part)(Unchecked) const) {
    while ((y.*part)({}) != Gaussian{}) {
      const Gaussian above = (x.*part)({}) * y.denominator();
      const Gaussian below = (y.*part)({}) * x.denominator();
      x = std::exchange(y, x - nearest_quotient(above * below.conjugate(), below.norm()) * y);
    }
    return x;
  }

  Integer norm_;
  Quaternion b0_;
  Quaternion b1_;
  HermitianForm form_;
};

}  // namespace sidh::detail
