#include "identify.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "catalogue.hpp"
#include "failure.hpp"
#include "input/file.hpp"

namespace sidh::tool {
namespace {

/// Every way in which the bytes could be this owner's key.
std::vector<Key> readings(ByteView bytes, const Set& set, const Role& owner, bool also_embedded) {
  std::vector<Key> keys;
  const auto add = [&](Form form, const Result<Bytes>& plain) {
    keys.push_back({&set, &owner, form, bytes.size(), plain ? *plain : Bytes{},
                    plain ? owner.validate(*plain) : plain.error()});
  };
  const auto copy = [](ByteView part) { return Bytes{part.begin(), part.end()}; };
  const std::size_t size = bytes.size();

  if (size == set.key_size) add(Form::plain, copy(bytes));
  // Release 2.0 of PQCrypto-SIDH, which padded its keys, had no other set.
  if (size == set.padded_key_size && set.name == "p751_cln") add(Form::padded, owner.unpad(bytes));
  if (owner.compression && set.alice.compression) {
    // PQCrypto-SIDH gives Bob's compressed keys the length of Alice's, and leaves the end unused.
    const std::size_t used = owner.compression->size;
    if (size == used || (size > used && size == set.alice.compression->size)) {
      add(Form::compressed, owner.compression->decompress(bytes.first(used)));
    }
  }
  if (also_embedded && set.kem) {
    const KemScheme& kem = *set.kem;
    if (&owner == &set.kem_owner() && size == kem.secret_size) {
      const ByteView key = bytes.subspan(kem.shared_size + owner.secret_size, kem.public_size);
      add(Form::in_secret_key,
          kem.compressed && owner.compression ? owner.compression->decompress(key) : copy(key));
    } else if (&owner != &set.kem_owner() && !kem.compressed && size == kem.ciphertext_size) {
      add(Form::in_ciphertext, copy(bytes.first(set.key_size)));
    }
  }
  return keys;
}

/// How far a reading got. The wrong owner fails on the orders, or on the form if it is compressed.
int progress_of(const Key& key) {
  if (key.is_usable()) return 4;
  switch (key.verdict.error()) {
    case Error::not_supersingular: return 3;
    case Error::dependent_points: return 2;
    default: return key.plain.empty() ? 0 : 1;
  }
}

}  // namespace

Key read_key(const Options& options, std::string_view owner, bool also_embedded) {
  const Bytes bytes = read_bytes(options.input, options.raw_input);
  const std::string source = display_name(options.input);
  std::optional<Key> best;
  for (const Set* set : sets_named(options.set)) {
    for (const Role* role : {&set->alice, &set->bob}) {
      if (!owner.empty() && (owner == "alice") != (role == &set->alice)) continue;
      for (const Key& key : readings(bytes, *set, *role, also_embedded)) {
        if (best && best->is_usable() && key.is_usable()) {
          refuse(source, ": it could be Alice's key or Bob's on ", set->name, "; pass --party.");
        }
        if (!best || progress_of(key) > progress_of(*best)) best = key;
      }
    }
    if (best && best->is_usable()) break;
  }
  if (best) return *best;
  refuse(source, ": it has ", bytes.size(), " bytes, the length of no public key",
         options.set.empty() ? "" : " of ", options.set, "; `sidh-tool sets` lists the lengths.");
}

}  // namespace sidh::tool
