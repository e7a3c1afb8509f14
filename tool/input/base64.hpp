// Base64, bare or in PEM.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../set.hpp"

namespace sidh::tool {

/// Whether the text is base64, and is not more likely hex with a few slips.
bool is_base64(std::string_view text);

/// In either alphabet, with or without padding.
Bytes parse_base64(std::string_view text, std::string_view source);

struct PemBlock {
  std::string label;
  Bytes bytes;
};

/// Those outside comments; none if the text is not PEM.
std::vector<PemBlock> pem_blocks(std::string_view text, std::string_view source);

}  // namespace sidh::tool
