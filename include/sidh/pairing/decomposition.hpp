// The coordinates of torsion points in a basis, and the matrix between two bases.
#pragma once

#include <array>
#include <cstddef>

#include "discrete_log.hpp"
#include "pairings.hpp"

namespace sidh {

/// The m and n of [m]P + [n]Q, as little-endian words. Each converts to a Scalar.
template <class Prime>
struct Coordinates {
  typename Fp<Prime>::Words m;
  typename Fp<Prime>::Words n;
};

/// It takes the basis P, Q to [a]P + [b]Q, [c]P + [d]Q.
struct BasisMatrix {
  Natural a;
  Natural b;
  Natural c;
  Natural d;

  friend bool operator==(const BasisMatrix&, const BasisMatrix&) = default;
};

namespace detail {

/// The m and then the n of each point. With w the Weil pairing, w(R, Q) = w(P, Q)^m and w(P, R) = w(P, Q)^n.
template <unsigned Ell, QuadraticField F, std::size_t Count>
Result<std::array<Natural, 2 * Count>> coordinates_vartime(const LiftedBasis<F>& basis,
                                                           const std::array<FullPoint<F>, Count>& points,
                                                           std::size_t e) {
  const auto order = pairing_order<Ell, F>(e);
  if (!order) return order.error();
  const auto weil = [&](const FullPoint<F>& first, const FullPoint<F>& second) {
    return pair_points_vartime<Weil>(basis.curve, first, second, *order);
  };
  const auto base = weil(basis.p, basis.q);
  if (!base) return base.error();
  const auto logarithms = DiscreteLog<Ell, F>::for_base(*base, e, window_for_few_logarithms(Ell));
  if (!logarithms)
    return logarithms.error() == Error::wrong_order ? Error::dependent_points : logarithms.error();

  std::array<Natural, 2 * Count> coordinates;
  for (std::size_t k = 0; k < Count; ++k) {
    const auto with_q = weil(points[k], basis.q);
    if (!with_q) return with_q.error();
    coordinates[2 * k] = *logarithms->log_vartime(*with_q);
    coordinates[2 * k + 1] = *logarithms->log_vartime(*weil(basis.p, points[k]));
  }
  return coordinates;
}

}  // namespace detail

/// Writes R in the basis P, Q of the Ell^e-torsion. If they are no basis, the result is dependent_points, and
/// if Ell exceeds 2^16 it is out_of_range. The other errors are those of the Weil pairing.
template <unsigned Ell, class Prime>
Result<Coordinates<Prime>> decompose_vartime(const FullCurve<Fp2<Prime>>& curve,
                                             const FullPoint<Fp2<Prime>>& p, const FullPoint<Fp2<Prime>>& q,
                                             const FullPoint<Fp2<Prime>>& r, std::size_t e) {
  const auto found = detail::coordinates_vartime<Ell, Fp2<Prime>>({curve, p, q}, std::array{r}, e);
  if (!found) return found.error();
  return Coordinates<Prime>{detail::words_of<Prime>((*found)[0]), detail::words_of<Prime>((*found)[1])};
}

/// The matrix modulo Ell^e that takes `from`, a basis of the Ell^e-torsion, to `to`, any two points of it.
/// Abscissas fix a matrix only up to its sign, and this is one of the two. The errors are those of
/// decompose_vartime.
template <unsigned Ell, QuadraticField F>
Result<BasisMatrix> basis_matrix_vartime(const Curve<F>& curve, const Basis<F>& from, const Basis<F>& to,
                                         std::size_t e) {
  const auto source = detail::lift_basis(curve, from);
  const F a = source.curve.a();
  if (!(detail::lies_on(a, from) & detail::lies_on(a, to)).reveal()) return Error::not_on_curve;
  auto [group, p, q] = detail::lift_basis(curve, to);
  // Each lift chose its own B. Only the points of order 2, with y = 0, lie on both twists.
  if (const auto scale = F{group.b() * source.curve.b().inverse()}.sqrt()) {
    p.y = p.y * *scale;
    q.y = q.y * *scale;
  } else if (!(p.y.is_zero() & q.y.is_zero()).reveal()) {
    return Error::wrong_order;
  }
  const auto found = detail::coordinates_vartime<Ell>(source, std::array{p, q}, e);
  if (!found) return found.error();
  return BasisMatrix{(*found)[0], (*found)[1], (*found)[2], (*found)[3]};
}

/// The image of a basis under a matrix. The errors are not_on_curve if the three values are not x(P), x(Q)
/// and x(P - Q) on this curve or its twist, and point_at_infinity if an image has no abscissa.
template <InvertibleField F>
Result<Basis<F>> change_basis(const Curve<F>& curve, const Basis<F>& basis, const BasisMatrix& matrix) {
  const auto lifted = detail::lift_basis(curve, basis);
  if (!detail::lies_on(lifted.curve.a(), basis).reveal()) return Error::not_on_curve;
  const FullPoint<F> p = lifted.combination(matrix.a, matrix.b);
  const FullPoint<F> q = lifted.combination(matrix.c, matrix.d);
  return detail::checked_basis(std::array{p.kummer(), q.kummer(), lifted.curve.subtract(p, q).kummer()});
}

}  // namespace sidh
