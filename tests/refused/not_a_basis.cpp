// This must not compile: the two points of Bob's key in p751_cln are not a basis.
#include <sidh/compression.hpp>
#include <sidh/params/p751_cln.hpp>

int main() { return sidh::Compressed<sidh::Exchange<sidh::params::P751Cln>::BobPublicKey>::size; }
