// SIDH beside Diffie-Hellman on BigMont. Only BigMont's half is unbroken.
#include <iostream>
#include <sidh/bigmont.hpp>

int main() {
  using sidh::Hybrid;
  const auto alice = Hybrid::generate_alice();
  const auto bob = Hybrid::generate_bob();
  const auto hers = Hybrid::agree(alice.secret_key, bob.public_key).value();
  const auto his = Hybrid::agree(bob.secret_key, alice.public_key).value();

  std::cout << "A public key has " << Hybrid::AlicePublicKey::size << " bytes, of which "
            << sidh::BigMont::PublicKey::size << " are BigMont's.\n";
  return hers == his ? 0 : 1;
}
