// Keys in DER, as Bouncy Castle encodes them.
#include <openssl/x509.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>

#include "../failure.hpp"
#include "file.hpp"
#include "forms.hpp"

namespace sidh::tool {
namespace {

/// What OpenSSL's `decode` makes of the bytes, if at most a line end follows it; otherwise null.
template <class T>
std::unique_ptr<T, void (*)(T*)> decoded(ByteView der, T* (*decode)(T**, const unsigned char**, long),
                                         void (*release)(T*)) {
  const unsigned char* next = der.data();
  std::unique_ptr<T, void (*)(T*)> value{decode(nullptr, &next, static_cast<long>(der.size())), release};
  if (value && !is_line_end(der.subspan(static_cast<std::size_t>(next - der.data())))) value.reset();
  return value;
}

std::string algorithm_name(const ASN1_OBJECT* algorithm) {
  std::array<char, 128> name{};
  OBJ_obj2txt(name.data(), static_cast<int>(name.size()), algorithm, 0);
  return name.data();
}

/// In both structures the key is wrapped once more, in an OCTET STRING.
DerKey sike_key(const ASN1_OBJECT* algorithm, const unsigned char* content, int size) {
  constexpr std::array<std::string_view, 8> sets{
      "p434",           "p503", "p610", "p751", "p434_compressed", "p503_compressed", "p610_compressed",
      "p751_compressed"};
  const std::string name = algorithm_name(algorithm);
  for (std::size_t k = 0; k < sets.size(); ++k) {
    if (name != "1.3.6.1.4.1.22554.5.4." + std::to_string(k + 1)) continue;
    const auto key =
        decoded({content, static_cast<std::size_t>(size)}, d2i_ASN1_OCTET_STRING, ASN1_OCTET_STRING_free);
    if (!key) refuse("it is Bouncy Castle's DER, but the key in it is damaged.");
    const unsigned char* bytes = ASN1_STRING_get0_data(key.get());
    return {sets[k], {bytes, bytes + ASN1_STRING_length(key.get())}};
  }
  refuse("it is DER with a key for ", name, ", and not for SIKE.");
}

}  // namespace

std::optional<DerKey> parse_der(ByteView der) {
  const unsigned char* content = nullptr;
  int size = 0;
  if (const auto info = decoded(der, d2i_X509_PUBKEY, X509_PUBKEY_free)) {
    ASN1_OBJECT* algorithm = nullptr;
    X509_PUBKEY_get0_param(&algorithm, &content, &size, nullptr, info.get());
    return sike_key(algorithm, content, size);
  }
  if (const auto info = decoded(der, d2i_PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free)) {
    const ASN1_OBJECT* algorithm = nullptr;
    PKCS8_pkey_get0(&algorithm, &content, &size, nullptr, info.get());
    return sike_key(algorithm, content, size);
  }
  if (decoded(der, d2i_X509, X509_free)) refuse("it is a certificate; give the key alone.");
  if (decoded(der, d2i_X509_SIG, X509_SIG_free)) {
    refuse("it is an encrypted PKCS #8 key; decrypt it with the program that wrote it.");
  }
  // 1.3.6.1.4.1.22554.5.4, which no raw key holds by chance.
  constexpr std::array<std::uint8_t, 10> sike_arc{0x2b, 0x06, 0x01, 0x04, 0x01, 0x81, 0xb0, 0x1a, 0x05, 0x04};
  if (!std::ranges::search(der, sike_arc).empty()) {
    refuse("it is Bouncy Castle's DER, but is cut short, damaged or followed by other data.");
  }
  return std::nullopt;
}

}  // namespace sidh::tool
