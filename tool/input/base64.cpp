#include "base64.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "../failure.hpp"
#include "file.hpp"
#include "hex.hpp"

namespace sidh::tool {
namespace {

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const std::string& part : bare_lines(text)) line += part;
  return line;
}

std::string without_padding(const std::string& digits) {
  return digits.substr(0, digits.find_last_not_of('=') + 1);
}

bool is_in_base64_alphabet(std::string_view digits) {
  return consists_of(digits, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_");
}

}  // namespace

bool is_base64(std::string_view text) {
  const std::string line = on_one_line(text);
  if (!is_in_base64_alphabet(without_padding(line))) return false;
  // Five in eight digits of a key in base64 are foreign to hex, which may have 0x and dashes.
  const auto foreign = std::ranges::count_if(line, [](char c) {
    return hex_digits.find(c) == std::string_view::npos && c != 'x' && c != 'X' && c != '-';
  });
  return std::cmp_greater(foreign, line.size() / 4) || (line.ends_with('=') && line.size() % 4 == 0);
}

Bytes parse_base64(std::string_view text, std::string_view source) {
  const std::string line = without_padding(on_one_line(text));
  if (!is_in_base64_alphabet(line) || line.size() % 4 == 1) refuse(source, ": its base64 is damaged.");
  Bytes digits{line.begin(), line.end()};
  std::ranges::replace(digits, '-', '+');
  std::ranges::replace(digits, '_', '/');
  digits.resize((digits.size() + 3) / 4 * 4, '=');

  Bytes bytes(digits.size());
  EVP_DecodeBlock(bytes.data(), digits.data(), static_cast<int>(digits.size()));
  bytes.resize(line.size() * 3 / 4);
  return bytes;
}

std::vector<PemBlock> pem_blocks(std::string_view text, std::string_view source) {
  constexpr std::string_view begin = "-----BEGIN ";
  constexpr std::string_view dashes = "-----";
  const std::string line = on_one_line(text);
  std::vector<PemBlock> blocks;
  for (std::size_t at = line.find(begin); at != std::string::npos; at = line.find(begin, at)) {
    const std::size_t label = at + begin.size();
    const std::size_t label_end = line.find(dashes, label);
    at = line.find("-----END ", label_end);
    if (at == std::string::npos || at == label_end) refuse(source, ": its PEM is cut short.");
    std::string body = line.substr(label_end + dashes.size(), at - label_end - dashes.size());
    if (body.starts_with("Proc-Type:")) refuse(source, ": its PEM is encrypted; decrypt it first.");
    std::erase_if(body, is_blank);
    blocks.push_back({line.substr(label, label_end - label), parse_base64(body, source)});
  }
  return blocks;
}

}  // namespace sidh::tool
