// Verifies a signature of SQIsign 3.0 at any of its levels. docs/sqisign.md explains the scheme, which is not
// audited.
#pragma once

#include <cstdint>
#include <span>

#include <sidh/sqisign.hpp>

namespace sqisign {

using Bytes = std::span<const std::uint8_t>;

template <class Prime>
bool verify_on(Bytes key_bytes, Bytes message, Bytes signature_bytes) {
  using Scheme = sidh::Sqisign<Prime>;
  const auto key = Scheme::PublicKey::from_bytes(key_bytes);
  const auto signature = Scheme::Signature::from_bytes(signature_bytes);
  return key && signature && Scheme::verify(*key, message, *signature);
}

/// A key has the length of one level alone. Bytes that are no key or no signature are simply not valid.
inline bool verify(Bytes public_key, Bytes message, Bytes signature) {
  return verify_on<sidh::primes::Sqisign324>(public_key, message, signature) ||
         verify_on<sidh::primes::Sqisign500>(public_key, message, signature) ||
         verify_on<sidh::primes::Sqisign664>(public_key, message, signature);
}

}  // namespace sqisign
