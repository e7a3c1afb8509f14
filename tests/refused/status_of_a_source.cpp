// An int does not say whether 0 is a failure.
#include <sidh/field/fp.hpp>
#include <sidh/params/p431.hpp>

const auto x = sidh::Fp<sidh::primes::P431>::random([](auto /*out*/) { return 0; });
