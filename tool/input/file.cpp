#include "file.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <sstream>

#include "../failure.hpp"

namespace sidh::tool {
namespace {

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

std::string trimmed(std::string_view text) { return boost::algorithm::trim_copy(std::string{text}); }

std::vector<std::string> bare_lines(std::string_view text) {
  std::istringstream stream{std::string{text}};
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);)
    lines.push_back(trimmed(line.substr(0, line.find('#'))));
  return lines;
}

bool has_mark(std::string_view text, std::string_view marks) {
  return std::ranges::any_of(bare_lines(text), [&](const std::string& line) {
    return line.find_first_of(marks) != std::string::npos;
  });
}

}  // namespace sidh::tool
