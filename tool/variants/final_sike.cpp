// The library's Kem and CompressedKem as variants.
#include <algorithm>

#include "../catalogue.hpp"
#include "variant.hpp"

namespace sidh::tool {
namespace {

Format format_of(const KemScheme& kem) {
  return {.name = "final",
          .title = "final",
          .rejection_size = kem.shared_size,
          .secret_size = kem.secret_size,
          .public_size = kem.public_size,
          .ciphertext_size = kem.ciphertext_size,
          .shared_size = kem.shared_size,
          .compressed = kem.compressed};
}

class FinalSike : public Variant {
 public:
  explicit FinalSike(const Set& on) : Variant{on, format_of(require_kem(on))}, kem_{require_kem(on)} {}

  Result<SecretAndPublic> regenerated(ByteView secret_key) const override {
    ByteView secrets = secrets_in(secret_key);
    if (!format.compressed) {
      const auto key = owner().public_key(owner_secret_in(secret_key));
      if (!key) return key.error();
      return SecretAndPublic{joined({secrets, *key}), *key};
    }
    // Only the library makes the kernel that ends this key. It takes its two draws as they are.
    return kem_.generate([&](std::span<std::uint8_t> out) {
      const ByteView drawn = secrets.first(std::min(out.size(), secrets.size()));
      std::fill(std::ranges::copy(drawn, out.begin()).out, out.end(), 0);
      secrets = secrets.subspan(drawn.size());
    });
  }

  Result<SecretAndPublic> encapsulate(ByteView public_key) const override {
    return kem_.encapsulate(public_key);
  }

  /// The library does not say whether it rejected. But only a rejection depends on the rejection secret.
  Result<Decapsulation> decapsulate(ByteView secret_key, ByteView ciphertext) const override {
    const auto secret = kem_.decapsulate(secret_key, ciphertext);
    if (!secret) return secret.error();
    Bytes altered = joined({secret_key});
    altered.front() ^= 1;
    return Decapsulation{kem_.decapsulate(altered, ciphertext).value() == *secret, *secret};
  }

  Result<Bytes> points_in_key(ByteView public_key) const override {
    return format.compressed ? owner().decompress(public_key) : joined({public_key});
  }

  Result<Bytes> points_in_ciphertext(ByteView ciphertext) const override {
    if (!format.compressed) return joined({ciphertext.first(set.key_size)});
    const auto key = kem_.compressed_key_in(ciphertext);
    return key ? sender().decompress(*key) : key;
  }

 private:
  KemScheme kem_;
};

}  // namespace

std::unique_ptr<Variant> final_sike(const Set& set) { return std::make_unique<FinalSike>(set); }

}  // namespace sidh::tool
