#include "hex.hpp"

#include <algorithm>
#include <optional>

#include "../failure.hpp"
#include "file.hpp"

namespace sidh::tool {
namespace {

std::optional<unsigned> digit_value(char c) {
  const std::size_t position = std::string_view{"0123456789abcdef0123456789ABCDEF"}.find(c);
  if (position == std::string_view::npos) return std::nullopt;
  return position % 16;
}

}  // namespace

Bytes parse_hex(std::string_view text, std::string_view source, std::size_t first_line) {
  Bytes bytes;
  std::size_t line = first_line;
  bool half = false;      // the last byte has only its first digit
  bool separated = true;  // from the last digit
  bool wrapped = false;   // since the last digit: a line may end anywhere, even within a byte
  const auto complain = [&](const auto&... parts) { refuse(source, ", line ", line, ": ", parts...); };

  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#') {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (is_blank(c) || c == ':' || c == ',' || c == '-') {
      separated = true;
      wrapped = wrapped || c == '\n';
      if (c == '\n') ++line;
    } else if (separated && !half && has_hex_prefix(text.substr(at))) {
      ++at;
    } else if (const auto digit = digit_value(c)) {
      if (half && separated && !wrapped) complain("a group has an odd number of hex digits; write 05 for 5.");
      if (!half) bytes.push_back(0);
      bytes.back() = static_cast<std::uint8_t>(bytes.back() * 16U + *digit);
      half = !half;
      separated = wrapped = false;
    } else if (is_visible(c)) {
      complain('\'', c, "' is not a hex digit.");
    } else {
      complain("there is a control or non-ASCII character among the hex digits.");
    }
  }
  if (half) refuse(source, ": it has an odd number of hex digits, ", 2 * bytes.size() - 1, ".");
  if (bytes.empty()) refuse(source, ": it has no hex digits.");
  return bytes;
}

}  // namespace sidh::tool
