// One of two parts of a program that each have a set, or a prime, of one name. stages/linking.sh
// chooses PART and the headers.
#include <sidh/sidh.hpp>

#include "parts.hpp"
#include "support/seeded_random.hpp"

#if defined(PART)
#include "p182.hpp"
#include "p751.hpp"
#else
#define PART first_part
#include <sidh/params/p182.hpp>
#include <sidh/params/p751.hpp>
#endif

std::vector<std::uint8_t> PART() {
  const auto key = sidh::Exchange<sidh::params::P182>::generate_alice(sidh::test::SeededRandom{}).public_key;
  const auto third = sidh::Fp<sidh::primes::P751>{3}.inverse().to_bytes();
  std::vector transcript(key.bytes().begin(), key.bytes().end());
  for (const std::uint8_t byte : third) transcript.push_back(byte);
  return transcript;
}
