// SIDH key exchange, with a public key that travels as bytes.
#include <iostream>
#include <sidh/params/p434.hpp>
#include <sidh/sidh.hpp>

int main() {
  using Dh = sidh::Exchange<sidh::params::P434>;
  const auto alice = Dh::generate_alice();
  const auto bob = Dh::generate_bob();

  const auto wire = bob.public_key.bytes();
  const auto received = Dh::BobPublicKey::from_bytes(wire);
  if (!received) {
    std::cerr << sidh::describe(received.error()) << '\n';
    return 1;
  }

  // value() throws if there was an error instead.
  const auto hers = Dh::agree(alice.secret_key, *received).value();
  const auto his = Dh::agree(bob.secret_key, alice.public_key).value();
  std::cout << "Keys of " << wire.size() << " bytes gave a secret of " << hers.bytes().size() << ".\n";
  return hers == his ? 0 : 1;
}
