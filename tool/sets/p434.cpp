#include <sidh/params/p434.hpp>
#include <sidh/params/p434_compressed.hpp>

#include "table.hpp"

namespace sidh::tool {

std::vector<Set> sets_on_p434() { return sike_sets<params::P434, params::P434Compressed>(); }

}  // namespace sidh::tool
