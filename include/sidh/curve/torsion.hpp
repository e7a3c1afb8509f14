// Torsion bases on any supersingular curve.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "../core/primality.hpp"
#include "../core/result.hpp"
#include "../field/fp2.hpp"
#include "../field/scattered.hpp"
#include "curve.hpp"
#include "ladder.hpp"
#include "torsion_order.hpp"

namespace sidh {
namespace detail {

/// Whether two points of the prime order `ell` generate one group. The time depends on ell alone.
template <Field F, class AnyCurve>
Choice same_subgroup(const AnyCurve& curve, const Point<F>& p, const Point<F>& q, unsigned ell) {
  Choice found = same_point(p, q);
  Point<F> previous = p;
  Point<F> current = curve.doubled(p);
  for (unsigned k = 2; 2 * k < ell; ++k) {
    found = found | same_point(current, q);
    previous = std::exchange(current, differential_add(current, p, previous));
  }
  return found;
}

inline constexpr unsigned small_candidates = 256;

/// The abscissas from which a basis is made. The small ones come first because users have stored
/// coordinates in the bases that they give. On some primes none of them serves: see scattered.hpp.
template <QuadraticField F>
F basis_candidate(unsigned index) {
  using Base = typename F::Base;
  return index < small_candidates ? F{Base{index % 16}, Base{1 + index / 16}} : scattered_element<F>(index);
}

/// x(P - Q), from x(P) ≠ x(Q) and the product y(P) y(Q).
template <Field F>
F difference_abscissa(const F& a, const F& p, const F& q, const F& ordinates) {
  const Chord<F> chord{a, Point<F>{p}, q};
  return (chord.even + ordinates + ordinates) * chord.denominator.inverse();
}

/// Two different abscissas as a Basis, if they lie on one twist.
template <FieldWithRoots F>
std::optional<Basis<F>> basis_through_vartime(const F& a, const F& p, const F& q) {
  const auto ordinates = F{cubic(a, p) * cubic(a, q)}.sqrt();
  if (!ordinates) return std::nullopt;
  return Basis<F>{p, q, difference_abscissa(a, p, q, *ordinates)};
}

/// torsion_basis_vartime, for a prime ell that is given at run time.
template <QuadraticField F>
Result<Basis<F>> search_basis_vartime(const Curve<F>& curve, unsigned ell, std::size_t e) {
  const auto torsion = TorsionOrder::of(F::characteristic(), ell, e);
  if (!torsion) return torsion.error();

  const Smooth cofactor{torsion->cofactor.words()};
  const auto line = to_affine(curve);
  F first;
  std::optional<Point<F>> first_bottom;
  // A random point serves with a chance of 1/4 or more. So the 256 scattered
  // candidates fail with a chance near 2^-100.
  for (unsigned index = 0; index < small_candidates + 256; ++index) {
    const auto point = smooth_multiple(line, Point<F>{basis_candidate<F>(index)}, cofactor);
    const auto bottom = repeated_multiple(line, point, ell, e - 1);
    if (!has_order(line, bottom, ell).reveal()) continue;
    if (first_bottom && same_subgroup(line, *first_bottom, bottom, ell).reveal()) continue;
    const F x = *point.abscissa();
    if (!first_bottom) {
      first = x;
      first_bottom = bottom;
    } else if (const auto basis = basis_through_vartime(line.coefficient(), first, x)) {
      return *basis;
    }
  }
  return Error::not_supersingular;
}

}  // namespace detail

/// A basis of the Ell^e-torsion of a supersingular curve, or of its twist if the torsion lies
/// there. The same curve always gives the same basis. The errors are out_of_range if e = 0 or Ell^e
/// divides neither p + 1 nor p - 1, and not_supersingular if the curve lacks that torsion.
template <unsigned Ell, class Prime>
Result<Basis<Fp2<Prime>>> torsion_basis_vartime(const Curve<Fp2<Prime>>& curve, std::size_t e) {
  static_assert(detail::is_prime(Ell), "Ell must be a prime. Give any other order as a Factored.");
  return detail::search_basis_vartime(curve, Ell, e);
}

}  // namespace sidh
