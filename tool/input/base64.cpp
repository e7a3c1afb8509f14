// Base64, bare or in PEM.
#include <openssl/evp.h>
#include <openssl/pem.h>

#include <algorithm>
#include <boost/algorithm/string/finder.hpp>
#include <boost/algorithm/string/iter_find.hpp>
#include <memory>
#include <utility>

#include "../failure.hpp"
#include "file.hpp"
#include "forms.hpp"

namespace sidh::tool {
namespace {

/// As OpenSSL takes it: on one line, in the standard alphabet, and padded.
std::string standard_base64(std::string text) {
  std::erase_if(text, is_blank);
  std::ranges::replace(text, '-', '+');
  std::ranges::replace(text, '_', '/');
  text.resize((text.size() + 3) / 4 * 4, '=');
  return text;
}

}  // namespace

bool is_base64(std::string_view text) {
  std::string line{text};
  std::erase(line, '\n');
  if (!matches(line, "[-+/_a-z0-9]+=*")) return false;
  // Five in eight digits of a key in base64 are foreign to hex, which may have 0x and dashes.
  const auto foreign =
      std::ranges::count_if(line, [](char c) { return !has_any({&c, 1}, "0123456789abcdefABCDEFxX-"); });
  return std::cmp_greater(foreign, line.size() / 4) || (line.ends_with('=') && line.size() % 4 == 0);
}

Bytes parse_base64(std::string_view text) {
  const std::string digits = standard_base64(std::string{text});
  const std::size_t unpadded = digits.find_last_not_of('=') + 1;
  if (unpadded % 4 == 1) refuse("its base64 is damaged.");
  Bytes bytes(digits.size());
  EVP_DecodeBlock(bytes.data(), Bytes{digits.begin(), digits.end()}.data(), static_cast<int>(digits.size()));
  bytes.resize(unpadded * 3 / 4);
  return bytes;
}

Bytes parse_pem(std::string_view text, std::string_view label) {
  if (text.find("Proc-Type:") != std::string_view::npos) refuse("its PEM is encrypted; decrypt it first.");
  // OpenSSL needs the lines as they were written, but people indent and join them.
  std::vector<std::string> parts;
  std::string pem;
  for (const std::string& part : boost::iter_split(parts, text, boost::first_finder("-----"))) {
    pem += (matches(part, "(BEGIN|END) .*") ? "-----" + part + "-----" : standard_base64(part)) + '\n';
  }
  const auto blocks =
      std::ranges::count_if(parts, [](const std::string& part) { return part.starts_with("BEGIN "); });
  const std::unique_ptr<BIO, decltype(&BIO_free)> input{BIO_new_mem_buf(pem.c_str(), -1), BIO_free};
  std::vector<Bytes> wanted;
  for (int k = 0; k < blocks; ++k) {
    char* name = nullptr;
    char* header = nullptr;
    unsigned char* data = nullptr;
    long size = 0;
    if (PEM_read_bio(input.get(), &name, &header, &data, &size) != 1)
      refuse("its PEM is cut short or damaged.");
    if (blocks == 1 || std::string_view{name}.ends_with(label)) wanted.emplace_back(data, data + size);
    for (void* part : std::initializer_list<void*>{name, header, data}) OPENSSL_free(part);
  }
  if (wanted.size() != 1) refuse("it has several blocks of PEM; keep the one that you mean.");
  return wanted.front();
}

}  // namespace sidh::tool
