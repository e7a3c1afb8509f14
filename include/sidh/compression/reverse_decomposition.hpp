// Finding the matrix of a key: four pairings and four logarithms.
//
// On a supersingular curve, the Tate pairing of P with any point S is a power w(P, [cofactor]S) of
// the Weil pairing. So the logarithms of the pairings of P and Q with S1 and S2 are the entries of
// the matrix times one common unit, whatever their base, and no cofactor is ever cleared (the
// "reverse decomposition" of Zanon et al. 2018, section 2).
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "../pairing/cubical.hpp"
#include "../pairing/discrete_log.hpp"
#include "../protocol/rounds.hpp"
#include "canonical_basis.hpp"

namespace sidh::detail {

/// Pairs both points of a public basis with any third point, in constant time.
template <class Set, Party Owner>
class BasisPairing {
  using Torsion = CarriedTorsion<Set, Owner>;
  using Prime = typename Set::Prime;
  using F = FieldOf<Set>;

 public:
  /// A point S, by its abscissa and by y(P) y(S), with its two pairings.
  struct Paired {
    F x;
    F ordinates;
    std::array<F, 2> values;
  };

  explicit BasisPairing(const Peer<F>& key)
      : a_{key.curve.coefficient()},
        yy_{cubic(a_, key.basis.p)},
        q_over_p_{Chord<F>{a_, Point<F>{key.basis.p}, key.basis.q}.ordinates(Point<F>{key.basis.difference}) /
                  (yy_ + yy_)},
        with_p_{key.curve, key.basis.p, Torsion::e},
        with_q_{key.curve, key.basis.q, Torsion::e} {}

  [[nodiscard]] bool is_defined() const { return with_p_.is_defined() && with_q_.is_defined(); }

  /// Of the two points with abscissa x, pairs the one that makes the first imaginary part that is
  /// not zero even. So the values depend on the key alone, and not on how x was reached. They are zero if
  /// there is no such point on the twist that P lies on.
  [[nodiscard]] Paired pair(const F& x) const {
    const F product = yy_ * cubic(a_, x);
    const F ordinates = quadratic_root<Prime>(product);
    const Choice exists = equal(ordinates.square(), product);
    const F first = F::select(exists, reduced(with_p_, x, ordinates), F{});
    const F second = reduced(with_q_, x, ordinates * q_over_p_);
    const Choice negate = F{first.imaginary(), second.imaginary()}.is_odd();
    return {x,
            F::select(negate, -ordinates, ordinates),
            {F::select(negate, first.conjugate(), first), F::select(negate, second.conjugate(), second)}};
  }

  /// Whether x(S1 - S2) has this value, for the signs that pair() chose.
  Choice have_difference(const Paired& first, const Paired& second, const F& difference) const {
    const F twice_product = Chord<F>{a_, Point<F>{first.x}, second.x}.ordinates(Point<F>{difference});
    return equal<F>(twice_product * yy_, times<2>(first.ordinates * second.ordinates));
  }

  /// The pairing of P with Q, whose abscissa is given.
  [[nodiscard]] F own_pairing(const F& q) const { return reduced(with_p_, q, yy_ * q_over_p_); }

 private:
  using Pairing = CubicalPairing<Torsion::ell, Prime>;

  [[nodiscard]] F reduced(const Pairing& pairing, const F& x, const F& ordinates) const {
    return final_exponentiation(pairing.unreduced(a_, x, ordinates), Torsion::cofactor);
  }

  F a_;
  F yy_;        // y(P)^2
  F q_over_p_;  // y(Q)/y(P)
  Pairing with_p_;
  Pairing with_q_;
};

/// What compression keeps for one party's keys. It is built on first use, once, by whichever
/// thread comes first. It is never destroyed, since a destructor or a thread may use it after main().
template <class Set, Party Owner>
struct CompressionTables {
  using Torsion = CarriedTorsion<Set, Owner>;
  using Logarithms = DiscreteLog<Torsion::ell, typename Set::Prime>;

  static const CompressionTables& get() {
    static const auto* const tables = new CompressionTables{starting_basis<Set, other(Owner)>()};
    return *tables;
  }

  explicit CompressionTables(const Basis<FieldOf<Set>>& basis)
      : start{*peer_of(basis)}, logarithms{*Logarithms::for_base(start.own_pairing(basis.q), Torsion::e)} {}

  BasisPairing<Set, Owner> start;  // on the starting curve
  Logarithms logarithms;           // to the base that is the pairing of the public basis
};

/// Finds the canonical basis of a curve and the matrix of a key in it, up to a unit. It is its own
/// BasisTest (canonical_basis.hpp), since the logarithms that give the matrix also show the orders.
///
/// `transport` maps an abscissa of that curve to the curve of `pairing`: it is the identity, or the
/// dual of the secret isogeny. What it returns is secret, and goes only to BasisPairing. The pairing
/// values are those of the public key, and only they reach the logarithms.
template <class Set, Party Owner, class Transport>
class ReverseDecomposition {
  using Torsion = CarriedTorsion<Set, Owner>;
  using Residue = typename Torsion::Residue;
  using Pairing = BasisPairing<Set, Owner>;
  using F = FieldOf<Set>;

 public:
  struct Candidate {
    typename Pairing::Paired point;
    Residue with_p;
    Residue with_q;
  };

  ReverseDecomposition(const Pairing& pairing, const Transport& transport)
      : pairing_{&pairing}, transport_{&transport} {}

  Result<KeyDescription<Set, Owner>> describe_vartime(const F& a) const {
    using Rule = CanonicalBasis<Set, Owner>;
    const auto found = Rule::search_vartime(a, *this);
    if (!found) return found.error();
    const auto basis = Rule::from_hints_vartime(a, found->hints);
    if (!basis) return basis.error();

    const auto& [hints, first, second] = *found;
    const bool signs_agree =
        pairing_->have_difference(first.point, second.point, (*transport_)(basis->difference)).reveal();
    const auto signed_second = [&](const Residue& k) { return signs_agree ? k : -k; };
    return KeyDescription<Set, Owner>{
        a, hints, {signed_second(second.with_p), -first.with_p, signed_second(second.with_q), -first.with_q}};
  }

  Result<Candidate> candidate_vartime(const F& x) const {
    auto point = pairing_->pair((*transport_)(x));
    for (F& value : point.values) value = declassified(value);
    const auto& logarithms = CompressionTables<Set, Owner>::get().logarithms;
    const auto with_p = logarithms.log_vartime(point.values[0]);
    const auto with_q = logarithms.log_vartime(point.values[1]);
    if (!with_p || !with_q) return Error::wrong_order;
    return Candidate{point, Residue{slice<Residue::limbs>(*with_p)}, Residue{slice<Residue::limbs>(*with_q)}};
  }

  static bool has_full_order(const Candidate& candidate) {
    return (candidate.with_p.is_unit() | candidate.with_q.is_unit()).reveal();
  }

  static bool independent(const Candidate& first, const Candidate& second) {
    return (first.with_p * second.with_q - first.with_q * second.with_p).is_unit().reveal();
  }

 private:
  const Pairing* pairing_;
  const Transport* transport_;
};

}  // namespace sidh::detail
