// SIKE: encapsulation, decapsulation and implicit rejection.
#include <cstdint>
#include <iostream>
#include <sidh/params/p434.hpp>
#include <sidh/sidh.hpp>
#include <vector>

int main() {
  using Kem = sidh::Kem<sidh::params::P434>;
  const auto keys = Kem::generate();
  const auto sent = Kem::encapsulate(keys.public_key).value();
  const bool agreed = Kem::decapsulate(keys.secret_key, sent.ciphertext) == sent.shared_secret;

  // A changed ciphertext gives no error, only an unrelated secret.
  std::vector<std::uint8_t> bytes(sent.ciphertext.bytes().begin(), sent.ciphertext.bytes().end());
  bytes.back() ^= 1;
  const auto changed = Kem::Ciphertext::from_bytes(bytes).value();
  const bool rejected = Kem::decapsulate(keys.secret_key, changed) != sent.shared_secret;

  std::cout << std::boolalpha << "Agreed: " << agreed << ". Rejected after a change: " << rejected << ".\n";
  return agreed && rejected ? 0 : 1;
}
