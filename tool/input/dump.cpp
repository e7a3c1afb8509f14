#include "dump.hpp"

#include <algorithm>
#include <cstddef>
#include <sstream>
#include <string>
#include <vector>

#include "../failure.hpp"
#include "file.hpp"
#include "hex.hpp"

namespace sidh::tool {
namespace {

constexpr std::string_view dump_advice = " Give the file that was dumped, or its dump by `hexdump -C`.";

/// `00000010: 5993 4bf7  Y.K.` from xxd, or `00000010  59 93 4b f7  |Y.K.|` from hexdump -C.
struct DumpLine {
  explicit DumpLine(std::string_view line) {
    offset = line.substr(0, line.find_first_of(": \t"));
    line.remove_prefix(offset.size());
    const bool by_xxd = line.starts_with(':');
    if (by_xxd) line.remove_prefix(1);
    digits = line.substr(0, by_xxd ? line.find("  ") : line.find_first_of("|>"));
    characters = trimmed(line.substr(digits.size()));
    if (!by_xxd && characters.size() > 1) characters = trimmed(characters.substr(1, characters.size() - 2));
    group_limit = by_xxd ? 4 : 2;
  }

  /// Wider groups are words, which hexdump, od and xxd -e print with their last byte first.
  [[nodiscard]] bool has_words() const {
    std::istringstream groups{digits};
    for (std::string group; groups >> group;) {
      if (group.size() > group_limit) return true;
    }
    return false;
  }

  [[nodiscard]] bool characters_show(ByteView bytes) const {
    std::string shown;
    for (const auto byte : bytes) shown += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
    return characters.empty() || characters == trimmed(shown);
  }

  std::string offset;
  std::string digits;
  std::string characters;
  std::size_t group_limit;
};

}  // namespace

bool is_dump(std::string_view text) {
  std::vector<std::string> lines = bare_lines(text);
  std::erase(lines, "");
  if (lines.empty()) return false;
  const std::string offset = DumpLine{lines.front()}.offset;
  if (offset.size() < 6 || !consists_of(offset, "0")) return false;
  if (lines.front().starts_with(offset + ": ") || lines.front().find('|') != std::string::npos) return true;
  // Plain hex may begin with zeros too, but does not go on with 16 in hex or in octal.
  const std::string second = lines.size() > 1 ? DumpLine{lines[1]}.offset : "";
  return second == offset.substr(2) + "10" || second == offset.substr(2) + "20";
}

Bytes parse_dump(std::string_view text, std::string_view source) {
  Bytes bytes;
  Bytes row;
  bool repeats = false;  // a line `*` stands for more copies of the row above it
  std::istringstream stream{std::string{text}};
  std::string whole;
  for (std::size_t number = 1; std::getline(stream, whole); ++number) {
    const auto complain = [&](std::string_view cause) {
      refuse(source, ", line ", number, ": ", cause, dump_advice);
    };
    const DumpLine line{trimmed(whole)};
    if (line.offset.empty() || line.offset.starts_with('#')) continue;
    if (line.offset == "*") {
      repeats = !row.empty();
      continue;
    }
    if (line.has_words())
      complain("this is a dump in words, as from hexdump, od or xxd -e, which swap bytes.");
    if (line.offset.size() > 8 || !consists_of(line.offset, hex_digits))
      complain("the dump has no offset here.");

    const std::size_t offset = std::stoul(line.offset, nullptr, 16);
    while (repeats && bytes.size() < std::min(offset, key_file_limit)) {
      bytes.insert(bytes.end(), row.begin(), row.end());
    }
    repeats = false;
    if (offset != bytes.size()) complain("the dump has lost a line, or counts in octal as od does.");
    row = trimmed(line.digits).empty() ? Bytes{} : parse_hex(line.digits, source, number);
    if (!line.characters_show(row)) complain("the dump's digits disagree with the characters beside them.");
    bytes.insert(bytes.end(), row.begin(), row.end());
  }
  return bytes;
}

}  // namespace sidh::tool
