// Validating a public key on the parameters of Costello, Longa and Naehrig.
// A valid key need not be honest, so validation does not make a static secret safe.
#include <iostream>
#include <sidh/params/p751_cln.hpp>
#include <sidh/sidh.hpp>

int main() {
  using Dh = sidh::Exchange<sidh::params::P751Cln>;
  const auto alice = Dh::generate_alice();
  if (!Dh::validate(alice.public_key)) return 1;
  std::cout << "An honest key passes.\n";

  // With one abscissa changed, the three describe other points on another curve.
  auto basis = alice.public_key.basis();
  basis.q = basis.q.square();
  const auto verdict = Dh::validate(Dh::AlicePublicKey::from_basis(basis));
  if (verdict) return 1;
  std::cout << "A changed key does not. " << sidh::describe(verdict.error()) << '\n';
}
