// A parameter set as a table of operations on bytes. Only the files in sets/ instantiate the
// protocols, so the rest of the tool, and of the Python package, is compiled once and not once for each set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <sidh/core/result.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace sidh::tool {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using Words = std::span<const std::uint64_t>;
using Random = std::function<void(std::span<std::uint8_t>)>;

inline Bytes joined(std::initializer_list<ByteView> parts) {
  Bytes bytes;
  for (const ByteView part : parts) bytes.insert(bytes.end(), part.begin(), part.end());
  return bytes;
}

/// A key pair, or a shared secret with its ciphertext.
struct SecretAndPublic {
  Bytes secret;
  Bytes published;
};

struct Compression {
  std::size_t size;
  Result<Bytes> (*compress)(ByteView key);
  Result<Bytes> (*decompress)(ByteView compressed);
};

/// Alice or Bob.
struct Role {
  std::string_view name;
  unsigned degree;
  std::size_t exponent;
  Words basis;
  std::size_t secret_size;

  SecretAndPublic (*generate)(const Random& random);
  Result<Bytes> (*public_key)(ByteView secret);
  Result<Bytes> (*agree)(ByteView secret, ByteView peer_key);
  Result<void> (*validate)(ByteView own_key);
  Bytes (*j_invariant)(ByteView own_key);  // of a usable key
  Result<Bytes> (*unpad)(ByteView padded_key);
  bool (*comes_from_generators)(ByteView own_key);  // of this set; a key that was ever compressed does not
  std::optional<Compression> compression;

  // These are for roles that are known to have it.
  // NOLINTBEGIN(bugprone-unchecked-optional-access): value() throws
  [[nodiscard]] std::size_t compressed_size() const { return compression.value().size; }
  [[nodiscard]] Result<Bytes> compress(ByteView key) const { return compression.value().compress(key); }
  [[nodiscard]] Result<Bytes> decompress(ByteView key) const { return compression.value().decompress(key); }
  // NOLINTEND(bugprone-unchecked-optional-access)
};

struct KemScheme {
  bool compressed;  // then the static key is Alice's, and otherwise Bob's
  std::size_t secret_size;
  std::size_t public_size;
  std::size_t ciphertext_size;
  std::size_t shared_size;

  SecretAndPublic (*generate)(const Random& random);
  Result<SecretAndPublic> (*encapsulate)(ByteView key);
  Result<void> (*check_secret)(ByteView secret_key);
  Result<Bytes> (*decapsulate)(ByteView secret_key, ByteView ciphertext);  // which leaves out that check
  Result<Bytes> (*compressed_key_in)(ByteView ciphertext) = nullptr;       // Bob's, if the KEM is compressed
};

struct Set {
  std::string_view name;
  std::string_view expression;
  Words modulus;
  Words coefficient;
  std::size_t key_size;
  std::size_t padded_key_size;
  Role alice;
  Role bob;
  std::optional<KemScheme> kem;
  bool of_sike = false;  // one of the eight sets of SIKE's last specification

  [[nodiscard]] const Role& peer_of(const Role& role) const { return &role == &alice ? bob : alice; }

  /// The same party as a role of another set.
  [[nodiscard]] const Role& role_like(const Role& role) const {
    return role.name == alice.name ? alice : bob;
  }
};

/// The sets on one prime share their field, and so a file.
std::vector<Set> sets_on_small_primes();
std::vector<Set> sets_on_p434();
std::vector<Set> sets_on_p503();
std::vector<Set> sets_on_p610();
std::vector<Set> sets_on_p751();
std::vector<Set> sets_on_p964();

/// SIKE's comes first among those of a prime.
inline std::vector<Set> shipped_sets() {
  std::vector<Set> all;
  for (const auto group :
       {sets_on_small_primes, sets_on_p434, sets_on_p503, sets_on_p610, sets_on_p751, sets_on_p964}) {
    for (const Set& set : group()) all.push_back(set);
  }
  return all;
}

/// Round 1 had today's primes, but another starting curve and other generators.
Set round1_set_on_p503();
Set round1_set_on_p751();
Set round1_set_on_p964();

}  // namespace sidh::tool
