// What signer and verifier must choose alike: one model of each curve, and one basis of its 2^e-torsion.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "../curve/full_point.hpp"
#include "../curve/isomorphism.hpp"
#include "../curve/torsion_order.hpp"

namespace sidh::detail::sqisign {

template <Field F>
struct CanonicalModel {
  F a;
  Isomorphism<F> map;  // onto it
};

/// A curve has six Montgomery coefficients: each point (r, 0) can be moved to the origin, and x can be
/// negated. The canonical one has the largest encoding. There is none unless the 4-torsion is rational.
template <QuadraticField F>
std::optional<CanonicalModel<F>> canonical_model_vartime(const Curve<F>& curve) {
  const F a = curve.coefficient();
  const auto gap = (a.square() - 4).sqrt();
  if (!gap) return std::nullopt;
  const F r = (*gap - a) / 2;
  const auto scale = (r.square() - 1).sqrt();
  if (!scale) return std::nullopt;
  // Moving r divides x by sqrt(r^2 - 1). The other root is 1/r = -A - r.
  const F other = -a - r;
  const auto model = [&](const Isomorphism<F>& map) {
    return CanonicalModel<F>{Recentred<F>{a, F::one(), map.shift}.a2 / map.scale, map};
  };
  const auto negated = [](const CanonicalModel<F>& m) {
    return CanonicalModel<F>{-m.a, {m.map.shift, -m.map.scale}};
  };
  const CanonicalModel<F> first{a, {F{}, F::one()}};
  const CanonicalModel<F> second = model({r, *scale});
  const CanonicalModel<F> third = model({other, F::i() * *scale * other});
  return std::ranges::max({first, negated(first), second, negated(second), third, negated(third)}, {},
                          [](const CanonicalModel<F>& m) {
                            auto most_significant_first = m.a.to_bytes();
                            std::ranges::reverse(most_significant_first);
                            return most_significant_first;
                          });
}

template <QuadraticField F>
F candidate_abscissa(const F& a, bool a_is_square, unsigned n) {
  return a_is_square ? -a / F{1, n} : n * a;
}

/// The first n in [first, end) whose candidate is no square, and lies on the curve with B = 1.
template <QuadraticField F>
std::optional<unsigned> first_index_vartime(const F& a, bool a_is_square, unsigned first, unsigned end) {
  for (unsigned n = first; n < end; ++n) {
    const F x = candidate_abscissa(a, a_is_square, n);
    if (!x.is_square_vartime() && cubic(a, x).is_square_vartime()) return n;
  }
  return std::nullopt;
}

template <QuadraticField F>
std::uint8_t hint_vartime(const F& a) {
  const bool is_square = a.is_square_vartime();
  return static_cast<std::uint8_t>(2 * first_index_vartime(a, is_square, 1, 128).value_or(0) +
                                   (is_square ? 1 : 0));
}

/// The abscissa that a hint names. Its lowest bit says whether A is a square, and the others give an index n.
/// If they are all zero, n is the first from 128 on that serves. The abscissa must be no square, or its point
/// would be a double or lie above (0, 0). So A = 0 has none: the scheme lists a basis for it, but a curve in
/// canonical form never has that coefficient.
template <QuadraticField F>
std::optional<F> hinted_abscissa_vartime(const F& a, std::uint8_t hint) {
  const bool says_square = hint % 2 == 1;
  if (hint >= 2) {
    const F x = candidate_abscissa(a, says_square, hint / 2U);
    return x.is_square_vartime() ? std::nullopt : std::optional{x};
  }
  if (says_square != a.is_square_vartime()) return std::nullopt;
  const auto n = first_index_vartime(a, says_square, 128, says_square ? 1152 : 384);
  return n ? std::optional{candidate_abscissa(a, says_square, *n)} : std::nullopt;
}

/// An entangled pair (Zanon et al. 2018): the abscissas x and -A - x give points P and R that generate the
/// 2^e-torsion together. A false hint may give points of another order, which a chain then refuses.
template <QuadraticField F>
std::optional<LiftedBasis<F>> hinted_pair_vartime(const Curve<F>& curve, std::size_t e, std::uint8_t hint) {
  const AffineCurve<F> line = to_affine(curve);
  const F a = line.coefficient();
  const auto x = hinted_abscissa_vartime(a, hint);
  if (!x) return std::nullopt;

  const Smooth cofactor{((F::characteristic() + 1) >> e).words()};
  const auto in_torsion = smooth_multiples(line, std::array{Point<F>{*x}, Point<F>{-a - *x}}, cofactor);
  const auto xp = in_torsion[0].abscissa();
  const auto xr = in_torsion[1].abscissa();
  if (!xp || !xr) return std::nullopt;

  // On this twist P has the ordinate 1, which saves a root.
  const auto group = FullCurve<F>::twisted(curve, cubic(a, *xp));
  const auto r = group ? group->lift(*xr) : group.error();
  if (!r) return std::nullopt;
  return LiftedBasis<F>{*group, {*xp, F::one()}, *r};
}

/// The basis is P and Q, where Q is P + R if this is true, and P - R if not. Their abscissas are m - w and
/// m + w, for w = 2B y(P) y(R)/(x(P) - x(R))^2. The scheme subtracts from m its chosen root of w^2.
template <QuadraticField F>
bool takes_sum_vartime(const LiftedBasis<F>& pair) {
  const auto& [curve, p, r] = pair;
  const F w = 2 * curve.b() * p.y * p.z * r.y * r.z * F{p.x * r.z - r.x * p.z}.square().inverse();
  const bool by_real_part = w.is_square_vartime() && !w.real().is_zero().reveal();
  return (by_real_part ? w.real() : -w.imaginary()).is_square_vartime();
}

template <QuadraticField F>
LiftedBasis<F> basis_of_pair(const LiftedBasis<F>& pair, bool takes_sum) {
  return {pair.curve, pair.p, pair.curve.add(pair.p, takes_sum ? pair.q : -pair.q)};
}

template <QuadraticField F>
std::optional<LiftedBasis<F>> hinted_basis_vartime(const Curve<F>& curve, std::size_t e, std::uint8_t hint) {
  const auto pair = hinted_pair_vartime(curve, e, hint);
  return pair ? std::optional{basis_of_pair(*pair, takes_sum_vartime(*pair))} : std::nullopt;
}

}  // namespace sidh::detail::sqisign
