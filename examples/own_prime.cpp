// An exchange on the degrees 3 and 5. The header is generated during the build: see meson.build.
#include <iostream>
#include <sidh/sidh.hpp>

#include "my_set.hpp"

int main() {
  using Set = sidh::params::MySet;
  using Dh = sidh::Exchange<Set>;
  const auto alice = Dh::generate_alice();
  const auto bob = Dh::generate_bob();
  const auto hers = Dh::agree(alice.secret_key, bob.public_key).value();
  const auto his = Dh::agree(bob.secret_key, alice.public_key).value();

  std::cout << "On p = " << Set::Prime::expression
            << ", j = " << sidh::Fp2<Set::Prime>::from_bytes(hers.bytes()).value() << '\n';
  return hers == his ? 0 : 1;
}
