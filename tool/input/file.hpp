// Reading bytes as people save them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../set.hpp"

namespace sidh::tool {

/// What messages call a path: "-" is standard input.
std::string display_name(const std::string& path);

/// The whole file. One of more than `limit` bytes is refused as soon as that shows.
std::string read_file(const std::string& path, std::size_t limit);

/// Without a byte-order mark, and with UTF-16, no-break spaces and all line ends made plain.
std::string plain_text(std::string_view content);

/// The bytes in the order written. Messages call the text `source`, and count from `first_line`.
Bytes parse_hex(std::string_view text, std::string_view source, std::size_t first_line = 1);

/// A key, secret or ciphertext: hex if the file looks like text, unless `raw` is set.
Bytes read_bytes(const std::string& path, bool raw);

}  // namespace sidh::tool
