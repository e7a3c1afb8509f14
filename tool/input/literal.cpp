// Source code is cut down to its skeleton, `uint8_t k[] = {1, 2};` or `k = b"`, which must match one pattern.
#include "literal.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

#include "../failure.hpp"
#include "file.hpp"
#include "forms.hpp"

namespace sidh::tool {
namespace {

/// Comments and runs of blanks become a space. A string becomes `"`, and its content goes to `quoted`.
std::string skeleton_of(std::string_view text, std::string& quoted) {
  std::string skeleton = " ";
  for (std::size_t length = 1; !text.empty(); text.remove_prefix(length)) {
    length = 1;
    char mark = is_blank(text[0]) ? ' ' : text[0];
    if (text[0] == '#' || text.starts_with("//") || text.starts_with("/*")) {
      const std::string_view end = text.starts_with("/*") ? "*/" : "\n";
      length = std::min(text.find(end, end.size()), text.size() - end.size()) + end.size();
      mark = ' ';
    } else if (text[0] == '"' || text[0] == '\'') {
      while (length < text.size() && text[length] != text[0]) length += text[length] == '\\' ? 2U : 1U;
      if (length >= text.size()) refuse("a quotation has no end.");
      quoted += text.substr(1, length++ - 1);
      mark = '"';
    }
    if (mark != ' ' || !skeleton.ends_with(' ')) skeleton += mark;
  }
  return boost::erase_all_copy(skeleton, "(byte)");  // Java's casts
}

}  // namespace

Literal parse_literal(std::string_view text) {
  const std::string declaration = R"(([^="]*=)?)";
  const std::string typed_brace = R"([^="({]*\{)";  // such as Go's [27]byte{
  const std::string calls = R"(([[({& ]|(bytes|bytearray|fromhex|hex|vec|\[]byte) ?[(.!])*)";
  const std::string items = R"(( ?b?")+|[-0-9a-z_, ]+)";
  const std::string end = R"((;([^[({"]*(len|size) ?=[0-9 ]+;)? ?)?)";  // xxd -i declares the length too
  const std::string before = declaration + "(" + typed_brace + "|" + calls + ")";
  const std::string pattern = "(" + before + ")(" + items + ")([])} ]*)" + end;
  enum Group { head = 1, opening = 3, body = 6, closing = 8 };  // by their opening parentheses

  Literal literal;
  const auto parts = match(skeleton_of(text, literal.quoted), pattern);
  const auto count = [&](Group part, std::string_view marks) {
    return std::ranges::count_if(parts[part], [&](char c) { return has_any(marks, {&c, 1}); });
  };
  if (parts.empty() || count(opening, "([{") != count(opening, "]") + count(closing, ")]}")) {
    refuse("it is source code, but not one whole, plain array, string or integer; save the value alone.");
  }
  const auto type = match(parts[head], ".*[^a-z_](u|uint)(8|16|32|64)(_t)?[^a-z0-9_].*");
  if (matches(parts[head], ".*[^a-z_](byte|bytes|bytearray|char)[^a-z_].*")) literal.word_size = 1;
  if (!type.empty()) literal.word_size = std::stoul(type[2]) / 8;
  literal.is_list = count(opening, "[{") > 0 || (count(opening, "(") > 0 && count(body, ",") > 0);
  literal.is_converted = matches(parts[opening], ".*[a-z].*") || matches(parts[body], " ?b\".*");
  if (count(body, "\"") == 0) literal.numbers = split(parts[body], ", ");
  if (literal.numbers.empty() && literal.quoted.empty()) refuse("it holds no array, string or integer.");
  if (literal.numbers.size() > 2048) refuse("it has more numbers than any key has bytes.");
  return literal;
}

Bytes unescaped(std::string_view text) {
  constexpr std::string_view names = "nrt\\'\"";
  constexpr std::string_view meanings = "\n\r\t\\'\"";
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\' && is_printable(text[at])) {
      bytes += text[at];
    } else if (text[at] == '\\' && has_any(text.substr(at + 1, 1), names)) {
      bytes += meanings[names.find(text[++at])];
    } else if (matches(text.substr(at, 4), R"(\\x[0-9a-f]{2})")) {
      bytes += static_cast<char>(parse_hex(text.substr(at + 2, 2)).front());
      at += 3;
    } else {
      refuse("a string has a line break, a non-ASCII character or a rare escape; write it as \\x and hex.");
    }
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace sidh::tool
