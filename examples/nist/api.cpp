#include "api.h"

#include <algorithm>
#include <exception>
#include <sidh/params/p434.hpp>
#include <sidh/sidh.hpp>
#include <span>
#include <stdexcept>

// NIST's harness defines this, as a seeded generator, in its rng.c.
extern "C" [[gnu::visibility("default")]] int randombytes(unsigned char* x, unsigned long long xlen);

namespace {

using Kem = sidh::Kem<sidh::params::P434>;
static_assert(CRYPTO_SECRETKEYBYTES == Kem::SecretKey::size && CRYPTO_PUBLICKEYBYTES == Kem::PublicKey::size);
static_assert(CRYPTO_CIPHERTEXTBYTES == Kem::Ciphertext::size && CRYPTO_BYTES == Kem::SharedSecret::size);

template <class T>
T load(const unsigned char* bytes) {
  return T::from_bytes({bytes, T::size}).value();
}

void draw(std::span<std::uint8_t> out) {
  if (randombytes(out.data(), out.size()) != 0) throw std::runtime_error{"randombytes() failed."};
}

/// No exception may cross into C.
template <class Work>
int status_of(Work work) {
  try {
    work();
    return 0;
  } catch (const std::exception&) {
    return -1;
  }
}

}  // namespace

// For a program that brings none of its own.
[[gnu::weak]] int randombytes(unsigned char* x, unsigned long long xlen) {
  return status_of([&] { sidh::SystemRandom{}({x, static_cast<std::size_t>(xlen)}); });
}

int crypto_kem_keypair(unsigned char* pk, unsigned char* sk) {
  return status_of([&] {
    const auto keys = Kem::generate(draw);
    std::ranges::copy(keys.public_key.bytes(), pk);
    std::ranges::copy(keys.secret_key.bytes(), sk);
  });
}

int crypto_kem_enc(unsigned char* ct, unsigned char* ss, const unsigned char* pk) {
  return status_of([&] {
    const auto sent = Kem::encapsulate(load<Kem::PublicKey>(pk), draw).value();
    std::ranges::copy(sent.ciphertext.bytes(), ct);
    std::ranges::copy(sent.shared_secret.bytes(), ss);
  });
}

int crypto_kem_dec(unsigned char* ss, const unsigned char* ct, const unsigned char* sk) {
  return status_of([&] {
    // This interface reads the key afresh in each call, where checking it would add half to the time.
    const auto key = Kem::SecretKey::from_bytes({sk, Kem::SecretKey::size}, sidh::unchecked).value();
    const auto secret = Kem::decapsulate(key, load<Kem::Ciphertext>(ct));
    std::ranges::copy(secret.bytes(), ss);
  });
}
