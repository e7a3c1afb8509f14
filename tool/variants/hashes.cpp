#include "hashes.hpp"

#include <openssl/evp.h>

#include <memory>
#include <sidh/core/shake256.hpp>
#include <stdexcept>
#include <string>

namespace sidh::tool {
namespace {

Bytes digest(const char* algorithm, ByteView input, std::size_t size) {
  const std::unique_ptr<EVP_MD, void (*)(EVP_MD*)> hash{EVP_MD_fetch(nullptr, algorithm, nullptr),
                                                        EVP_MD_free};
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> state{EVP_MD_CTX_new(), EVP_MD_CTX_free};
  Bytes out(size + EVP_MAX_MD_SIZE);
  const auto finish = [&] {
    const bool any_length = (EVP_MD_get_flags(hash.get()) & EVP_MD_FLAG_XOF) != 0;
    return any_length ? EVP_DigestFinalXOF(state.get(), out.data(), size)
                      : EVP_DigestFinal_ex(state.get(), out.data(), nullptr);
  };
  if (!hash || !state || EVP_DigestInit_ex(state.get(), hash.get(), nullptr) != 1 ||
      EVP_DigestUpdate(state.get(), input.data(), input.size()) != 1 || finish() != 1) {
    // Not a Refusal, which would blame the input.
    throw std::runtime_error{"This system's OpenSSL lacks the digest " + std::string{algorithm} +
                             ", which this variant needs."};
  }
  out.resize(size);
  return out;
}

}  // namespace

Bytes shake256_of(HashUse /*use*/, ByteView input, std::size_t size) {
  Bytes out(size);
  shake256(out, {input});
  return out;
}

/// OpenSSL has cSHAKE's sponge as a part of KMAC. Its first block is left to us: the rate, the name and the
/// customisation string, each in the encoding of NIST SP 800-185, section 3.3.
Bytes cshake256_of(HashUse use, ByteView input, std::size_t size) {
  constexpr std::uint8_t rate = 136;
  Bytes first_block{1, rate, 1, 0, 1, 16, static_cast<std::uint8_t>(use), 0};
  first_block.resize(rate);
  return digest("KECCAK-KMAC-256", joined({first_block, input}), size);
}

Bytes sha256_of(HashUse /*use*/, ByteView input, std::size_t size) { return digest("SHA2-256", input, size); }

}  // namespace sidh::tool
