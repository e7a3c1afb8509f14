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

  /// Whether those points show that they do not come from this variant's generators.
  [[nodiscard]] bool has_other_generators(Content content) const;
};

/// One for each variant that the length, the DER, --set and --variant allow, in the order of all_variants().
std::vector<Reading> readings_of(const Stored& stored, Content content, const Options& options);

/// The same, but having none is refused.
std::vector<Reading> required_readings(const Stored& stored, Content content, const Options& options);

/// The ciphertext, at the length that the variant gives it.
Bytes ciphertext_for(const Variant& variant, const Stored& stored);

struct ChosenSecretKey {
  Reading reading;
  Result<SecretAndPublic> regenerated;
  bool is_whole;  // its secret gives the public key beside it; otherwise the reading is merely the first
};

/// Only one set of generators takes the secret in a secret key to the public key beside it.
ChosenSecretKey choose_by_secret(const std::vector<Reading>& secret_keys);

/// Those that the points allow, or all if they allow none. For public keys or for ciphertexts; a key of the
/// sender's will do for a ciphertext. The points tell the generators, and nothing tells the hash.
std::vector<Reading> narrowed_by_points(std::vector<Reading> readings, Content content);

/// "p434", or "p503 (round 1)".
std::string set_and_variant(const Variant& variant);

}  // namespace sidh::tool
