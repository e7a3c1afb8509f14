// Telling which variant data belongs to.
#pragma once

#include <string>
#include <vector>

#include "../input/stored.hpp"
#include "../options.hpp"
#include "variant.hpp"

namespace sidh::tool {

/// Stored bytes, at the length that a variant gives them.
struct Reading {
  const Variant* variant;
  Bytes bytes;

  /// Whose public key the bytes hold if they are that content, and its points.
  [[nodiscard]] const Role& maker(Content content) const;
  [[nodiscard]] Result<Bytes> points(Content content) const;
};

/// One for each variant that the length, the DER, --set and --variant allow, in the order of all_variants().
std::vector<Reading> readings_of(const Stored& stored, Content content, const Options& options);

/// The same, but having none is refused.
std::vector<Reading> required_readings(const Stored& stored, Content content, const Options& options);

/// The ciphertext, at the length that the variant gives it.
Bytes ciphertext_for(const Variant& variant, const Stored& stored);

struct Chosen {
  Reading reading;
  std::string assumption;  // empty if the data tells; otherwise what speaks for and against the choice
};

struct ChosenSecretKey : Chosen {
  Result<SecretAndPublic> regenerated;  // by the chosen variant
};

/// Only one set of generators takes the secret in a secret key to the public key beside it.
ChosenSecretKey choose_by_secret(const std::vector<Reading>& secret_keys);

/// For public keys or for ciphertexts; a key of the sender's will do for a ciphertext. Their points tell the
/// generators, and nothing tells the hash.
Chosen choose_by_points(std::vector<Reading> readings, Content content);

/// "p434", or "p503 (round 1)".
std::string set_and_variant(const Variant& variant);

}  // namespace sidh::tool
