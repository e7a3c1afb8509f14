// Values in the source code of C, Python and their like, with or without a declaration before them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "../set.hpp"

namespace sidh::tool {

/// Whether there is a quote or a bracket outside the comments.
bool is_literal(std::string_view text);

/// Either the bytes of an array or of a string with escapes, or quoted text that is still to be decoded.
struct Literal {
  Bytes bytes;
  std::optional<std::string> quoted;
};

Literal parse_literal(std::string_view text, std::string_view source);

/// One integer, or a list of its words with the lowest first, as little-endian bytes with no zero on top.
Bytes parse_integer_literal(std::string_view text, std::string_view source);

}  // namespace sidh::tool
