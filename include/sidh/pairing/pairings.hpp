// The pairings of public points. Weil's is that of weil.hpp. Tate's takes the cubical ladder unless one of P,
// Q and P - Q is the identity or (0, 0), and then it takes Miller's loop. Both give the same values.
#pragma once

#include <array>
#include <cstddef>

#include "../core/factored.hpp"
#include "../core/primality.hpp"
#include "../core/result.hpp"
#include "../curve/full_point.hpp"
#include "../field/roots.hpp"
#include "cubical.hpp"
#include "miller.hpp"
#include "weil.hpp"

namespace sidh {
namespace detail {

/// Its power (p^2 - 1)/n.
template <QuadraticField F>
F reduced_tate(const Fraction<F>& fraction, const TorsionOrder& n) {
  const auto& [numerator, denominator] = fraction;
  if (n.in_p_plus_one)
    return final_exponentiation<F>(numerator * denominator.conjugate(), Smooth{n.cofactor.words()});
  using Base = typename F::Base;
  return F{public_power_of<1, Base>(numerator.norm() * denominator.norm().inverse(), n.cofactor), Base{}};
}

template <QuadraticField F>
Result<F> tate_by_miller_vartime(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                                 const TorsionOrder& n) {
  const auto value = miller_tate_vartime(curve, p, q, n.order);
  if (!value) return value;
  return reduced_tate(Fraction<F>{*value}, n);
}

template <QuadraticField F>
Result<F> tate_by_ladder_vartime(const CubicalBasis<F>& basis, const TorsionOrder& n) {
  const auto [ladder] = basis.template run<1>(CubicalLength{n.order});
  if (!ladder.is_torsion.reveal()) return Error::wrong_order;
  return from_monodromy(reduced_tate(ladder.monodromy, n), n.order);
}

template <Field F>
bool suits_ladder(const Basis<F>& basis) {
  return !(basis.p.is_zero() | basis.q.is_zero() | basis.difference.is_zero()).reveal();
}

template <QuadraticField F>
Result<F> tate_vartime(const Curve<F>& curve, const Basis<F>& basis, const TorsionOrder& n) {
  if (suits_ladder(basis)) {
    const auto own = Curve<F>::from_basis(basis);
    if (!own || *own != curve) return Error::not_on_curve;
    return tate_by_ladder_vartime(CubicalBasis<F>{curve, basis}, n);
  }
  const auto [group, p, q] = lift_basis(curve, basis);
  if (!lies_on(group.a(), basis).reveal()) return Error::not_on_curve;
  return tate_by_miller_vartime(group, p, q, n);
}

template <QuadraticField F>
Result<F> tate_vartime(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                       const TorsionOrder& n) {
  if (curve.contains(p) && curve.contains(q)) {
    // The identity makes all three abscissas zero.
    const Basis<F> basis = to_basis(std::array{p.kummer(), q.kummer(), curve.subtract(p, q).kummer()});
    if (suits_ladder(basis)) return tate_by_ladder_vartime(CubicalBasis<F>{curve.kummer(), basis}, n);
  }
  return tate_by_miller_vartime(curve, p, q, n);
}

/// The reduced Tate pairing over any field of q elements. It is out_of_range unless n divides q - 1.
template <FiniteField F>
Result<F> any_tate_pairing_vartime(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                                   const Natural& n) {
  if constexpr (QuadraticField<F>) {
    if (const auto order = TorsionOrder::of(F::characteristic(), n)) return tate_vartime(curve, p, q, *order);
  }
  const Natural units = field_size<F>() - 1;
  if (n == 0 || units % n != 0) return Error::out_of_range;
  const auto value = miller_tate_vartime(curve, p, q, n);
  if (!value) return value;
  return public_power_of<4>(*value, units / n);
}

template <unsigned Ell, QuadraticField F>
Result<TorsionOrder> pairing_order(std::size_t e) {
  static_assert(is_prime(Ell), "The order of a pairing is a power of a prime.");
  return TorsionOrder::of(F::characteristic(), Ell, e);
}

}  // namespace detail

/// The values and the errors of weil_pairing(), with no promise about time or memory.
template <QuadraticField F>
Result<F> weil_pairing_vartime(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                               const Factored& order) {
  const auto n = detail::TorsionOrder::of(F::characteristic(), order);
  return n ? detail::weil(curve, p, q, n->order) : n.error();
}

template <QuadraticField F>
Result<F> weil_pairing_vartime(const Curve<F>& curve, const Basis<F>& basis, const Factored& order) {
  const auto n = detail::TorsionOrder::of(F::characteristic(), order);
  return n ? detail::weil(curve, basis, n->order) : n.error();
}

/// The reduced Tate pairing of order n, f_P(Q)^((p^2 - 1)/n). Q is any point of the curve; otherwise the
/// errors are those of the Weil pairing.
template <QuadraticField F>
Result<F> tate_pairing_vartime(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                               const Factored& order) {
  const auto n = detail::TorsionOrder::of(F::characteristic(), order);
  return n ? detail::tate_vartime(curve, p, q, *n) : n.error();
}

/// The same from abscissas alone. If P and Q both have order 2, they are taken on the curve with B = 1.
template <QuadraticField F>
Result<F> tate_pairing_vartime(const Curve<F>& curve, const Basis<F>& basis, const Factored& order) {
  const auto n = detail::TorsionOrder::of(F::characteristic(), order);
  return n ? detail::tate_vartime(curve, basis, *n) : n.error();
}

// The same four for the order Ell^e.

template <unsigned Ell, class Prime>
Result<Fp2<Prime>> weil_pairing_vartime(const FullCurve<Fp2<Prime>>& curve, const FullPoint<Fp2<Prime>>& p,
                                        const FullPoint<Fp2<Prime>>& q, std::size_t e) {
  const auto n = detail::pairing_order<Ell, Fp2<Prime>>(e);
  return n ? detail::weil(curve, p, q, n->order) : n.error();
}

template <unsigned Ell, QuadraticField F>
Result<F> weil_pairing_vartime(const Curve<F>& curve, const Basis<F>& basis, std::size_t e) {
  const auto n = detail::pairing_order<Ell, F>(e);
  return n ? detail::weil(curve, basis, n->order) : n.error();
}

template <unsigned Ell, class Prime>
Result<Fp2<Prime>> tate_pairing_vartime(const FullCurve<Fp2<Prime>>& curve, const FullPoint<Fp2<Prime>>& p,
                                        const FullPoint<Fp2<Prime>>& q, std::size_t e) {
  const auto n = detail::pairing_order<Ell, Fp2<Prime>>(e);
  return n ? detail::tate_vartime(curve, p, q, *n) : n.error();
}

template <unsigned Ell, QuadraticField F>
Result<F> tate_pairing_vartime(const Curve<F>& curve, const Basis<F>& basis, std::size_t e) {
  const auto n = detail::pairing_order<Ell, F>(e);
  return n ? detail::tate_vartime(curve, basis, *n) : n.error();
}

}  // namespace sidh
