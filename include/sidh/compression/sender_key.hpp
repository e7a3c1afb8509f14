// Bob's key as it arrives in a compressed ciphertext, used and checked without being decompressed.
//
// The ciphertext gives a curve E, with a canonical basis R1, R2 of order 2^e, and an invertible matrix M.
// Decapsulation finds Bob's isogeny φ again, and must accept exactly if φ ends on E and
//
//     (φP, φQ) = ±M (R1, R2),
//
// where P and Q are Alice's public basis. The right side would take four ladders on E. So M is moved to the
// left, where a table serves: with (U, V) = M^-1 (P, Q), the condition is (φU, φV) = ±(R1, R2).
//
// Abscissas show that φU = ±R1 and φV = ±R2. It remains to see that the two signs are the same. Write T'
// for [2^(e-2)]T, which has order 4. The points (R1 - R2)' and (R1 + R2)' are halves of (0, 0), so one has
// the abscissa 1 and the other -1. Every step of φ keeps these two abscissas as they are. So the signs
// agree exactly if (U - V)' and (R1 - R2)' have the same abscissa, and no third point has to be mapped.
//
// comb.hpp has the table for U and V, which public values index. ternary_rungs.hpp has that for Bob's kernel,
// which is read in constant time. Each call allocates room for the doublings of the basis, which are public.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "../protocol/rounds.hpp"
#include "canonical_basis.hpp"
#include "decompress.hpp"
#include "starting_torsion.hpp"

namespace sidh::detail {

/// All that it holds is public, and its points are a basis.
template <class Set>
class SenderKey {
  using F = FieldOf<Set>;
  using Torsion = CarriedTorsion<Set, Party::bob>;
  using Residue = typename Torsion::Residue;
  using Rule = EntangledBasis<typename Set::Prime>;
  static constexpr std::size_t e = Torsion::e;

 public:
  /// Makes every check that needs no secret, so that no secret meets points of a wrong order.
  [[gnu::noinline]] static Result<SenderKey> from_description_vartime(
      const KeyDescription<Set, Party::bob>& description) {
    const auto& [a, hints, matrix] = description;
    if (!matrix.determinant().is_unit().reveal()) return Error::dependent_points;
    const auto canonical = Rule::hints_vartime(a);
    if (!canonical) return canonical.error();
    if (*canonical != hints) return Error::not_canonical;

    SenderKey key;
    key.curve_ = to_affine(*Curve<F>::from_coefficient(a));
    const auto abscissas = Rule::abscissas_vartime(a, hints);
    key.basis_ = basis_up_to_sign(key.curve_, abscissas);
    key.doublings_ = doublings_of(key.curve_, key.basis_);
    // Two points of order 2^e are a basis if only one of them lies above (0, 0).
    const auto& [low, origin] = key.doublings_.back();
    if (!(has_order<2>(key.curve_, low) & !low.x.is_zero() & origin.x.is_zero() & is_point(origin)).reveal())
      return Error::not_supersingular;

    // If the basis came out as R1 and -R2, the matrix follows it.
    const bool is_negated =
        key.quarter() != Point<F>{Rule::quarter_of_difference_vartime(abscissas[0], hints)};
    key.matrix_ = is_negated ? Matrix<Residue>{matrix.a0, -matrix.b0, matrix.a1, -matrix.b1} : matrix;
    return key;
  }

  /// Alice's second round. Her ladder runs from the lowest bit up, as three_point_ladder() does, but on the
  /// doublings that showed the order of the basis: that leaves 4M + 2S a bit.
  [[gnu::noinline, nodiscard]] Curve<F> common_curve(const SecretKey<Set, Party::alice>& secret) const {
    // In the basis R1 and R1 - R2, whose difference is R2.
    const auto& [a0, b0, a1, b1] = matrix_;
    const auto [by_first, ratio] = kernel_ratio(Matrix<Residue>{a0 + b0, -b0, a1 + b1, -b1}, secret.bytes());
    Point<F> total = Point<F>::select(by_first, doublings_[0].first, doublings_[0].difference);
    Point<F> behind{basis_.q};
    Choice swapped;
    for (std::size_t i = 0; i < e; ++i) {
      const Choice bit = Choice::from_bit(extract_bits(ratio.value(), i, 1));
      swap_if(swapped ^ bit, total, behind);
      swapped = bit;
      const Hadamard step{Point<F>::select(by_first, doublings_[i].difference, doublings_[i].first)};
      behind = differential_sum(step, Hadamard{behind}, total.x, total.z);
    }
    return PartyWalk<Set, Party::alice>::from_kernel(curve_, Point<F>::select(swapped, behind, total))
        .codomain;
  }

  /// Whether this is the public key of that secret, by the argument at the top of this file.
  [[gnu::noinline]] Choice belongs_to(const SecretKey<Set, Party::bob>& secret) const {
    const auto& start = StartingTorsion<Set>::get();
    const auto [u0, u1, v0, v1] = matrix_.inverse();
    const Choice signs_agree = same_point(start.quarter_vartime(u0 - v0, u1 - v1), quarter());
    std::array points{start.combination_vartime(u0, u1), start.combination_vartime(v0, v1)};
    const Curve<F> codomain = start.walk(secret, points);
    return equal<F>(codomain.a_plus_2c(), curve_.a24 * codomain.four_c()) &
           same_point(points[0], Point<F>{basis_.p}) & same_point(points[1], Point<F>{basis_.q}) &
           signs_agree;
  }

 private:
  /// [2^i]R1 and [2^i](R1 - R2).
  struct Doublings {
    Point<F> first;
    Point<F> difference;
  };

  SenderKey() = default;

  /// R1 and either R2 or -R2, from the abscissas of S1 and S2. A square root gives their difference for
  /// less than clearing the cofactor of S1 - S2 would cost. It exists, as both points are on the curve.
  static Basis<F> basis_up_to_sign(const AffineCurve<F>& curve, const std::array<F, 2>& abscissas) {
    const auto without_cofactor = [&](const F& x) {
      const Point<F> point = smooth_multiple(curve, Point<F>{x}, Torsion::cofactor);
      return point.x * point.z.inverse();
    };
    const F a = curve.coefficient();
    const F first = without_cofactor(abscissas[0]);
    const F second = without_cofactor(abscissas[1]);
    const F ordinates = quadratic_root<typename Set::Prime>(cubic(a, first) * cubic(a, second));
    return {first, second, difference_abscissa(a, first, second, ordinates)};
  }

  static std::vector<Doublings> doublings_of(const AffineCurve<F>& curve, const Basis<F>& basis) {
    std::vector<Doublings> rows;
    rows.reserve(e);
    rows.push_back({{basis.p}, {basis.difference}});
    while (rows.size() < e)
      rows.push_back({curve.doubled(rows.back().first), curve.doubled(rows.back().difference)});
    return rows;
  }

  /// (R1 - R2)'.
  [[nodiscard]] const Point<F>& quarter() const { return doublings_[e - 2].difference; }

  AffineCurve<F> curve_;
  Basis<F> basis_;
  Matrix<Residue> matrix_;
  std::vector<Doublings> doublings_;  // for every i below e
};

}  // namespace sidh::detail
