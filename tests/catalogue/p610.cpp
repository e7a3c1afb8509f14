// The SIKE prime with an odd power of two.
#include <sidh/params/p610.hpp>
#include <sidh/params/p610_compressed.hpp>

#include "arithmetic.hpp"
#include "protocols.hpp"

void sidh::test::add_p610(Catalogue& catalogue) {
  add_fields<primes::P610>(catalogue, "2^305*3^192-1");
  add_exchange_and_kem<params::P610>(catalogue, "p610");
  add_compression<params::P610>(catalogue, "p610");
  add_compressed_kem<params::P610Compressed>(catalogue, "p610_compressed");
}
