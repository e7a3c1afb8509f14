// The shipped sets that are not SIKE's.
#include <sidh/params/p182.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/params/p431.hpp>
#include <sidh/params/p964.hpp>

#include "arithmetic.hpp"
#include "protocols.hpp"
#include "support/portable_unit.hpp"
#include "surfaces.hpp"

void sidh::test::add_research_sets(Catalogue& catalogue) {
  add_prime<primes::P431, 2, 3>(catalogue, "2^4*3^3-1");
  add_exchange<params::P431>(catalogue, "p431");
  add_compression<params::P431>(catalogue, "p431");
  add_prime<primes::P182, 2, 3>(catalogue, "2^91*3^57-1");
  add_surfaces<primes::P182>(catalogue, "2^91*3^57-1");
  // Every processor runs this twin of the eight lanes of IFMA.
  add_surfaces_in_lanes<primes::P182, PortableUnit<true, 8>>(catalogue, "2^91*3^57-1");
  add_exchange_and_kem<params::P182>(catalogue, "p182");
  add_compression<params::P182>(catalogue, "p182");
  add_fields<primes::P217>(catalogue, "2^110*3^67-1");
  add_exchange_and_kem<params::P217>(catalogue, "p217");
  add_compression<params::P217>(catalogue, "p217");
  add_prime<primes::P964, 2, 3>(catalogue, "2^486*3^301-1");
  add_exchange_and_kem<params::P964>(catalogue, "p964");
  add_compression<params::P964>(catalogue, "p964");
}
