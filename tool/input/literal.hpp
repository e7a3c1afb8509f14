// Values in the source code of C, Python and their like, with or without a declaration before them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../set.hpp"

namespace sidh::tool {

/// Numbers, or a string, as they are spelt.
struct Literal {
  std::vector<std::string> numbers;
  std::string quoted;         // if there are no numbers
  std::size_t word_size = 0;  // in bytes, if a type says it
  bool is_list = false;       // in brackets, and not one number in parentheses
  bool is_converted = false;  // as in b'..' and fromhex('..')
};

/// Whatever could change the value, as [::-1] does, is refused.
Literal parse_literal(std::string_view text);

/// The bytes of a string, with the escapes that Python prints.
Bytes unescaped(std::string_view text);

Bytes array_bytes(const Literal& literal);

struct Number {
  Bytes bytes;                               // little-endian, with no zero on top
  std::optional<std::size_t> size_if_wider;  // the least, if the words may be twice as wide as they look
};

/// One integer, or a list of its words with the lowest first.
Number number_in(const Literal& literal);

}  // namespace sidh::tool
