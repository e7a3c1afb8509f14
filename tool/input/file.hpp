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
inline std::string display_name(const std::string& path) { return path == "-" ? "standard input" : path; }

/// The whole file. One of more than `limit` bytes is refused as soon as that shows, and so is a packed one,
/// unless it is known to be raw.
std::string read_file(const std::string& path, std::size_t limit, bool is_raw = false);

/// Whether the content would be taken for raw bytes: it looks neither like text nor packed.
bool looks_raw(std::string_view content);

/// In UTF-8 without a byte-order mark, and with plain spaces and line ends.
std::string plain_text(std::string_view content);

std::string trimmed(std::string_view text);
std::vector<std::string> lines_of(std::string_view text);

/// The parts between any of these marks, less the empty ones.
std::vector<std::string> split(std::string_view text, std::string_view marks);

/// The same lines, without their `#` comments and the blanks at their ends.
std::string uncommented(std::string_view text);

/// If a POSIX regular expression matches the whole text, in either case: the text, and then each group.
/// std::regex would overflow the stack on a long key.
std::vector<std::string> match(std::string_view text, const std::string& pattern);

inline bool matches(std::string_view text, const std::string& pattern) {
  return !match(text, pattern).empty();
}
inline bool has_any(std::string_view text, std::string_view marks) {
  return text.find_first_of(marks) < text.size();
}
inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
inline bool is_printable(char c) { return c >= ' ' && c <= '~'; }

/// Whether the bytes are nothing, or the line end that `echo` and editors add to a file.
inline bool is_line_end(ByteView bytes) {
  const std::string text{bytes.begin(), bytes.end()};
  return text.empty() || text == "\n" || text == "\r\n";
}

}  // namespace sidh::tool
