// Compressing a public key, with or without its secret.
#pragma once

#include "../protocol/exchange.hpp"
#include "compressed_key.hpp"
#include "dual_walk.hpp"
#include "reverse_decomposition.hpp"

namespace sidh {
namespace detail {

/// Pairings and logarithms go deeper than a walk.
template <class Set>
inline constexpr std::size_t compression_stack_to_burn = 3 * stack_to_burn<Set> / 2;

template <class Set, Party Owner>
Result<KeyDescription<Set, Owner>> describe_key_vartime(const PublicKey<Set, Owner>& key) {
  const auto peer = peer_of(key.basis());
  if (!peer) return peer.error();
  const auto a = peer->curve.coefficient();
  if (const auto curve = curve_with_canonical_basis(a); !curve) return curve.error();
  const BasisPairing<Set, Owner> pairing{*peer};
  if (!pairing.is_defined()) return Error::wrong_order;

  const auto unchanged = [](const FieldOf<Set>& x) { return x; };
  auto description =
      ReverseDecomposition<Set, Owner, decltype(unchanged)>{pairing, unchanged}.describe_vartime(a);
  if (description) return description;
  // Points that are no basis make every curve look as if it had none.
  const auto checked = peer_with_checked_points(key);
  return checked ? description.error() : checked.error();
}

/// The same description, by the dual isogeny where that can be done. The time depends on the public key
/// alone.
template <class Set, Party Who>
Result<KeyDescription<Set, Who>> describe_own_key_vartime(const SecretKey<Set, Who>& secret) {
  if (DualWalk<Set, Who>::is_available()) {
    const DualWalk<Set, Who> dual{secret};
    if (const auto curve = curve_with_canonical_basis(dual.coefficient()); !curve) return curve.error();
    const ReverseDecomposition<Set, Who, DualWalk<Set, Who>> decomposition{
        CompressionTables<Set, Who>::get().start, dual};
    // On a toy prime, a point may be pulled back to the identity.
    if (auto description = decomposition.describe_vartime(dual.coefficient())) return description;
  }
  return describe_key_vartime(Exchange<Set>::public_key(secret));
}

template <class Set, Party Owner>
Result<Compressed<PublicKey<Set, Owner>>> encoded(const Result<KeyDescription<Set, Owner>>& description) {
  if (!description) return description.error();
  return Compressed<PublicKey<Set, Owner>>::encode(Unchecked{}, *description);
}

}  // namespace detail

/// Its time depends on the key, which is public. The errors are singular_curve, wrong_order,
/// dependent_points and no_canonical_basis; an honest key meets only the last, and only on a toy
/// prime.
template <class Set, Party Owner>
Result<Compressed<PublicKey<Set, Owner>>> compress(const PublicKey<Set, Owner>& key) {
  return detail::encoded(detail::describe_key_vartime(key));
}

/// The bytes of compress(public_key(secret)), sooner. Its time depends on the public key alone.
template <class Set, Party Who>
Result<Compressed<PublicKey<Set, Who>>> compressed_public_key(const SecretKey<Set, Who>& secret) {
  return detail::with_burnt_stack<detail::compression_stack_to_burn<Set>>(
      [&] { return detail::encoded(detail::describe_own_key_vartime(secret)); });
}

}  // namespace sidh
