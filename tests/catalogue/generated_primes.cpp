// Primes that the generator makes during the build; meson.build says what each is for.
#include "chain127.hpp"
#include "chain251.hpp"
#include "chain383.hpp"
#include "chain431.hpp"
#include "chain448.hpp"
#include "chain64.hpp"
#include "dense311.hpp"
#include "dense762.hpp"
#include "eleven.hpp"
#include "full2048.hpp"
#include "mersenne521.hpp"
#include "seventeen.hpp"
#include "snug125.hpp"
#include "snug381.hpp"
#include "snug701.hpp"

#include "arithmetic.hpp"
#include "surfaces.hpp"

void sidh::test::add_generated_primes(Catalogue& catalogue) {
  add_prime<primes::Chain64, 2, 3>(catalogue, "2^33*3^19-1");
  add_prime<primes::Chain127, 2, 3>(catalogue, "2^60*3^38*57-1");
  add_prime<primes::Chain251, 2, 5>(catalogue, "5*2^248-1");
  add_prime<primes::Chain383, 2, 13>(catalogue, "65*2^376-1");
  add_surfaces<primes::Chain251>(catalogue, "5*2^248-1");
  add_surfaces<primes::Chain383>(catalogue, "65*2^376-1");
  add_prime<primes::Chain431, 2, 5>(catalogue, "2^129*3^164*5^18-1");
  add_prime<primes::Chain448, 2, 3>(catalogue, "2^246*3^127-1");
  add_fields<primes::Snug125>(catalogue, "2^95*3^17*5-1");
  add_fields<primes::Snug381>(catalogue, "2^210*3^106*5-1");
  add_fields<primes::Snug701>(catalogue, "2^381*3^200*5-1");
  add_fields<primes::Dense311>(catalogue, "2^3*3^194-1");
  add_fields<primes::Dense762>(catalogue, "2^3*3^476*19-1");
  add_fields<primes::Mersenne521>(catalogue, "2^521-1");
  add_fields<primes::Eleven>(catalogue, "11");
  add_fields<primes::Seventeen>(catalogue, "17");
  add_fields<primes::Full2048>(catalogue, "2^2048-1557");
}

std::vector<std::string> sidh::test::backends_for(const detail::Shape& shape) {
  std::vector<std::string> names;
  detail::Backends::for_each([&]<class Backend>(Backend) {
    if (Backend::is_built && Backend::supports(shape) && Backend::is_available())
      names.emplace_back(Backend::name);
  });
  return names;
}
