#include <sidh/params/p751.hpp>
#include <sidh/params/p751_cln.hpp>
#include <sidh/params/p751_compressed.hpp>

#include "table.hpp"

namespace sidh::tool {

std::vector<Set> sets_on_p751() {
  auto sets = sike_sets<params::P751, params::P751Compressed>();
  // The points of Bob's keys on p751_cln are not a basis, so those cannot be compressed.
  sets.push_back(set_of<params::P751Cln>(sets.front().alice.compression, std::nullopt,
                                         kem_of<Kem<params::P751Cln>>(false)));
  return sets;
}

}  // namespace sidh::tool
