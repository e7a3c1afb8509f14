// The output of xxd, `00000010: 5993 4bf7  Y.K.`, and of hexdump -C, `00000010  59 93 4b f7  |Y.K.|`.
#include <algorithm>
#include <string>

#include "../failure.hpp"
#include "file.hpp"
#include "forms.hpp"

namespace sidh::tool {
namespace {

[[noreturn]] void refuse_dump(std::size_t line, std::string_view cause) {
  refuse("line ", line, ": ", cause, " Give the file that was dumped, or its dump by `hexdump -C`.");
}

/// Whether the column of characters, if there is one, is what a dump shows for these bytes.
bool allows(const std::string& characters, ByteView row) {
  std::string shown;
  for (const auto byte : row) shown += is_printable(static_cast<char>(byte)) ? static_cast<char>(byte) : '.';
  return characters.empty() || trimmed(characters) == trimmed(shown);
}

struct Row {
  std::size_t offset = 0;
  Bytes bytes;
  bool has_words = false;    // groups wider than the default, which may begin with their last byte
  bool shows_order = false;  // the characters show that they do not
};

Row row_in(const std::string& line, std::size_t number) {
  const auto by_xxd = match(line, "([0-9a-f]{1,8}):(( [0-9a-f]+)*)(  (.*))?");
  const auto parts =
      by_xxd.empty() ? match(line, "([0-9a-f]{1,8})(([ \t]+[0-9a-f]+)*)( *[|>](.*).)?") : by_xxd;
  if (parts.empty()) refuse_dump(number, "this is no line of a dump.");
  Row row;
  row.offset = std::stoul(parts[1], nullptr, 16);
  Bytes swapped;
  for (const std::string& group : split(parts[2], " \t")) {
    const Bytes word = parse_hex(group, number);
    row.bytes.insert(row.bytes.end(), word.begin(), word.end());
    swapped.insert(swapped.end(), word.rbegin(), word.rend());
    row.has_words |= word.size() > (by_xxd.empty() ? 1 : 2);
  }
  if (!allows(parts[5], row.bytes)) refuse_dump(number, "digits and characters disagree, as after xxd -e.");
  row.shows_order = !allows(parts[5], swapped);
  return row;
}

}  // namespace

// Plain hex may begin with zeros too, but does not go on with 16 in hex or in octal.
bool is_dump(std::string_view text) {
  return matches(text, "\n*0{6,}(: |[^\n]*\\||[ \t][^\n]*\n+0{4,}[12]0[ \t\n]).*");
}

Bytes parse_dump(std::string_view text) {
  Bytes bytes;
  std::vector<Row> rows;
  Bytes repeated;  // a line `*` stands for more copies of the row above it
  std::size_t number = 0;
  for (const std::string& whole : lines_of(text)) {
    ++number;
    const std::string line = trimmed(whole);
    if (line == "*" && !rows.empty()) repeated = rows.back().bytes;
    if (line.empty() || line == "*" || line.starts_with('#')) continue;
    const Row& row = rows.emplace_back(row_in(line, number));
    while (!repeated.empty() && bytes.size() < std::min(row.offset, key_file_limit)) {
      bytes.insert(bytes.end(), repeated.begin(), repeated.end());
    }
    repeated.clear();
    if (row.offset != bytes.size()) refuse_dump(number, "the dump has lost a line, or counts in octal.");
    bytes.insert(bytes.end(), row.bytes.begin(), row.bytes.end());
  }
  if (std::ranges::any_of(rows, &Row::has_words) && std::ranges::none_of(rows, &Row::shows_order)) {
    refuse_dump(1, "nothing shows the order in its words; hexdump, od and xxd -e swap bytes.");
  }
  return bytes;
}

}  // namespace sidh::tool
