// The torsion that a key's points lie in, as compression sees it.
#pragma once

#include <array>
#include <cstddef>

#include "../core/residue.hpp"
#include "../curve/torsion.hpp"
#include "../protocol/parameters.hpp"

namespace sidh::detail {

/// The Owner's key carries points of the other party's order, N = ell^e.
template <class Set, Party Owner>
struct CarriedTorsion {
  using Prime = typename Set::Prime;
  using Data = Side<Set, other(Owner)>;

  static_assert(Set::Alice::degree == 2 && Set::Bob::degree == 3 && Set::torsion_in_p_plus_one &&
                    Prime::nonresidue == -1,
                "Compression needs a set on the degrees 2 and 3, with p = 3 mod 4 and its torsion in p + 1.");
  static_assert(
      Data::independence_exponent == 1,
      "These keys cannot be compressed: their two points are not a basis, as with Bob's in p751_cln.");

  static constexpr unsigned ell = Data::degree;
  static constexpr std::size_t e = Data::exponent;
  using Residue = detail::Residue<ell, e>;

  /// (p + 1)/N.
  static constexpr Smooth cofactor{[] {
    auto quotient = Modulus<Prime>::prime().p_plus_one;
    for (std::size_t k = 0; k < e; ++k) divide_vartime(quotient, ell);
    return quotient;
  }()};
};

/// Two points in the canonical basis: P = [a0]R1 + [b0]R2 and Q = [a1]R1 + [b1]R2.
template <class Residue>
struct Matrix {
  Residue a0;
  Residue b0;
  Residue a1;
  Residue b1;

  [[nodiscard]] Residue determinant() const { return a0 * b1 - a1 * b0; }

  /// For a determinant that is a unit.
  [[nodiscard]] Matrix inverse() const { return determinant().inverse() * Matrix{b1, -b0, -a1, a0}; }

  friend Matrix operator*(const Residue& k, const Matrix& m) {
    return {k * m.a0, k * m.b0, k * m.a1, k * m.b1};
  }
};

/// Where the search for a canonical basis ended.
struct Hints {
  unsigned first = 0;   // order 2^e: whether A is a square. Order 3^e: the counter of S1.
  unsigned second = 0;  // order 2^e: the index of r. Order 3^e: the counter of S2.
  unsigned flips = 0;   // order 3^e: a bit for each point that took Elligator's other abscissa.

  friend bool operator==(const Hints&, const Hints&) = default;
};

/// What a compressed key says.
template <class Set, Party Owner>
struct KeyDescription {
  FieldOf<Set> a;
  Hints hints;
  Matrix<typename CarriedTorsion<Set, Owner>::Residue> matrix;
};

}  // namespace sidh::detail
