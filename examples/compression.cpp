// Compressing a public key, and two ways to use the result.
#include <iostream>
#include <sidh/compression.hpp>
#include <sidh/params/p217.hpp>

int main() {
  using Dh = sidh::Exchange<sidh::params::P217>;
  const auto alice = Dh::generate_alice();
  const auto bob = Dh::generate_bob();

  const auto small = sidh::compress(bob.public_key).value();  // needs no secret
  std::cout << bob.public_key.bytes().size() << " bytes became " << small.bytes().size() << ".\n";

  const auto direct = sidh::agree(alice.secret_key, small).value();
  const auto restored = sidh::decompress(small).value();  // an equivalent key, in other bytes
  const auto indirect = Dh::agree(alice.secret_key, restored).value();
  const auto his = Dh::agree(bob.secret_key, alice.public_key).value();
  return direct == his && indirect == his ? 0 : 1;
}
