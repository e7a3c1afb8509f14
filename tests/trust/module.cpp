// A module of a user's that exports functions on the library's types. stages/compilers.sh compiles it.
module;

#include <sidh/batch.hpp>
#include <sidh/params/p434.hpp>

export module user;

export using F = sidh::Fp2<sidh::primes::P434>;
export using Many = sidh::Batch<sidh::params::P434>;

export inline F square(F x) { return x * x; }
export inline auto unit() { return Many::backend_name(); }
