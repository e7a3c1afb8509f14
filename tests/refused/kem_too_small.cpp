// This must not compile: p431 is too small for a KEM.
#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

int main() { return sidh::Kem<sidh::params::P431>::generate().public_key.bytes()[0]; }
