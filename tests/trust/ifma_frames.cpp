// Compiled and not run, for the stack that the IFMA kernels take on the widest prime that they cover.
#include <sidh/params/p751.hpp>
#include <sidh/sidh.hpp>

int main() {
  using Dh = sidh::Exchange<sidh::params::P751>;
  return Dh::agree(Dh::generate_alice().secret_key, Dh::generate_bob().public_key) ? 0 : 1;
}
