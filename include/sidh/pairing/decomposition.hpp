// The coordinates of a torsion point in a basis.
#pragma once

#include <cstddef>

#include "discrete_log.hpp"
#include "miller.hpp"

namespace sidh {

/// The m and n of [m]P + [n]Q, as little-endian words. Each converts to a Scalar.
template <class Prime>
struct Coordinates {
  typename Fp<Prime>::Words m;
  typename Fp<Prime>::Words n;
};

/// Writes R in the basis P, Q of the Ell^e-torsion. If they are no basis, the result is
/// dependent_points; the other errors are those of the Weil pairing.
template <unsigned Ell, class Prime>
Result<Coordinates<Prime>> decompose_vartime(const FullCurve<Fp2<Prime>>& curve,
                                             const FullPoint<Fp2<Prime>>& p, const FullPoint<Fp2<Prime>>& q,
                                             const FullPoint<Fp2<Prime>>& r, std::size_t e) {
  const auto base = weil_pairing_vartime<Ell>(curve, p, q, e);
  if (!base) return base.error();
  const auto logarithms = DiscreteLog<Ell, Prime>::for_base(*base, e);
  if (!logarithms) return Error::dependent_points;
  const auto with_q = weil_pairing_vartime<Ell>(curve, r, q, e);
  if (!with_q) return with_q.error();
  return Coordinates<Prime>{*logarithms->log_vartime(*with_q),
                            *logarithms->log_vartime(*weil_pairing_vartime<Ell>(curve, p, r, e))};
}

}  // namespace sidh
