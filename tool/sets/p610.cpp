#include <sidh/params/p610.hpp>
#include <sidh/params/p610_compressed.hpp>

#include "table.hpp"

namespace sidh::tool {

std::vector<Set> sets_on_p610() { return sike_sets<params::P610, params::P610Compressed>(); }

}  // namespace sidh::tool
