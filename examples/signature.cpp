// Signs a message with SQIsign 3.0, which is not audited and signs in variable time.
#include <array>
#include <cstdint>
#include <iostream>

#include <sidh/sqisign.hpp>

int main() {
  using Scheme = sidh::Sqisign<sidh::primes::Sqisign324>;
  const std::array<std::uint8_t, 5> message{'h', 'e', 'l', 'l', 'o'};

  const auto keys = Scheme::generate_vartime();
  const auto signature = Scheme::sign_vartime(keys.secret_key, message);
  std::cout << "The key has " << keys.public_key.bytes().size() << " bytes, and the signature "
            << signature.bytes().size() << ".\n";

  // The verifier has only bytes.
  const auto key = Scheme::PublicKey::from_bytes(keys.public_key.bytes());
  const auto received = Scheme::Signature::from_bytes(signature.bytes());
  const bool is_valid = key && received && Scheme::verify(*key, message, *received);
  std::cout << (is_valid ? "It is valid.\n" : "It is not valid.\n");
  return is_valid ? 0 : 1;
}
