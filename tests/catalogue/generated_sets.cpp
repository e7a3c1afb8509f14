// Parameter sets that the generator makes during the build.
#include "djp.hpp"
#include "five_seven.hpp"
#include "smooth513.hpp"
#include "three_five.hpp"
#include "three_powers.hpp"
#include "tight192.hpp"
#include "twist125.hpp"

#include "arithmetic.hpp"
#include "protocols.hpp"

void sidh::test::add_generated_sets(Catalogue& catalogue) {
  add_prime<primes::Djp, 2, 3>(catalogue, "2^63*3^41*11-1");
  add_exchange<params::Djp>(catalogue, "djp");
  add_compressed_kem<params::Djp>(catalogue, "djp");
  add_prime<primes::FiveSeven, 5, 7>(catalogue, "5^9*7^7*16-1");
  add_exchange<params::FiveSeven>(catalogue, "five_seven");
  add_exchange<SetOn<params::FiveSeven, TwinBackend>>(catalogue, "five_seven");
  add_exchange<params::Smooth513>(catalogue, "smooth513");
  add_compression<params::Smooth513>(catalogue, "smooth513");
  add_prime<primes::ThreeFive, 3, 5>(catalogue, "3^161*5^110*314+1");
  add_exchange_and_kem<params::ThreeFive>(catalogue, "three_five");
  add_exchange<params::ThreePowers>(catalogue, "three_powers");
  add_prime<primes::Tight192, 2, 3>(catalogue, "2^92*3^63-1");
  add_exchange_and_kem<params::Tight192>(catalogue, "tight192");
  add_exchange_and_kem<SetOn<params::Tight192, TwinBackend>>(catalogue, "tight192");
  add_fields<primes::Twist125>(catalogue, "2^61*3^40+1");
  add_exchange_and_kem<params::Twist125>(catalogue, "twist125");
}
