// A basis of the 2^e-torsion from a few Legendre symbols (Zanon et al. 2018, section 3).
//
// Let P = (x, y) have x = -A/(1 + w^2). Then R = (w^2 x, wy) is on the curve too, and its abscissa is -A - x.
// If x is no square, neither point is a double. Nor is their difference, since (x - r)(w^2 x - r) = -y^2/x is
// no square at either other root r of the cubic. So P and R generate the group modulo its doubles, and their
// multiples by the cofactor are a basis. The line through them gives x(P - R) = y^2/(x^2 (1 - w)^2) with no
// root. That is a square, which puts P - R above (0, 0).
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "../core/unchecked.hpp"
#include "../field/concepts.hpp"
#include "torsion_order.hpp"

namespace sidh {
namespace detail {

/// P, P - R and R, if x is no square and belongs to a point of the curve with B = 1.
template <QuadraticField F>
std::optional<std::array<Point<F>, 3>> entangled_points_vartime(const Point<F>& p, const F& w) {
  const F xz = p.x * p.z;
  if (xz.is_square_vartime()) return std::nullopt;
  const Point<F> r{p.x * w.square(), p.z};
  const F quadratic = p.z.square() - p.x * r.x;  // (x^2 + Ax + 1) z^2
  if (quadratic.is_square_vartime()) return std::nullopt;
  return std::array{p, Point<F>{quadratic, xz * F{F::one() - w}.square()}, r};
}

}  // namespace detail

/// The basis below, for a caller whose next step checks the orders anyway, as a chain or a pairing does. On
/// an ordinary curve it gives not_supersingular, or points of another order.
template <QuadraticField F>
Result<Basis<F>> entangled_basis_vartime(const Curve<F>& curve, std::size_t e, unchecked_t /*tag*/) {
  const Natural exponent = detail::untwisted_exponent(F::characteristic());
  if (e == 0 || e > detail::trailing_zeros_vartime(exponent)) return Error::out_of_range;
  const detail::Smooth cofactor{(exponent >> e).words()};

  // For A = 0 it is w that is fixed, by w^2 = -1, and x that is free.
  const F a = detail::times<2>(F{curve.a_plus_2c() + curve.a_minus_2c()});  // over four_c()
  const std::optional<F> fixed_w = a.is_zero().reveal() ? std::optional{*F{-F::one()}.sqrt()} : std::nullopt;

  // A quarter of all candidates serve. Squaring soon takes them away from the small elements, which do not
  // behave like random ones (field/scattered.hpp), and the growing addend keeps them out of short cycles.
  F addend = F::i() + F::one();
  F t = addend;
  for (unsigned trial = 0; trial < 512; ++trial, addend = addend + F::one()) {
    const F tt = t.square();
    auto points = fixed_w ? detail::entangled_points_vartime(Point<F>{t}, *fixed_w)
                          : detail::entangled_points_vartime<F>({-a, curve.four_c() * (tt + F::one())}, t);
    t = tt + addend;
    if (!points) continue;
    for (Point<F>& point : *points) point = detail::smooth_multiple(curve, point, cofactor);
    if (auto basis = detail::checked_basis(*points)) return basis;
    break;
  }
  return Error::not_supersingular;
}

/// A basis of the 2^e-torsion of a supersingular curve, with Q above (0, 0). The same curve always gives the
/// same basis. The errors are out_of_range if e = 0 or 2^e divides neither p + 1 nor p - 1, and
/// not_supersingular.
template <QuadraticField F>
Result<Basis<F>> entangled_basis_vartime(const Curve<F>& curve, std::size_t e) {
  auto basis = entangled_basis_vartime(curve, e, unchecked);
  if (!basis) return basis;
  const auto [p, q] = detail::repeated_multiples<2>(
      detail::to_affine(curve), std::array{Point<F>{basis->p}, Point<F>{basis->q}}, e - 1);
  const Choice is_basis = detail::has_order<2>(curve, p) & !p.x.is_zero() & q.x.is_zero() & !q.z.is_zero();
  if (!is_basis.reveal()) return Error::not_supersingular;
  return basis;
}

}  // namespace sidh
