// The output of xxd and of hexdump -C.
#pragma once

#include <string_view>

#include "../set.hpp"

namespace sidh::tool {

/// Whether the lines begin with offsets, which must not be taken for data.
bool is_dump(std::string_view text);

/// The offsets and the column of characters must agree with the digits. So a lost line is noticed, and
/// so is a dump that swaps bytes.
Bytes parse_dump(std::string_view text, std::string_view source);

}  // namespace sidh::tool
