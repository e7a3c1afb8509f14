// The forms in which bytes are saved. No refusal here quotes its input, which may be a secret.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../set.hpp"

namespace sidh::tool {

/// The bytes in the order written. The text has no comments, and begins on this line of its file.
Bytes parse_hex(std::string_view text, std::size_t first_line = 1);

/// Whether the text is base64, and is not more likely hex with a few slips.
bool is_base64(std::string_view text);

/// In either alphabet, with or without padding.
Bytes parse_base64(std::string_view text);

/// The only block, or of several the one whose label ends in `label`.
Bytes parse_pem(std::string_view text, std::string_view label);

/// Whether the lines begin with offsets, as from xxd or hexdump, which must not be taken for data.
bool is_dump(std::string_view text);

/// The offsets and the column of characters must agree with the digits. So a lost line is noticed, and so is
/// a dump that swaps bytes.
Bytes parse_dump(std::string_view text);

struct NamedValue {
  std::string name;  // in lower case
  std::string text;
  std::size_t line;
};

/// Lines of `name = value`, as in NIST's files, less comments. A line with no name goes on with the one
/// above.
std::vector<NamedValue> named_values(std::string_view text);

/// The only value, or else the one with the first of these names that occurs. A `count` is no value.
NamedValue choose_value(std::string_view text, const std::vector<std::string_view>& names);

struct DerKey {
  std::string_view set;  // as the algorithm's identifier names it
  Bytes bytes;
};

/// A SubjectPublicKeyInfo or a PKCS #8 PrivateKeyInfo of Bouncy Castle 1.72 or 1.73; nothing if the bytes are
/// not DER. Other DER is refused.
std::optional<DerKey> parse_der(ByteView der);

}  // namespace sidh::tool
