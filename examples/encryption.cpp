// The encryption of De Feo, Jao and Plut, and its malleability.
#include <cstdint>
#include <iostream>
#include <sidh/params/p217.hpp>
#include <sidh/sidh.hpp>
#include <string>
#include <vector>

int main() {
  using Pke = sidh::Pke<sidh::params::P217>;
  const auto keys = Pke::generate();
  const auto read = [&](const Pke::Ciphertext& ciphertext) {
    const auto plain = Pke::decrypt(keys.secret_key, ciphertext).value();
    return std::string(plain.begin(), plain.end());
  };

  const std::string text = "Pay Bob 1";
  const std::vector<std::uint8_t> message(text.begin(), text.end());
  const auto ciphertext = Pke::encrypt(keys.public_key, message).value();

  // Anyone can flip bits of the message on its way.
  std::vector<std::uint8_t> bytes(ciphertext.bytes().begin(), ciphertext.bytes().end());
  bytes.back() ^= '1' ^ '9';
  const std::string forged = read(Pke::Ciphertext::from_bytes(bytes).value());

  std::cout << "Sent: " << text << "\nForged: " << forged << '\n';
  return read(ciphertext) == text && forged == "Pay Bob 9" ? 0 : 1;
}
