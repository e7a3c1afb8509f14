// The primes of SQIsign 3.0, and the example that verifies its signatures.
#include <sidh/sqisign/verify.hpp>
#include "arithmetic.hpp"
#include "surfaces.hpp"

void sidh::test::add_sqisign_primes(Catalogue& catalogue) {
  add_fields<primes::Sqisign324>(catalogue, "3*2^324-1");
  add_fields<primes::Sqisign500>(catalogue, "27*2^500-1");
  add_fields<primes::Sqisign664>(catalogue, "17*2^664-1");
  add_surfaces<primes::Sqisign324>(catalogue, "3*2^324-1");
  add_surfaces<primes::Sqisign500>(catalogue, "27*2^500-1");
  add_surfaces<primes::Sqisign664>(catalogue, "17*2^664-1");
}

bool sidh::test::verify_sqisign(ByteView public_key, ByteView message, ByteView signature) {
  return sqisign::verify(public_key, message, signature);
}
