#include <sidh/curve/torsion.hpp>
#include <sidh/params/p431.hpp>

auto basis(const sidh::Curve<sidh::Fp2<sidh::primes::P431>>& curve) {
  return sidh::torsion_basis_vartime<6>(curve, 1);
}
