// The two smaller SIKE primes.
#include <sidh/params/p434.hpp>
#include <sidh/params/p434_compressed.hpp>
#include <sidh/params/p503.hpp>
#include <sidh/params/p503_compressed.hpp>

#include "arithmetic.hpp"
#include "protocols.hpp"
#include "surfaces.hpp"

void sidh::test::add_p434_and_p503(Catalogue& catalogue) {
  add_fields<primes::P434>(catalogue, "2^216*3^137-1");
  add_surfaces<primes::P434>(catalogue, "2^216*3^137-1");
  add_sike<params::P434>(catalogue, "p434");
  add_exchange_and_kem<SetOn<params::P434, TwinBackend>>(catalogue, "p434");
  add_compression<params::P434>(catalogue, "p434");
  add_compressed_kem<params::P434Compressed>(catalogue, "p434_compressed");
  add_fields<primes::P503>(catalogue, "2^250*3^159-1");
  add_exchange_and_kem<params::P503>(catalogue, "p503");
  add_compression<params::P503>(catalogue, "p503");
  add_compressed_kem<params::P503Compressed>(catalogue, "p503_compressed");
}
