// The fixed-base tables of key generation, for <sidh/curve/table_ladder.hpp>.
#pragma once

#include <cstddef>
#include <optional>
#include <sidh/isogeny/strategy.hpp>
#include <vector>

#include "group.hpp"
#include "progress.hpp"
#include "shape.hpp"
#include "substitute.hpp"

namespace sidh::codegen {

/// What gives P' + [k]Q', where P' and Q' are the multiples of P and Q of order degree^height.
///
/// The ladder takes the anchor S to R = S + [k mod 2^bits]Q'. With T = [2^bits]Q', the rung is then
/// R + C, for the correction C = P' - S + [k >> bits]T.
///
/// With a substitute for Q, the ladder takes k/2 and [2]Q'. Four more corrections,
/// each Q' further on, serve an odd k.
struct Rung {
  struct Correction {
    RuntimeFp2 abscissa;
    RuntimeFp2 ordinate_ratio;  // y(C)/y(T)
  };

  std::size_t height = 0;
  std::size_t bits = 0;
  std::size_t first_entry = 0;
  RuntimeFp2 anchor_behind;  // x(S - Q')
  RuntimeFp2 top;            // x(T)
  std::vector<Correction> corrections;
};

struct Tables {
  std::size_t degree = 0;                // of the entries' field over Fp; 0 if there are no tables
  std::optional<Substitute> substitute;  // what the tables have in place of Q
  RuntimeFp2 anchor;                     // x(S)
  std::vector<RuntimeFp2> entries;
  std::vector<Rung> rungs;
};

/// The tables for a basis, each rung checked against the three-point ladder. There are none if the
/// torsion is too small to gain from them, or the group has no anchor.
Tables make_tables(const Group& group, const Torsion& torsion, const BigBasis& basis,
                   const Strategy& strategy, const Progress& progress);

}  // namespace sidh::codegen
