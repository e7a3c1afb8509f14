// Bytes written as hex digits.
#pragma once

#include <cstddef>
#include <string_view>

#include "../set.hpp"

namespace sidh::tool {

inline constexpr std::string_view decimal_digits = "0123456789";
inline constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";

inline bool consists_of(std::string_view text, std::string_view alphabet) {
  return !text.empty() && text.find_first_not_of(alphabet) == std::string_view::npos;
}

inline bool has_hex_prefix(std::string_view text) { return text.starts_with("0x") || text.starts_with("0X"); }

/// The bytes in the order written. Messages call the text `source`, and count from `first_line`.
Bytes parse_hex(std::string_view text, std::string_view source, std::size_t first_line = 1);

}  // namespace sidh::tool
