// The Weil pairing, a discrete logarithm and the coordinates of a point, in the 3^3-torsion of p431.
#include <cstddef>
#include <iostream>
#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

int main() {
  using Set = sidh::params::P431;
  constexpr std::size_t e = Set::Bob::exponent;
  const sidh::FullCurve curve{sidh::starting_curve<Set>()};
  const auto basis = sidh::starting_basis<Set, sidh::Party::bob>();
  const auto p = curve.lift(basis.p).value();
  const auto q = curve.partner(p, basis);
  const auto r = curve.add(curve.multiply(p, 5), curve.multiply(q, 7));

  // By bilinearity, w(P, R) = w(P, Q)^7.
  const auto base = sidh::weil_pairing_vartime<3>(curve, p, q, e).value();
  const auto value = sidh::weil_pairing_vartime<3>(curve, p, r, e).value();
  const auto logarithm = sidh::discrete_log_vartime<3>(base, value, e).value();
  std::cout << value << " = (" << base << ")^" << logarithm[0] << '\n';

  const auto [m, n] = sidh::decompose_vartime<3>(curve, p, q, r, e).value();
  std::cout << "R = [" << m[0] << "]P + [" << n[0] << "]Q\n";
  return logarithm[0] == 7 && m[0] == 5 && n[0] == 7 ? 0 : 1;
}
