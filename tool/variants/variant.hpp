// SIKE on one set, as one of its rounds or implementations defined it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "../set.hpp"

namespace sidh::tool {

/// A secret key is the rejection secret, the owner's secret, and then whatever else the variant stores.
struct Format {
  std::string_view name;   // for --variant
  std::string_view title;  // for people
  std::size_t rejection_size;
  std::size_t secret_size;
  std::size_t public_size;
  std::size_t ciphertext_size;
  std::size_t shared_size;
  bool compressed = false;        // then the static key is Alice's, and otherwise Bob's
  bool stores_public_key = true;  // right after the owner's secret
};

struct Decapsulation {
  bool accepted;
  std::optional<Bytes> secret;  // a rejection has one only if the secret key has a rejection secret
};

/// Each argument must have the length that the format gives.
class Variant {
 public:
  Variant(const Set& on, const Format& stored_as) : set{on}, format{stored_as} {}
  Variant(const Variant&) = delete;
  Variant& operator=(const Variant&) = delete;
  virtual ~Variant() = default;

  /// The key pair that key generation makes from the secrets at the front of a secret key.
  [[nodiscard]] virtual Result<SecretAndPublic> regenerated(ByteView secret_key) const = 0;
  [[nodiscard]] virtual Result<SecretAndPublic> encapsulate(ByteView public_key) const = 0;
  [[nodiscard]] virtual Result<Decapsulation> decapsulate(ByteView secret_key, ByteView ciphertext) const = 0;

  /// x(P), x(Q) and x(P - Q) of the owner, and of the sender.
  [[nodiscard]] virtual Result<Bytes> points_in_key(ByteView public_key) const = 0;
  [[nodiscard]] virtual Result<Bytes> points_in_ciphertext(ByteView ciphertext) const = 0;

  [[nodiscard]] const Role& owner() const { return format.compressed ? set.alice : set.bob; }
  [[nodiscard]] const Role& sender() const { return set.peer_of(owner()); }
  [[nodiscard]] bool is_final() const { return format.name == "final"; }
  [[nodiscard]] bool stores_bare_secret() const { return format.secret_size == owner().secret_size; }

  [[nodiscard]] ByteView secrets_in(ByteView secret_key) const {
    return secret_key.first(format.rejection_size + owner().secret_size);
  }
  [[nodiscard]] ByteView owner_secret_in(ByteView secret_key) const {
    return secrets_in(secret_key).last(owner().secret_size);
  }
  [[nodiscard]] Result<Bytes> public_key_in(ByteView secret_key) const {
    if (!format.stores_public_key) return owner().public_key(owner_secret_in(secret_key));
    return joined({secret_key.subspan(secrets_in(secret_key).size(), format.public_size)});
  }

  const Set set;
  const Format format;
};

/// The library's KEM, which is SIKE as it was last published. The set must have one.
std::unique_ptr<Variant> final_sike(const Set& set);

std::unique_ptr<Variant> round1_sike(const Set& set, std::size_t message_size, std::size_t shared_size);
std::unique_ptr<Variant> round2_compressed_sike(const Set& set);
std::unique_ptr<Variant> boringssl_sike(const Set& set);
std::unique_ptr<Variant> circl_sike(const Set& set);

/// The final ones come first, in the order of their sets.
const std::vector<std::unique_ptr<Variant>>& all_variants();

}  // namespace sidh::tool
