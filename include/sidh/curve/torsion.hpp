// Torsion bases on any supersingular curve.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>

#include "../core/result.hpp"
#include "../field/fp2.hpp"
#include "../field/scattered.hpp"
#include "curve.hpp"
#include "ladder.hpp"

namespace sidh {
namespace detail {

/// p + 1 or p - 1: the exponent of a supersingular curve over Fp2, or that of its twist.
template <class Prime>
constexpr Limbs<Modulus<Prime>::limbs> group_exponent(bool p_plus_one) {
  return p_plus_one ? Modulus<Prime>::p_plus_one : Modulus<Prime>::p_minus_one;
}

/// n / ell^e, if that is an integer.
template <std::size_t N>
constexpr std::optional<Limbs<N>> cofactor_of(Limbs<N> n, unsigned ell, std::size_t e) {
  for (; e > 0; --e) {
    if (divide_vartime(n, ell) != 0) return std::nullopt;
  }
  return n;
}

/// A power of a prime that divides p + 1 or p - 1.
template <class Prime>
struct TorsionOrder {
  /// It is out_of_range if the power is 0 or 1, or divides neither.
  static Result<TorsionOrder> of(unsigned ell, std::size_t e) {
    if (ell < 2 || e == 0) return Error::out_of_range;
    for (const bool p_plus_one : {true, false}) {
      const auto cofactor = cofactor_of(group_exponent<Prime>(p_plus_one), ell, e);
      if (cofactor) return TorsionOrder{power<Modulus<Prime>::limbs>(ell, e), *cofactor, p_plus_one};
    }
    return Error::out_of_range;
  }

  Limbs<Modulus<Prime>::limbs> order;
  Limbs<Modulus<Prime>::limbs> cofactor;
  bool in_p_plus_one;
};

/// A public positive integer as 2^twos 3^threes rest, since doublings and triplings beat a ladder.
template <std::size_t N>
struct Smooth {
  constexpr explicit Smooth(const Limbs<N>& n) : twos{trailing_zeros_vartime(n)}, rest{shift_right(n, twos)} {
    for (; const auto third = cofactor_of(rest, 3, 1); ++threes) rest = *third;
  }

  std::size_t twos;
  std::size_t threes = 0;
  Limbs<N> rest;
};

/// [k]P.
template <Field F, class AnyCurve, std::size_t N>
Point<F> smooth_multiple(const AnyCurve& curve, Point<F> p, const Smooth<N>& k) {
  p = repeated_multiple<3>(curve, repeated_multiple<2>(curve, p, k.twos), k.threes);
  return k.rest == Limbs<N>{1} ? p : multiple(curve, p, Scalar{k.rest}.trimmed_vartime());
}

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

/// For a P that n kills: whether its order is n, and if a Q of order n is given, whether their groups
/// share only the identity. Both are decided at each prime factor of n.
template <Field F, class AnyCurve>
bool extends_basis_vartime(const AnyCurve& curve, const Point<F>& p, const std::optional<Point<F>>& q,
                           unsigned n) {
  for (unsigned ell = 2, rest = n; rest > 1; ++ell) {
    if (rest % ell != 0) continue;
    while (rest % ell == 0) rest /= ell;
    const Scalar cofactor = Scalar{n / ell}.trimmed_vartime();
    const Point<F> low = multiple(curve, p, cofactor);
    if (low.is_identity().reveal()) return false;
    if (q && same_subgroup(curve, multiple(curve, *q, cofactor), low, ell).reveal()) return false;
  }
  return true;
}

inline constexpr unsigned small_candidates = 256;

/// The abscissas from which a basis is made. The small ones come first because users have stored
/// coordinates in the bases that they give. On some primes none of them serves: see scattered.hpp.
template <class F>
F basis_candidate(unsigned index) {
  return index < small_candidates ? F{index % 16, 1 + index / 16} : scattered_element<F>(index);
}

/// x(P - Q), from x(P) ≠ x(Q) and the product y(P) y(Q).
template <Field F>
F difference_abscissa(const F& a, const F& p, const F& q, const F& ordinates) {
  const Chord<F> chord{a, Point<F>{p}, q};
  return (chord.even + ordinates + ordinates) * chord.denominator.inverse();
}

}  // namespace detail

/// A basis of the Ell^e-torsion of a supersingular curve, or of its twist if the torsion lies
/// there. The same curve always gives the same basis. The errors are out_of_range if e = 0 or Ell^e
/// divides neither p + 1 nor p - 1, and not_supersingular if the curve lacks that torsion.
template <unsigned Ell, class Prime>
Result<Basis<Fp2<Prime>>> torsion_basis_vartime(const Curve<Fp2<Prime>>& curve, std::size_t e) {
  using F = Fp2<Prime>;
  const auto torsion = detail::TorsionOrder<Prime>::of(Ell, e);
  if (!torsion) return torsion.error();

  const detail::Smooth factors{torsion->cofactor};
  const auto line = detail::to_affine(curve);
  const F a = line.coefficient();
  F first;
  std::optional<Point<F>> first_bottom;
  // For a prime Ell, a random point serves with a chance of 1/4 or more. So the 256 scattered
  // candidates fail with a chance near 2^-100.
  for (unsigned index = 0; index < detail::small_candidates + 256; ++index) {
    const auto point = detail::smooth_multiple(line, Point<F>{detail::basis_candidate<F>(index)}, factors);
    const auto bottom = detail::repeated_multiple<Ell>(line, point, e - 1);
    if (!detail::has_order<Ell>(line, bottom).reveal()) continue;
    if (!detail::extends_basis_vartime(line, bottom, first_bottom, Ell)) continue;
    const F x = *point.abscissa();
    if (!first_bottom) {
      first = x;
      first_bottom = bottom;
    } else if (const auto ordinates = (detail::cubic(a, first) * detail::cubic(a, x)).sqrt()) {
      return Basis<F>{first, x, detail::difference_abscissa(a, first, x, *ordinates)};
    }
  }
  return Error::not_supersingular;
}

}  // namespace sidh
