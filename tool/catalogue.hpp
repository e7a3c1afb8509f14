// The shipped sets, by name.
#pragma once

#include <string_view>
#include <vector>

#include "set.hpp"

namespace sidh::tool {

/// All sets if the name is empty, and otherwise the one. SIKE's comes first among those of a prime.
std::vector<const Set*> sets_named(std::string_view name);

const KemScheme& require_kem(const Set& set);

}  // namespace sidh::tool
