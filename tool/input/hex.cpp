#include <openssl/crypto.h>

#include "../failure.hpp"
#include "file.hpp"
#include "forms.hpp"

namespace sidh::tool {

Bytes parse_hex(std::string_view text, std::size_t first_line) {
  std::size_t line = first_line;
  Bytes bytes;
  std::size_t digits = 0;
  std::string gap = "\n";  // the separators since the last digit
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const int value = OPENSSL_hexchar2int(static_cast<unsigned char>(c));
    const bool within_byte = digits % 2 == 1;
    if (is_blank(c) || c == ':' || c == ',' || c == '-') {
      gap += c;
      if (c == '\n') ++line;
    } else if (!gap.empty() && !within_byte && c == '0' && has_any(text.substr(at + 1, 1), "xX")) {
      ++at;
    } else if (value < 0) {
      refuse("line ", line, ": after ", digits, " hex digits comes ",
             is_printable(c) ? "a character that is none." : "a control or non-ASCII character.");
    } else if (within_byte && !gap.empty() && !has_any(gap, "\n")) {  // a line may be wrapped anywhere
      refuse("line ", line, ": a group has an odd number of hex digits; write 05 for 5.");
    } else {
      if (!within_byte) bytes.push_back(0);
      bytes.back() = static_cast<std::uint8_t>(bytes.back() * 16 + value);
      ++digits;
      gap.clear();
    }
  }
  if (digits % 2 == 1) refuse("line ", first_line, ": it has an odd number of hex digits, ", digits, ".");
  if (digits == 0) refuse("line ", first_line, ": it has no hex digits.");
  return bytes;
}

}  // namespace sidh::tool
