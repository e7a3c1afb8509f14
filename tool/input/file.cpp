#include "file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "../failure.hpp"

namespace sidh::tool {
namespace {

/// Ten times the most spacious hex of the longest key.
constexpr std::size_t key_file_limit = std::size_t{128} << 10;

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
bool is_visible(char c) { return c > ' ' && c <= '~'; }

/// A few stray characters still leave it text, so that they are reported and not read as a key.
bool looks_like_text(std::string_view text) {
  const auto strays = std::ranges::count_if(text, [](char c) { return !is_blank(c) && !is_visible(c); });
  return std::ranges::any_of(text, is_visible) && std::cmp_less_equal(strays, text.size() / 16);
}

std::optional<unsigned> digit_value(char c) {
  const std::size_t position = std::string_view{"0123456789abcdef0123456789ABCDEF"}.find(c);
  if (position == std::string_view::npos) return std::nullopt;
  return position % 16;
}

/// Hex needs only ASCII; every other character becomes a stray.
std::string from_utf16(std::string_view content, bool little_endian) {
  constexpr char stray = '\x7F';
  std::string text;
  for (; content.size() >= 2; content.remove_prefix(2)) {
    const char low = content[little_endian ? 0 : 1];
    const char high = content[little_endian ? 1 : 0];
    const char plain = low == '\xA0' ? ' ' : low;
    text += high == 0 ? plain : stray;
  }
  if (!content.empty()) text += stray;
  return text;
}

std::string replaced(std::string_view text, std::string_view from, char to) {
  std::string result;
  while (!text.empty()) {
    const bool found = text.starts_with(from);
    result += found ? to : text.front();
    text.remove_prefix(found ? from.size() : 1);
  }
  return result;
}

}  // namespace

std::string display_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_file(const std::string& path, std::size_t limit) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file{path == "-" ? stdin
                                                                     : std::fopen(path.c_str(), "rb")};
  if (!file) refuse(path, ": ", std::strerror(errno), ".");

  std::string content;
  std::array<char, 4096> block{};
  while (std::feof(file.get()) == 0) {
    content.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) refuse(display_name(path), ": ", std::strerror(errno), ".");
    if (content.size() > limit)
      refuse(display_name(path), ": it is too large, at over ", limit >> 10, " KiB.");
  }
  if (content.empty()) refuse(display_name(path), ": it is empty.");
  return content;
}

std::string plain_text(std::string_view content) {
  std::string text;
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    text = from_utf16(content.substr(2), content.front() == '\xFF');
  } else {
    text = replaced(content.substr(content.starts_with("\xEF\xBB\xBF") ? 3 : 0), "\xC2\xA0", ' ');
  }
  return replaced(replaced(text, "\r\n", '\n'), "\r", '\n');
}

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
    } else if (separated && !half && (text.substr(at, 2) == "0x" || text.substr(at, 2) == "0X")) {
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

Bytes read_bytes(const std::string& path, bool raw) {
  const std::string content = read_file(path, key_file_limit);
  const std::string text = plain_text(content);
  if (raw || !looks_like_text(text)) return {content.begin(), content.end()};
  try {
    return parse_hex(text, display_name(path));
  } catch (const codegen::Refusal& refusal) {
    refuse(refusal.what(), " If the file holds raw bytes, pass --raw.");
  }
}

}  // namespace sidh::tool
