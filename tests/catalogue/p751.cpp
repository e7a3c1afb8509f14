// Everything that runs on the prime of p751.
#include <sidh/bigmont.hpp>
#include <sidh/params/p751_compressed.hpp>

#include "arithmetic.hpp"
#include "protocols.hpp"

void sidh::test::add_p751(Catalogue& catalogue) {
  add_prime<primes::P751, 2, 3>(catalogue, "2^372*3^239-1");
  add_sike<params::P751>(catalogue, "p751");
  add_compression<params::P751>(catalogue, "p751");
  add_compressed_kem<params::P751Compressed>(catalogue, "p751_compressed");
  add_exchange_and_kem<params::P751Cln>(catalogue, "p751_cln");
  add_exchange<SetOn<params::P751Cln, detail::PortableBackend>>(catalogue, "p751_cln");
  catalogue.exchanges.push_back(exchange_api<Hybrid>("hybrid", backend_name()));
}
