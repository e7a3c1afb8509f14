// The shipped sets, by name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "set.hpp"

namespace sidh::tool {

/// p434_compressed for SIKEp434_compressed, SIKE-p434-compressed, P434_Compressed and their like.
std::string canonical_set_name(std::string name);

/// All sets if the name is empty, and otherwise the one. SIKE's comes first among those of a prime.
std::vector<const Set*> sets_named(std::string_view name);

const KemScheme& require_kem(const Set& set);

}  // namespace sidh::tool
