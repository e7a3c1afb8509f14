// Reading a file, and its text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../set.hpp"

namespace sidh::tool {

/// Ten times the most spacious hex of the longest key.
inline constexpr std::size_t key_file_limit = std::size_t{128} << 10;

/// What messages call a path: "-" is standard input.
std::string display_name(const std::string& path);

/// The whole file. One of more than `limit` bytes is refused as soon as that shows.
std::string read_file(const std::string& path, std::size_t limit);

/// Without a byte-order mark, and with UTF-16, no-break spaces and all line ends made plain.
std::string plain_text(std::string_view content);

std::string trimmed(std::string_view text);

/// Each line without its `#` comment and the blanks at its ends.
std::vector<std::string> bare_lines(std::string_view text);

/// Whether one of the marks stands outside the `#` comments.
bool has_mark(std::string_view text, std::string_view marks);

/// Whether the bytes are nothing, or the line end that `echo` and editors add to a file.
inline bool is_line_end(ByteView bytes) {
  const std::string text{bytes.begin(), bytes.end()};
  return text.empty() || text == "\n" || text == "\r\n";
}

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
inline bool is_visible(char c) { return c > ' ' && c <= '~'; }

}  // namespace sidh::tool
