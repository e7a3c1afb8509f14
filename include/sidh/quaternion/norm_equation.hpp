// Two elements of an ideal whose degrees are odd and add up to 2^e (Qlapoti: Borin et al., ePrint 2025/1604).
//
// In a reduced basis, write them as g1 b0 + k b1 and g2 b0 + k b1, for one small odd k. With s = g1 + g2 and
// delta = g1 - g2, their degrees have the sum
//
//     2 k^2 n1 + k Re(t conj(s)) + n0 (|s|^2 + |delta|^2)/2.
//
// Modulo n0 that is a linear condition on s, which has a solution of length about sqrt(n0). What is left of
// 2^e must then be |delta|^2, so it has to be positive and a sum of two squares. It is positive for about one
// k in c/3, or more often, where p = c 2^f - 1 and e = f - 2.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include "cornacchia.hpp"
#include "reduced_ideal.hpp"

namespace sidh::detail {

/// Short solutions s of Re(t conj(s)) = r modulo n, for one t whose two parts have no factor in common with
/// n.
class LinearCongruence {
 public:
  LinearCongruence(const Gaussian& t, const Integer& n) : n_{n} {
    const Bezout parts{t.re, t.im};
    const Gaussian towards{parts.u, parts.v};
    basis_ = {Gaussian{t.im, -t.re} / parts.gcd, towards * n};  // of the solutions for r = 0
    auto& [first, second] = basis_;
    for (Integer length = first.norm();; std::swap(first, second)) {  // Lagrange's reduction
      second = second - first * nearest_quotient(first.dot(second), length);
      const Integer next = second.norm();
      if (next >= length) break;
      length = next;
    }
    if (determinant(first, second).is_negative()) second = -second;
    const Gaussian for_one = towards * inverse_modulo(parts.gcd, n).value_or(0);
    coordinates_ = {determinant(for_one, second) % n, determinant(first, for_one) % n};
  }

  /// Babai's rounding.
  [[nodiscard]] Gaussian solution(const Integer& r) const {
    const Integer half = n_ >> 1;
    const auto fraction = [&](std::size_t k) { return modulo(r * coordinates_[k] + half, n_) - half; };
    return (basis_[0] * fraction(0) + basis_[1] * fraction(1)) / n_;
  }

 private:
  static Integer determinant(const Gaussian& a, const Gaussian& b) { return a.re * b.im - a.im * b.re; }

  Integer n_;
  std::array<Gaussian, 2> basis_;
  Row<2> coordinates_;  // of a solution for r = 1, times n
};

struct DegreePair {
  Quaternion first;
  Quaternion second;
  Integer first_degree;
};

/// It tries that many k. A random class mostly needs fewer than c f. A class whose curve is near E0, or is
/// defined over Fp, may have no such pair.
inline std::optional<DegreePair> solve_norm_equation_vartime(const ReducedIdeal& ideal, std::size_t e,
                                                             std::size_t attempts) {
  const auto& [n0, n1, t] = ideal.form();
  const LinearCongruence congruence{t, n0};
  const Integer target = Integer{1} << e;
  for (Integer k = 1; attempts-- > 0; k += 2) {
    const Integer room = target - 2 * k * k * n1;
    if (room.is_negative()) break;
    const auto inverse = inverse_modulo(k, n0);
    if (!inverse) continue;
    const Gaussian s = congruence.solution(room * *inverse % n0);
    // If s is even, the two are proportional modulo 2, and their chain would begin with a product.
    if (s.re.is_odd() == s.im.is_odd()) continue;
    auto delta = two_squares_vartime(2 * (room - k * t.dot(s)) / n0 - s.norm());
    if (!delta) continue;
    if (delta->re.is_odd() != s.re.is_odd()) std::swap(delta->re, delta->im);
    const Gaussian g1 = (s + *delta) / 2;
    const Integer degree = ideal.form()(g1, {k});
    if (degree.is_odd()) return DegreePair{ideal.element(g1, {k}), ideal.element(s - g1, {k}), degree};
  }
  return std::nullopt;
}

}  // namespace sidh::detail
