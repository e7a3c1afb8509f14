// An isogeny of degree 3^5 from a curve and a kernel of your choice, and the way back.
#include <cstddef>
#include <iostream>
#include <sidh/params/p182.hpp>
#include <sidh/sidh.hpp>

int main() {
  using F = sidh::Fp2<sidh::primes::P182>;
  constexpr std::size_t e = 5;
  const auto curve = sidh::Curve<F>::from_coefficient(F{6}).value();
  const auto basis = sidh::torsion_basis_vartime<3>(curve, e).value();
  const auto kernel = sidh::three_point_ladder(curve, basis, 100);  // P + [100]Q

  const auto print = [](const sidh::Curve<F>& step) { std::cout << "j = " << step.j_invariant() << '\n'; };
  const auto codomain = sidh::isogeny_chain<3>(curve, kernel, e, {}, print).value();

  const auto dual = sidh::dual_kernel<3>(curve, kernel, e, basis).value();
  const auto home = sidh::isogeny_chain<3>(codomain, dual, e).value();
  return home.j_invariant() == curve.j_invariant() && codomain.j_invariant() != curve.j_invariant() ? 0 : 1;
}
