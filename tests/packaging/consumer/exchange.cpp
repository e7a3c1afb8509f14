// A user's program. It prints the library's version if an exchange works.
#include <cstdio>

#include <sidh/sidh.hpp>

#if __has_include("p182.hpp")
#include "p182.hpp"  // made during the user's build
#else
#include <sidh/params/p182.hpp>
#endif

int main() {
  using Dh = sidh::Exchange<sidh::params::P182>;
  const auto alice = Dh::generate_alice();
  const auto bob = Dh::generate_bob();
  if (*Dh::agree(alice.secret_key, bob.public_key) != *Dh::agree(bob.secret_key, alice.public_key)) return 1;
  std::puts(SIDH_VERSION_STRING);
}
