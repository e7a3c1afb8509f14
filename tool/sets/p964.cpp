#include <sidh/params/p964.hpp>

#include "table.hpp"

namespace sidh::tool {

std::vector<Set> sets_on_p964() { return {plain_set<params::P964>()}; }

}  // namespace sidh::tool
