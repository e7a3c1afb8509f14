// Public-key validation (Costello-Longa-Naehrig 2016, section 9).
#pragma once

#include <array>

#include "../core/random.hpp"
#include "../curve/supersingular.hpp"
#include "../curve/torsion.hpp"
#include "rounds.hpp"

namespace sidh::detail {

struct BasisVerdict {
  Choice exact_orders;
  Choice independent;
};

/// Whether P and Q have the exact order of the torsion that Data describes, and span as much of it
/// as the public basis does. Their lowest multiples decide, so no pairing is needed.
template <class Data, Field F>
BasisVerdict test_basis(const Peer<F>& peer) {
  constexpr unsigned ell = Data::degree;
  constexpr std::size_t depth = Data::independence_exponent;
  const auto exact = [&](const Point<F>& point) {
    return has_order<ell>(peer.curve, repeated_multiple<ell>(peer.curve, point, depth - 1));
  };
  const auto [p, q] = repeated_multiples<ell>(
      peer.curve, std::array{Point<F>{peer.basis.p}, Point<F>{peer.basis.q}}, Data::exponent - depth);
  return {exact(p) & exact(q), !same_subgroup(peer.curve, p, q, ell)};
}

/// The decoded key, if its points pass.
template <class Set, Party Owner>
Result<Peer<FieldOf<Set>>> peer_with_checked_points(const PublicKey<Set, Owner>& key) {
  auto peer = peer_of(key.basis());
  if (!peer) return peer;
  const auto [exact_orders, independent] = test_basis<Side<Set, other(Owner)>>(*peer);
  if (!exact_orders.reveal()) return Error::wrong_order;
  if (!independent.reveal()) return Error::dependent_points;
  return peer;
}

/// With a basis of order n, the number of points is a multiple of n^2, like that of a supersingular
/// curve. If n^2 exceeds 4p, the width of Hasse's interval, the two numbers are one.
template <class Set, class Data>
inline constexpr bool basis_proves_supersingular =
    Data::independence_exponent == 1 &&
    2 * (Residue<Data::degree, Data::exponent>::bits - 1) >= Modulus<typename Set::Prime>::bits + 2;

template <class Set, Party Owner, RandomSource Random>
Result<void> validate_key_vartime(const PublicKey<Set, Owner>& key, Random& random) {
  const auto peer = peer_with_checked_points(key);
  if (!peer) return peer.error();
  const auto [numerator, denominator] = j_of(peer->curve.projective());
  if ((numerator * denominator.conjugate()).imaginary().is_zero().reveal()) return Error::subfield_curve;
  if (basis_proves_supersingular<Set, Side<Set, other(Owner)>>) return {};
  using M = Modulus<typename Set::Prime>;
  static constexpr Smooth exponent{Set::torsion_in_p_plus_one ? M::prime().p_plus_one
                                                              : subtract(M::prime().p, {1})};
  if (!passes_probes_vartime(peer->curve, exponent, M::bits, random)) return Error::not_supersingular;
  return {};
}

}  // namespace sidh::detail
