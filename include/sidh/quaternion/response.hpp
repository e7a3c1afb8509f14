// The random choices of a response (deuring/translator.hpp), all of which are made on ideals.
//
// Let J be equivalent to the target. An element of conj(J) I_com is then the commitment, an isogeny sigma,
// and the dual of J's isogeny, one after the other. Its degree in that lattice is the degree of sigma.
#pragma once

#include <cstddef>
#include <optional>

#include "reduced_ideal.hpp"
#include "reduction.hpp"
#include "sampling.hpp"

namespace sidh::detail {

/// An element of a lattice whose norm is an integer, and its degree there.
struct OddElement {
  Quaternion element;
  Integer degree;
};

/// Uniform among the elements whose degree is odd and below the bound, by rejection from a box. If the ball
/// is large enough for the lattice, one point in nine serves. So it gives up only where there are few or
/// none.
inline std::optional<OddElement> random_odd_element_vartime(const Lattice& lattice, const Integer& bound,
                                                            RandomStream& random) {
  const Integer norm = degree_of(lattice);
  const ReducedLattice reduced{lattice};
  const ReducedLattice::Box box{reduced, bound};
  for (int attempt = 0; attempt < 1024; ++attempt) {
    Row<4> offsets;
    for (std::size_t k = 0; k < 4; ++k) offsets[k] = random.below(box.widths()[k]);
    const Quaternion x = box.at(offsets);
    const Integer degree = degree_of(x) / norm;
    if (degree.is_odd() && degree < bound) return OddElement{x, degree};
  }
  return std::nullopt;
}

struct Response {
  Integer degree;     // q, of sigma
  EquivalentIdeal j;  // of a norm that is prime to 2 (2^e - q)
  Quaternion alpha;   // in conj(J) I_com
  Lattice whole_way;  // J's isogeny, and then an auxiliary one of degree 2^e - q
};

/// sigma is uniform among the isogenies whose degree is odd and below the bound, and the auxiliary isogeny is
/// uniform among the cyclic ones. The bound lies between 16 sqrt(p) and 2^e. There is no sigma only if the
/// two curves are unusually near.
[[gnu::noinline]] inline std::optional<Response> random_response_vartime(const Lattice& commitment,
                                                                         const ReducedIdeal& target,
                                                                         std::size_t e, const Integer& bound,
                                                                         RandomStream& random) {
  const EquivalentIdeal any = target.equivalent_vartime(random, [](const Integer& /*norm*/) { return true; });
  const auto sigma = random_odd_element_vartime(any.ideal.conjugate() * commitment, bound, random);
  if (!sigma) return std::nullopt;
  const Integer rest = (Integer{1} << e) - sigma->degree;

  // J must be prime to the auxiliary ideal. To draw sigma again would bias it, so it is J that changes.
  const EquivalentIdeal j =
      target.equivalent_vartime(random, [&](const Integer& norm) { return gcd(norm, 2 * rest) == 1; });
  const Lattice auxiliary = CyclicIdeals::of_norm_vartime(commitment.algebra(), rest).random_vartime(random);
  return Response{sigma->degree, j, j.beta * any.beta.inverse() * sigma->element,
                  j.ideal.intersection(auxiliary)};
}

}  // namespace sidh::detail
