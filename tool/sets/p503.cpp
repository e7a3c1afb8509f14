#include <sidh/params/p503.hpp>
#include <sidh/params/p503_compressed.hpp>

#include "table.hpp"

namespace sidh::tool {

std::vector<Set> sets_on_p503() { return sike_sets<params::P503, params::P503Compressed>(); }

}  // namespace sidh::tool
