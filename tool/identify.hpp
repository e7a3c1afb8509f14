// Telling a public key's set from its length, and its owner from the order of its points.
#pragma once

#include <cstdint>
#include <string_view>

#include "input/stored.hpp"
#include "options.hpp"
#include "set.hpp"

namespace sidh::tool {

enum class Form : std::uint8_t { plain, padded, compressed, in_secret_key, from_secret_key, in_ciphertext };

struct Key {
  const Set* set;
  const Role* owner;
  Form form;
  std::size_t file_size;
  Bytes plain;  // x(P), x(Q) and x(P - Q); empty if the form could not be undone
  Result<void> verdict;

  /// Whether its points are what an exchange needs. Honest keys can lie on subfield curves.
  [[nodiscard]] bool is_usable() const { return verdict || verdict.error() == Error::subfield_curve; }
};

/// Reads the bytes in every way that their length and the options allow, and returns the reading that passes
/// the most checks. `owner` is "alice", "bob" or empty. With Content::anything, they may be a KEM's secret
/// key or ciphertext too.
Key identify_key(const Stored& stored, Content content, std::string_view owner, const Options& options);

/// The public key in options.input, which must be usable.
Key read_usable_key(std::string_view owner, const Options& options);

/// The sets of one prime differ in their generators, which show in a usable key that was never compressed.
/// If nothing shows, or --set was given, this is key.set.
const Set& set_of_generators(const Key& key, const Options& options);

}  // namespace sidh::tool
