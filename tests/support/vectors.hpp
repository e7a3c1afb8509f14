// Reading known answers in NIST's .rsp format. The build defines SIDH_VECTOR_DIR.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sidh::test {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline constexpr std::string_view hex_digits = "0123456789ABCDEF";

inline std::string to_hex(ByteView bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) text += {hex_digits[byte / 16U], hex_digits[byte % 16U]};
  return text;
}

inline Bytes from_hex(std::string_view text) {
  if (text.size() % 2 != 0 || text.find_first_not_of("0123456789ABCDEFabcdef") != std::string_view::npos) {
    throw std::invalid_argument{"Not a string of bytes in hex: " + std::string{text}};
  }
  const auto value = [](char digit) { return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10; };
  Bytes bytes;
  for (; !text.empty(); text.remove_prefix(2)) {
    bytes.push_back(static_cast<std::uint8_t>(16 * value(text[0]) + value(text[1])));
  }
  return bytes;
}

/// The lines from one `count` to the next.
struct Record {
  std::map<std::string, std::string> fields;
  std::vector<std::string> comments;

  [[nodiscard]] bool has(const std::string& name) const { return fields.contains(name); }

  [[nodiscard]] const std::string& text(const std::string& name) const {
    if (!has(name)) throw std::out_of_range{"The record has no field " + name};
    return fields.at(name);
  }

  [[nodiscard]] Bytes bytes(const std::string& name) const { return from_hex(text(name)); }

  /// A decimal field.
  [[nodiscard]] std::size_t number(const std::string& name) const { return std::stoul(text(name)); }

  /// A big-endian integer, as the params files hold them, in at least `size` little-endian bytes.
  [[nodiscard]] Bytes integer(const std::string& name, std::size_t size = 0) const {
    const Bytes big_endian = bytes(name);
    Bytes result{big_endian.rbegin(), big_endian.rend()};
    result.resize(std::max(size, result.size()));
    return result;
  }
};

struct VectorFile {
  Record preamble;  // the comments before the first record
  std::vector<Record> records;
};

/// Throws if there are no records, so that a loop over them cannot pass by doing nothing.
inline VectorFile read_vector_file(const std::string& path) {
  VectorFile file;
  std::ifstream stream{path};
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.starts_with("count = ")) file.records.emplace_back();
    Record& record = file.records.empty() ? file.preamble : file.records.back();
    if (line.starts_with("# ")) {
      record.comments.push_back(line.substr(2));
    } else if (const std::size_t equals = line.find(" = "); equals != std::string::npos) {
      record.fields[line.substr(0, equals)] = line.substr(equals + 3);
    }
  }
  if (file.records.empty()) throw std::runtime_error{"There are no records in " + path};
  return file;
}

/// tests/vectors/NAME.rsp.
inline std::string vector_path(const std::string& name) { return SIDH_VECTOR_DIR "/" + name + ".rsp"; }

/// The records of tests/vectors/NAME.rsp.
inline std::vector<Record> read_vectors(const std::string& name) {
  return read_vector_file(vector_path(name)).records;
}

/// The first of them that has this value and the verdict "ok".
inline Record good_record(const std::string& name, const std::string& field, const std::string& value) {
  for (const Record& record : read_vectors(name)) {
    if (record.text(field) == value && record.text("verdict") == "ok") return record;
  }
  throw std::out_of_range{"There is no good record with " + field + " = " + value + " in " + name};
}

}  // namespace sidh::test
