// Many agreements at once, in vector lanes where the processor has them.
#include <cstddef>
#include <iostream>
#include <sidh/batch.hpp>
#include <sidh/params/p434.hpp>
#include <vector>

int main() {
  using Dh = sidh::Exchange<sidh::params::P434>;
  using Many = sidh::Batch<sidh::params::P434>;
  constexpr std::size_t count = 8;

  std::vector<Dh::BobSecretKey> secrets;
  std::vector<Dh::AlicePublicKey> peers;
  for (std::size_t k = 0; k < count; ++k) {
    secrets.push_back(Dh::generate_bob().secret_key);
    peers.push_back(Dh::generate_alice().public_key);
  }

  const auto shared = Many::agree(secrets, peers);  // one Result each: a bad key spoils only its own
  for (std::size_t k = 0; k < count; ++k) {
    if (shared[k].value() != Dh::agree(secrets[k], peers[k]).value()) return 1;
  }
  std::cout << count << " agreements on " << Many::backend_name(count) << " match those made singly.\n";
}
