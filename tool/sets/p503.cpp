#include <sidh/params/p503.hpp>
#include <sidh/params/p503_compressed.hpp>

#include "p503_round1.hpp"
#include "table.hpp"

namespace sidh::tool {

std::vector<Set> sets_on_p503() { return sike_sets<params::P503, params::P503Compressed>(); }

Set round1_set_on_p503() { return with_generators_of<params::P503Round1>(sets_on_p503().front()); }

}  // namespace sidh::tool
