// The generators of compressed SIKE, which differ from those of SIKE.
#pragma once

#include <cstddef>

#include "group.hpp"
#include "shape.hpp"

namespace sidh::codegen {

/// What PQCrypto-SIDH v3.5.1 chose for one prime, where it followed no rule.
struct CompressedChoices {
  std::size_t twos;  // p = 2^twos 3^threes - 1
  std::size_t threes;
  std::size_t half_for_q;  // which of four halves, in rising order, is Alice's Q; P is the first
  bool p_has_even_ordinate;
  std::size_t bob_draw_bits;  // Bob's secret is 3 times a number of this many bits
};

/// Refuses every prime but the four of SIKE.
const CompressedChoices& compressed_choices(const Integer& p);

/// On A = 6: halves of two points with real abscissas.
BigBasis compressed_alice_basis(const Group& group, const Shape& shape, const CompressedChoices& choices);

/// On A = 6: the image of the distortion basis of A = 0 under the isogeny with kernel (i, 0).
BigBasis compressed_bob_basis(const Shape& shape);

}  // namespace sidh::codegen
