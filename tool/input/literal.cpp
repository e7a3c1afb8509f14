#include "literal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cstddef>
#include <iterator>
#include <vector>

#include "../big.hpp"
#include "../failure.hpp"
#include "base64.hpp"
#include "codegen/expression.hpp"
#include "file.hpp"
#include "hex.hpp"

namespace sidh::tool {
namespace {

using Tokens = std::vector<std::string_view>;

bool is_quoted(std::string_view token) { return token.front() == '"' || token.front() == '\''; }
bool is_number(std::string_view token) {
  return consists_of(token.substr(token.starts_with('-') ? 1 : 0, 1), decimal_digits);
}

/// That of the comment, string, word, signed number or other character with which the text begins.
std::size_t token_length(std::string_view text, std::string_view source) {
  if (text.starts_with('#') || text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  std::size_t length = 1;
  if (is_quoted(text)) {
    while (length < text.size() && text[length] != text.front()) length += text[length] == '\\' ? 2U : 1U;
    if (length >= text.size()) refuse(source, ": a quotation has no end.");
    return length + 1;
  }
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (!in_word(static_cast<unsigned char>(text.front())) && !is_number(text)) return 1;
  while (length < text.size() && in_word(static_cast<unsigned char>(text[length]))) ++length;
  return length;
}

Tokens tokens_of(std::string_view text, std::string_view source) {
  Tokens tokens;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text, source));
    const bool is_comment = token.starts_with('#') || (token.starts_with('/') && token.size() > 1);
    if (!is_comment && !is_blank(token.front())) tokens.push_back(token);
    text.remove_prefix(token.size());
  }
  return tokens;
}

/// The numbers, or the strings, that make up the value. Whatever could change them, as [::-1] does, is
/// refused.
Tokens items_of(std::string_view text, std::string_view source) {
  constexpr std::array<std::string_view, 8> harmless{"b",       "byte", "bytes", "bytearray",
                                                     "fromhex", "hex",  "new",   "vec"};
  const Tokens tokens = tokens_of(text, source);
  const auto equals = std::ranges::find(tokens, "=");
  const auto first = equals == tokens.end() ? tokens.begin() : equals + 1;
  const auto last = std::find(first, tokens.end(), ";");
  // xxd -i declares the length after the array.
  const auto opens_value = [](std::string_view token) {
    return is_quoted(token) || consists_of(token, "{[");
  };
  if (std::find(first, last, "=") != last || std::any_of(last, tokens.end(), opens_value)) {
    refuse(source, ": it is source code with several values; keep one.");
  }

  Tokens items;
  for (const std::string_view token : std::span{first, last}) {
    if (consists_of(token, "()[]{},.&!") || std::ranges::count(harmless, token) > 0) continue;
    const bool like_the_rest = items.empty() || is_quoted(token) == is_quoted(items.front());
    if (!like_the_rest || !(is_quoted(token) || is_number(token))) {
      const bool printable = std::ranges::all_of(token, is_visible);
      refuse(source, ": it is source code, but `", printable ? token.substr(0, 20) : "?",
             "` is no part of a plain array, string or integer; save the value alone.");
    }
    items.push_back(token);
  }
  if (items.empty()) refuse(source, ": it is source code, but holds no array, string or integer.");
  return items;
}

/// Without the suffix of C.
std::string_view numeral(std::string_view token) {
  return token.substr(0, token.find_last_not_of("uUlL") + 1);
}

Integer value_of_number(std::string_view token, std::string_view source) {
  const std::string_view digits = numeral(token.substr(token.starts_with('-') ? 1 : 0));
  // A leading zero means octal in C, and more often hex that has lost its 0x.
  const bool is_decimal = consists_of(digits, decimal_digits) && (digits == "0" || !digits.starts_with('0'));
  if (!is_decimal && !(has_hex_prefix(digits) && consists_of(digits.substr(2), hex_digits))) {
    refuse(source, ": `", token.substr(0, 20), "` is neither decimal nor hex after 0x.");
  }
  if (digits.size() > codegen::max_prime_bits / 4) refuse(source, ": a number is too long for any secret.");
  const Integer size = codegen::parse_integer(digits);
  return token.starts_with('-') ? -size : size;
}

