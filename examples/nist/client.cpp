// A program that knows only api.h and the shared library.
#include <array>
#include <cstdio>

#include "api.h"

int main() {
  std::array<unsigned char, CRYPTO_PUBLICKEYBYTES> pk{};
  std::array<unsigned char, CRYPTO_SECRETKEYBYTES> sk{};
  std::array<unsigned char, CRYPTO_CIPHERTEXTBYTES> ct{};
  std::array<unsigned char, CRYPTO_BYTES> sent{};
  std::array<unsigned char, CRYPTO_BYTES> received{};

  if (crypto_kem_enc(ct.data(), sent.data(), pk.data()) == 0) return 1;  // zeros are no key
  if (crypto_kem_keypair(pk.data(), sk.data()) != 0) return 1;
  if (crypto_kem_enc(ct.data(), sent.data(), pk.data()) != 0) return 1;
  if (crypto_kem_dec(received.data(), ct.data(), sk.data()) != 0) return 1;
  if (sent != received || sent == decltype(sent){}) return 1;
  std::puts(CRYPTO_ALGNAME ": both secrets match.");
}
