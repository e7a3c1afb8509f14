#include <sidh/params/p182.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/params/p431.hpp>

#include "table.hpp"

namespace sidh::tool {

std::vector<Set> sets_on_small_primes() {
  return {plain_set<params::P431>(), plain_set<params::P182>(), plain_set<params::P217>()};
}

}  // namespace sidh::tool
