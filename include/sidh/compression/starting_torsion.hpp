// The tables with which decapsulation makes Bob's key again.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "../protocol/rounds.hpp"
#include "comb.hpp"
#include "ternary_rungs.hpp"
#include "torsion.hpp"

namespace sidh::detail {

/// Both public bases, made ready for combinations. It is built on first use and never destroyed, like
/// CompressionTables.
template <class Set>
class StartingTorsion {
  using F = FieldOf<Set>;
  using Residue = typename CarriedTorsion<Set, Party::bob>::Residue;
  using Bob = typename Set::Bob;
  using BobRungs = TernaryRungs<F, Bob::exponent>;
  static constexpr std::size_t e = Set::Alice::exponent;

 public:
  [[gnu::noinline]] static const StartingTorsion& get() {
    static const auto* const torsion = new StartingTorsion{EdwardsCurve<F>{starting_curve<Set>()}};
    return *torsion;
  }

  /// [m]P + [n]Q for Alice's basis, with m and n not both even.
  [[gnu::noinline, nodiscard]] Point<F> combination_vartime(const Residue& m, const Residue& n) const {
    return comb_.combination_vartime(m.value(), n.value());
  }

  /// [2^(e-2)]([m]P + [n]Q).
  [[nodiscard]] const Point<F>& quarter_vartime(const Residue& m, const Residue& n) const {
    return quarters_[m.value()[0] % 4][n.value()[0] % 4];
  }

  /// As PartyWalk::from_start(): it maps the points by Bob's isogeny, and returns the codomain.
  [[nodiscard]] Curve<F> walk(const SecretKey<Set, Party::bob>& secret, std::span<Point<F>> points) const {
    return PartyWalk<Set, Party::bob>::template from_multiples<walk_depth<Bob> + BobRungs::count>(
               PartyWalk<Set, Party::bob>::first_curve(), rungs_.of(secret.bytes()), points)
        .codomain;
  }

 private:
  explicit StartingTorsion(const EdwardsCurve<F>& edwards)
      : comb_{edwards, starting_basis<Set, Party::alice>(), e, starting_basis<Set, Party::bob>().p},
        rungs_{edwards, starting_basis<Set, Party::bob>()} {
    const Curve<F> curve = starting_curve<Set>();
    const auto [p, q, difference] = starting_basis<Set, Party::alice>();
    const auto quarter = [&](const F& x) { return repeated_multiple<2>(curve, Point<F>{x}, e - 2); };
    const Basis<F> low = to_basis(std::array{quarter(p), quarter(q), quarter(difference)});
    for (std::uint8_t m = 0; m < 4; ++m) {
      for (std::uint8_t n = 0; n < 4; ++n) quarters_[m][n] = linear_combination(curve, low, m, n);
    }
  }

  Comb<F> comb_;
  BobRungs rungs_;
  std::array<std::array<Point<F>, 4>, 4> quarters_;
};

}  // namespace sidh::detail
