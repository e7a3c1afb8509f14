#include "file.hpp"

#include <iconv.h>
#include <regex.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

#include "../failure.hpp"

namespace sidh::tool {
namespace {

/// The program that packed the file, or nothing. Each test takes 32 bits or more, which raw bytes meet by
/// chance too rarely to matter.
std::string_view packer_of(std::string_view file) {
  const auto is_small = [&](std::size_t at) { return at < file.size() && (file[at] & 0xF0) == 0; };
  if (file.starts_with("\x1F\x8B\x08") && is_small(3) && is_small(8)) return "gzip";  // its two flag bytes
  if (file.starts_with("BZh") && file.find("1AY&SY") == 4) return "bzip2";
  if (file.starts_with("\xFD\x37zXZ")) return "xz";
  if (file.starts_with("\x28\xB5\x2F\xFD")) return "zstd";
  return file.starts_with("PK\3\4") ? "zip" : "";
}

/// Raw bytes may begin like UTF-16 too, so what cannot be converted is returned as it is.
std::string from_utf16(std::string content) {
  std::string text(2 * content.size(), '\0');
  char* in = content.data();
  char* out = text.data();
  std::size_t in_left = content.size();
  std::size_t out_left = text.size();
  const auto converter = iconv_open("UTF-8", "UTF-16");  // NOLINT(readability-qualified-auto): it is opaque
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  return in_left == 0 ? text.substr(0, text.size() - out_left) : content;
}

/// One stray in 16 still leaves it text, so that the stray is reported. Comments may have any number, but
/// then there must be digits too, since raw bytes may begin with #.
bool looks_like_text(const std::string& text) {
  const auto strays = std::ranges::count_if(text, [](char c) { return !is_printable(c) && !is_blank(c); });
  if (std::cmp_less_equal(strays, text.size() / 16)) return !trimmed(text).empty();
  const std::string line = "([ -~\t]*|([ -~\t]*[ \t])?(#|//|/\\*)(\t|[^[:cntrl:]])*)";
  return matches(text, "(" + line + "\n)*" + line) && matches(text, "(.*\n)?[^#/\n]*[0-9a-f]{2}.*");
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit, bool is_raw) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file{path == "-" ? stdin
                                                                     : std::fopen(path.c_str(), "rb")};
  std::string content(limit + 1, '\0');
  if (file) content.resize(std::fread(content.data(), 1, content.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) refuse(std::strerror(errno), ".");
  if (const auto packer = packer_of(content); !packer.empty() && !is_raw) {
    refuse("it is packed with ", packer, "; unpack it first.");
  }
  if (content.size() > limit) refuse("it is too large, at over ", limit >> 10, " KiB.");
  if (content.empty()) refuse("it is empty.");
  return content;
}

bool looks_raw(std::string_view content) {
  return !looks_like_text(plain_text(content)) && packer_of(content).empty();
}

std::string plain_text(std::string_view content) {
  std::string text{content};
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text = from_utf16(text);
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  boost::replace_all(text, "\u00A0", " ");
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

std::string trimmed(std::string_view text) { return boost::trim_copy(std::string{text}); }

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  return boost::split(lines, text, [](char c) { return c == '\n'; });
}

std::vector<std::string> split(std::string_view text, std::string_view marks) {
  std::vector<std::string> parts;
  std::erase(boost::split(parts, text, boost::is_any_of(marks)), "");
  return parts;
}

std::string uncommented(std::string_view text) {
  std::string result;
  for (const std::string& line : lines_of(text)) result += trimmed(line.substr(0, line.find('#'))) + '\n';
  return result;
}

std::vector<std::string> match(std::string_view text, const std::string& pattern) {
  regex_t regex;
  if (regcomp(&regex, ("^(" + pattern + ")$").c_str(), REG_EXTENDED | REG_ICASE) != 0)
    throw std::logic_error{"A pattern does not compile."};
  std::vector<regmatch_t> spans(regex.re_nsub + 1);
  std::string subject{text};
  std::ranges::replace(subject, '\0', '\1');
  const bool found = regexec(&regex, subject.c_str(), spans.size(), spans.data(), 0) == 0;
  regfree(&regex);
  std::vector<std::string> groups;
  for (std::size_t k = 1; found && k < spans.size(); ++k) {
    groups.emplace_back(subject.begin() + std::max<regoff_t>(spans[k].rm_so, 0),
                        subject.begin() + std::max<regoff_t>(spans[k].rm_eo, 0));
  }
  return groups;
}

}  // namespace sidh::tool
