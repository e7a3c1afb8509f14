// How the vector files name a point of a quotient, whose Montgomery model they cannot know.
#pragma once

#include <string>

#include <sidh/curve/curve.hpp>

#include "vectors.hpp"

namespace sidh::test {

/// (3x + A)^6 / (A^2 - 4), which is the same in every Montgomery model, in hex; or "identity".
template <class F>
std::string mark_of(const Curve<F>& curve, const Point<F>& p) {
  if (p.is_identity().reveal()) return "identity";
  const F a = curve.coefficient();
  const F square = (3 * *p.abscissa() + a).square();
  return to_hex((square.square() * square / (a.square() - 4)).to_bytes());
}

}  // namespace sidh::test
