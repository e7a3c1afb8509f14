// What signer and verifier must choose alike: one model of each curve, and one basis of its 2^e-torsion.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <sidh/sidh.hpp>

namespace sqisign {

/// A curve has six Montgomery coefficients: each point (r, 0) can be moved to the origin, and x can be
/// negated. The canonical one has the largest encoding. There is none unless the 4-torsion is rational.
template <class F>
std::optional<F> canonical_coefficient(const sidh::Curve<F>& curve) {
  const F a = curve.coefficient();
  const auto gap = (a.square() - 4).sqrt();
  if (!gap) return std::nullopt;
  const F r = (*gap - a) / 2;
  const auto scale = (r.square() - 1).sqrt();
  if (!scale) return std::nullopt;
  // Moving r gives (A + 3r)/sqrt(r^2 - 1), and the other root is 1/r.
  const F b = (a + 3 * r) / *scale;
  const F c = (a * r + 3) / (F::i() * *scale);
  return std::ranges::max({a, -a, b, -b, c, -c}, {}, [](const F& x) {
    auto most_significant_first = x.to_bytes();
    std::ranges::reverse(most_significant_first);
    return most_significant_first;
  });
}

/// Of w and -w, whether the scheme takes w for the root of w^2.
template <class F>
bool is_chosen_root(const F& w) {
  const bool by_real_part = w.is_square_vartime() && !w.real().is_zero().reveal();
  return (by_real_part ? w.real() : -w.imaginary()).is_square_vartime();
}

/// x^3 + Ax^2 + x.
template <class F>
F cubic(const F& a, const F& x) {
  return ((x + a) * x + 1) * x;
}

/// The abscissa that a hint names. Its lowest bit says whether A is a square, and the others give an index n.
/// If they are all zero, n is the first from 128 on that serves. The abscissa must be no square, or its point
/// would be a double or lie above (0, 0). So A = 0 has none: the scheme lists a basis for it, but a curve in
/// canonical form never has that coefficient.
template <class F>
std::optional<F> hinted_abscissa(const F& a, std::uint8_t hint) {
  const bool says_square = hint % 2 == 1;
  const auto candidate = [&](unsigned n) { return says_square ? -a / F{1, n} : n * a; };
  if (hint >= 2) {
    const F x = candidate(hint / 2U);
    return x.is_square_vartime() ? std::nullopt : std::optional{x};
  }
  if (says_square != a.is_square_vartime()) return std::nullopt;
  for (unsigned n = 128; n < 128U + (says_square ? 1024 : 256); ++n) {
    const F x = candidate(n);
    if (!x.is_square_vartime() && cubic(a, x).is_square_vartime()) return x;
  }
  return std::nullopt;
}

/// Two points with both coordinates, and the twist that they lie on.
template <class F>
struct FullBasis {
  sidh::FullCurve<F> group;
  sidh::FullPoint<F> p;
  sidh::FullPoint<F> q;
};

/// An entangled basis (Zanon et al. 2018): the abscissas x and -A - x give points P and R that generate the
/// torsion together, and Q is P + R or P - R. A false hint may give points of another order, which a chain
/// then refuses.
template <class F>
std::optional<FullBasis<F>> hinted_basis(const sidh::Curve<F>& curve, std::size_t e, std::uint8_t hint) {
  const F a = curve.coefficient();
  const auto x = hinted_abscissa(a, hint);
  if (!x) return std::nullopt;

  // p + 1 is a small odd number times a power of 2.
  sidh::Natural odd = (F::characteristic() + 1) >> e;
  std::size_t doublings = 0;
  for (; odd.words()[0] % 2 == 0; odd = odd >> 1) ++doublings;
  const auto in_torsion = [&](const F& abscissa) {
    const auto multiple = sidh::ladder(curve, sidh::Point<F>{abscissa}, sidh::Scalar{odd}.trimmed_vartime());
    return curve.doubled(multiple, doublings).abscissa();
  };
  const auto xp = in_torsion(*x);
  const auto xr = in_torsion(-a - *x);
  if (!xp || !xr) return std::nullopt;

  // On this twist P has the ordinate 1, which saves a root.
  const auto group = sidh::FullCurve<F>::twisted(curve, cubic(a, *xp));
  if (!group) return std::nullopt;
  const sidh::FullPoint<F> p{*xp, F::one()};
  const auto r = group->lift(*xr);
  if (!r) return std::nullopt;

  // x(P + R) and x(P - R) are m - w and m + w, for w = 2B y(P) y(R)/(x(P) - x(R))^2. Q has m minus the chosen
  // root of w^2.
  const F w = 2 * group->b() * r->y / (*xp - *xr).square();
  return FullBasis<F>{*group, p, group->add(p, is_chosen_root(w) ? *r : -*r)};
}

}  // namespace sqisign
