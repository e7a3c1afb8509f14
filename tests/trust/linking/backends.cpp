// What a program chooses to run on, as seen from one of two parts that are optimised differently.
#include <sidh/batch.hpp>
#include <sidh/params/p434.hpp>
#include <string>

#include "parts.hpp"

#if !defined(PART)
#define PART first_part
#endif

std::vector<std::uint8_t> PART() {
  std::string names{sidh::backend_name()};
  names.append(" ").append(sidh::backend_name<sidh::primes::P434>());
  names.append(" ").append(sidh::Batch<sidh::params::P434>::backend_name());
  return {names.begin(), names.end()};
}
