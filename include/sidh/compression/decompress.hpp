// Using a compressed key: decompressing it, or agreeing straight from it.
#pragma once

#include <array>

#include "../curve/full_point.hpp"
#include "../protocol/exchange.hpp"
#include "compressed_key.hpp"

namespace sidh {
namespace detail {

/// A BasisTest (canonical_basis.hpp) that needs no key: it multiplies each point down to the order ell.
template <class Set, Party Owner>
struct TestByMultiplication {
  using Torsion = CarriedTorsion<Set, Owner>;
  using F = FieldOf<Set>;

  struct Candidate {
    Point<F> torsion;
    Point<F> bottom;
  };

  [[nodiscard]] Point<F> without_cofactor(const F& x) const {
    return smooth_multiple(curve, Point<F>{x}, Torsion::cofactor);
  }

  Result<Candidate> candidate_vartime(const F& x) const {
    const Point<F> torsion = without_cofactor(x);
    const Point<F> bottom = repeated_multiple<Torsion::ell>(curve, torsion, Torsion::e - 1);
    if (!repeated_multiple<Torsion::ell>(curve, bottom, 1).is_identity().reveal())
      return Error::not_supersingular;
    return Candidate{torsion, bottom};
  }

  static bool has_full_order(const Candidate& candidate) { return !candidate.bottom.is_identity().reveal(); }
  static bool independent(const Candidate& first, const Candidate& second) {
    return first.bottom != second.bottom;
  }

  AffineCurve<F> curve;
};

/// The points that a description names, if its hints are the canonical ones.
template <class Set, Party Owner>
Result<Peer<FieldOf<Set>>> rebuild_vartime(const KeyDescription<Set, Owner>& description) {
  using F = FieldOf<Set>;
  using Rule = CanonicalBasis<Set, Owner>;
  const auto& [a, hints, matrix] = description;
  const auto basis = Rule::from_hints_vartime(a, hints);
  if (!basis) return basis.error();
  const Curve<F> curve = *Curve<F>::from_coefficient(a);
  const TestByMultiplication<Set, Owner> test{to_affine(curve)};
  const auto found = Rule::search_vartime(a, test);
  if (!found) return found.error();
  if (found->hints != hints) return Error::not_canonical;
  const Basis<F> torsion = to_basis(
      std::array{found->first.torsion, found->second.torsion, test.without_cofactor(basis->difference)});

  // On the twist by f(x), which is a square, the first point is (x, 1).
  const auto group = *FullCurve<F>::twisted(curve, cubic(a, torsion.p));
  const FullPoint<F> first{torsion.p, F::one()};
  const FullPoint<F> second = group.partner(first, torsion);
  const auto combination = [&](const auto& m, const auto& n) {
    return group.add(group.multiply(first, Scalar{m.value()}.trimmed_vartime()),
                     group.multiply(second, Scalar{n.value()}.trimmed_vartime()));
  };
  const FullPoint<F> p = combination(matrix.a0, matrix.b0);
  const FullPoint<F> q = combination(matrix.a1, matrix.b1);
  return Peer<F>{test.curve, to_basis(std::array{p.kummer(), q.kummer(), group.subtract(p, q).kummer()})};
}

/// The group of S1 + [ratio]S2 if `by_first` is set, and otherwise that of S2 + [ratio]S1. Both are secret.
template <class Residue>
struct KernelRatio {
  Choice by_first;
  Residue ratio;
};

/// The kernel P + [k]Q is [m]S1 + [n]S2, where S1 and S2 are the basis that the matrix refers to. The
/// matrix is invertible, so m or n is a unit to divide by.
template <class Residue>
KernelRatio<Residue> kernel_ratio(const Matrix<Residue>& matrix, Bytes secret) {
  const Residue k{limbs_from_bytes<Residue::limbs>(secret)};
  const Residue m = matrix.a0 + k * matrix.a1;
  const Residue n = matrix.b0 + k * matrix.b1;
  const Choice by_m = m.is_unit();
  return {by_m, Residue::select(by_m, n, m) * Residue::select(by_m, m, n).inverse()};
}

}  // namespace detail

/// A key that gives the same shared secrets and compresses to the same bytes as the original, whose
/// two points it has times one unit. It accepts exactly what compress() can produce.
template <class Set, Party Owner>
Result<PublicKey<Set, Owner>> decompress(const Compressed<PublicKey<Set, Owner>>& key) {
  const auto peer =
      detail::rebuild_vartime(*Compressed<PublicKey<Set, Owner>>::decode(detail::Unchecked{}, key.bytes()));
  if (!peer) return peer.error();
  return PublicKey<Set, Owner>::from_basis(peer->basis);
}

/// Exchange::agree() on a compressed key, with one ladder. It does not check that the hints are the
/// canonical ones, only that they name two points; if not, the result is no_canonical_basis.
template <class Set, Party Who>
Result<SharedSecret<Set>> agree(const SecretKey<Set, Who>& secret,
                                const Compressed<PublicKey<Set, other(Who)>>& key) {
  using Torsion = detail::CarriedTorsion<Set, other(Who)>;
  using Residue = typename Torsion::Residue;
  const auto description = *Compressed<PublicKey<Set, other(Who)>>::decode(detail::Unchecked{}, key.bytes());
  const auto found =
      detail::CanonicalBasis<Set, other(Who)>::from_hints_vartime(description.a, description.hints);
  if (!found) return found.error();
  const auto curve = detail::to_affine(*Curve<detail::FieldOf<Set>>::from_coefficient(description.a));

  return detail::with_burnt_stack<detail::stack_to_burn<Set>>([&] {
    const auto [by_first, ratio] = detail::kernel_ratio(description.matrix, secret.bytes());
    auto basis = *found;
    detail::swap_if(!by_first, basis.p, basis.q);
    const auto point =
        detail::basis_combination(curve, basis, Scalar{ratio.value()}.truncated(Residue::bits));
    const auto [codomain, kernel_is_exact] = detail::PartyWalk<Set, Who>::from_kernel(
        curve, detail::smooth_multiple(curve, point, Torsion::cofactor));
    return detail::shared_secret_of<Set>(codomain, kernel_is_exact);
  });
}

}  // namespace sidh