/// As its digits or its value show.
std::size_t width_in_bytes(std::string_view token, const Integer& value) {
  return has_hex_prefix(token) ? (numeral(token).size() - 1) / 2 : (codegen::bit_length(value) + 7) / 8;
}

Bytes array_bytes(const Tokens& numbers, std::string_view source) {
  Bytes bytes;
  for (const std::string_view token : numbers) {
    const Integer value = value_of_number(token, source);
    if (width_in_bytes(token, value) > 1 || value < -128) {
      refuse(source, ": it is an array of words wider than a byte; write it as bytes.");
    }
    bytes.push_back(static_cast<std::uint8_t>(static_cast<int>(value)));  // Java's bytes have a sign
  }
  return bytes;
}

/// The escapes are those that Python prints.
Bytes unescaped(std::string_view text, std::string_view source) {
  constexpr std::string_view names = "nrt\\'\"";
  constexpr std::string_view meanings = "\n\r\t\\'\"";
  Bytes bytes;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.size() >= 4 && text.starts_with("\\x") && consists_of(text.substr(2, 2), hex_digits)) {
      bytes.push_back(parse_hex(text.substr(2, 2), source).front());
      length = 4;
    } else if (text.size() >= 2 && text.front() == '\\' && consists_of(text.substr(1, 1), names)) {
      bytes.push_back(static_cast<std::uint8_t>(meanings[names.find(text[1])]));
      length = 2;
    } else if (text.front() == ' ' || (is_visible(text.front()) && text.front() != '\\')) {
      bytes.push_back(static_cast<std::uint8_t>(text.front()));
    } else {
      refuse(source,
             ": a string has a line break, a non-ASCII character or a rare escape; write such a byte "
             "as \\x and two hex digits.");
    }
    text.remove_prefix(length);
  }
  return bytes;
}

std::string joined_strings(const Tokens& strings) {
  std::string text;
  for (const std::string_view token : strings) text += token.substr(1, token.size() - 2);
  return text;
}

}  // namespace

bool is_literal(std::string_view text) { return has_mark(text, "\"'([{"); }

Literal parse_literal(std::string_view text, std::string_view source) {
  const Tokens items = items_of(text, source);
  if (!is_quoted(items.front())) return {array_bytes(items, source), std::nullopt};
  const std::string content = joined_strings(items);
  if (content.find('\\') == std::string::npos) return {{}, content};

  // Python prints encoded text as bytes too, with \n for its line ends.
  const Bytes bytes = unescaped(content, source);
  const std::string plain{bytes.begin(), bytes.end()};
  const bool is_text = content.find("\\x") == std::string::npos &&
                       (is_base64(plain) || consists_of(trimmed(plain), hex_digits));
  return is_text ? Literal{{}, plain} : Literal{bytes, std::nullopt};
}

Bytes parse_integer_literal(std::string_view text, std::string_view source) {
  const Tokens words = items_of(text, source);
  if (is_quoted(words.front())) return parse_integer_literal(joined_strings(words), source);
  const bool is_list = text.find(',') != std::string_view::npos || std::ranges::all_of(words, has_hex_prefix);
  if (words.size() > 1 && !is_list)
    refuse(source, ": the integer is broken by blanks or lines; join its digits.");

  std::vector<Integer> values;
  std::size_t width = 1;
  for (const std::string_view word : words) {
    values.push_back(value_of_number(word, source));
    if (values.back() < 0) refuse(source, ": a secret is not negative.");
    width = std::max(width, std::bit_ceil(width_in_bytes(word, values.back())));
  }
  if (words.size() > 1 && width > 8) refuse(source, ": it is a list of words of over 64 bits.");

  Bytes bytes;
  for (const Integer& value : values)
    std::ranges::copy(little_endian(value, width), std::back_inserter(bytes));
  while (!bytes.empty() && bytes.back() == 0) bytes.pop_back();
  return bytes;
}

}  // namespace sidh::tool
