// The Weil pairing of any points, in constant time.
//
// The cubical ladder fails if one of P, Q and P - Q is the identity or T = (0, 0). Those cases are told by
// masks. With the identity the pairing is 1. With T it is that of T and the other point R, which is
// e_2(T, [n/2]R): that is -1 unless [n/2]R is the identity or T, and R's ladder ends on that very point.
#pragma once

#include <array>

#include "../core/factored.hpp"
#include "../core/result.hpp"
#include "../curve/full_point.hpp"
#include "cubical.hpp"

namespace sidh {
namespace detail {

/// Which of P, Q and P - Q are the identity. Their abscissas are then given as zero.
struct Identities {
  Choice p;
  Choice q;
  Choice difference;
};

/// Of any order n > 0. It reveals whether n kills both points, and is otherwise wrong_order.
template <InvertibleField F>
Result<F> weil_of_abscissas(const CubicalBasis<F>& ladders, const Basis<F>& basis,
                            const Identities& identities, const Natural& n) {
  const auto [forward, backward] = ladders.template run<2>(CubicalLength{n});

  const Choice p_is_small = basis.p.is_zero();
  const Choice q_is_small = basis.q.is_zero();
  const Choice is_even = Choice::from_bit(~n.words()[0]);
  const auto kills = [&](Choice is_small, Choice is_identity, Choice by_ladder) {
    return is_identity | (is_small & is_even) | (by_ladder & !is_small);
  };
  if (!(kills(p_is_small, identities.p, forward.is_torsion) &
        kills(q_is_small, identities.q, backward.is_torsion))
           .reveal())
    return Error::wrong_order;

  const Point<F> half = Point<F>::select(q_is_small, forward.end, backward.end);
  const Choice is_one = identities.p | identities.q | identities.difference | (p_is_small & q_is_small) |
                        half.x.is_zero() | half.z.is_zero();
  return F::select(p_is_small | q_is_small | basis.difference.is_zero(),
                   F::select(is_one, F::one(), -F::one()),
                   from_monodromy<F>((forward.monodromy / backward.monodromy).value(), n));
}

/// The ladders share an inversion, which a zero would spoil for all.
template <InvertibleField F>
CubicalBasis<F> ladders_on(const Curve<F>& curve, const Basis<F>& basis) {
  const auto nonzero = [](const F& x) { return F::select(x.is_zero(), F::one(), x); };
  return {curve, {nonzero(basis.p), nonzero(basis.q), basis.difference}};
}

template <InvertibleField F>
Result<F> weil(const Curve<F>& curve, const Basis<F>& basis, const Natural& n) {
  const CubicalBasis<F> ladders = ladders_on(curve, basis);
  if (!lies_on(ladders.curve().coefficient(), basis).reveal()) return Error::not_on_curve;
  return weil_of_abscissas(ladders, basis, {}, n);
}

template <InvertibleField F>
Result<F> weil(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q, const Natural& n) {
  if (!(solves_equation(curve, p) & solves_equation(curve, q)).reveal()) return Error::not_on_curve;
  const FullPoint<F> difference = unchecked_sum(curve, p, -q);
  const auto finite = [](const FullPoint<F>& r) {
    return Point<F>::select(r.z.is_zero(), {F{}}, {r.x, r.z});
  };
  const Basis<F> basis = to_basis(std::array{finite(p), finite(q), finite(difference)});
  return weil_of_abscissas(ladders_on(curve.kummer(), basis), basis,
                           {p.z.is_zero(), q.z.is_zero(), difference.z.is_zero()}, n);
}

/// Runs work(), a block on secrets, and overwrites its stack, with room for a ladder in lanes.
/// tests/trust/ctidh_secrets.cpp checks the size.
template <Field F, class Work>
auto on_secrets(Work work) {
  return with_burnt_stack<24576 + 160 * sizeof(F)>(work);
}

}  // namespace detail

/// The Weil pairing of order n, (-1)^n f_P(Q)/f_Q(P). The errors are out_of_range if n is 1 or divides
/// neither p + 1 nor p - 1, not_on_curve, and wrong_order unless n kills both points. It reveals that
/// verdict, and nothing else of the curve or the points.
template <QuadraticField F>
Result<F> weil_pairing(const FullCurve<F>& curve, const FullPoint<F>& p, const FullPoint<F>& q,
                       const Factored& order) {
  const auto n = detail::TorsionOrder::of(F::characteristic(), order);
  if (!n) return n.error();
  return detail::on_secrets<F>([&] { return detail::weil(curve, p, q, n->order); });
}

/// The same from abscissas alone, on the curve or its twist. They fix P and Q up to a common sign, which
/// does not change the pairing.
template <QuadraticField F>
Result<F> weil_pairing(const Curve<F>& curve, const Basis<F>& basis, const Factored& order) {
  const auto n = detail::TorsionOrder::of(F::characteristic(), order);
  if (!n) return n.error();
  return detail::on_secrets<F>([&] { return detail::weil(curve, basis, n->order); });
}

}  // namespace sidh
