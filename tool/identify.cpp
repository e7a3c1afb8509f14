#include "identify.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "catalogue.hpp"
#include "failure.hpp"
#include "variants/choice.hpp"

namespace sidh::tool {
namespace {

/// Every way in which the bytes could be one owner's key on one set.
class KeyReadings {
 public:
  KeyReadings(const Stored& stored, const Set& set, const Role& owner)
      : stored_{&stored}, set_{&set}, owner_{&owner} {}

  void add_public_keys() {
    if (stored_->spelling == Stored::Spelling::integer) return;
    if (const auto bytes = stored_->fitted(set_->key_size)) add(Form::plain, *bytes, *bytes);
    // Release 2.0 of PQCrypto-SIDH, which padded its keys, had no other set.
    if (const auto bytes = stored_->fitted(set_->padded_key_size); bytes && set_->name == "p751_cln") {
      add(Form::padded, *bytes, owner_->unpad(*bytes));
    }
    if (!owner_->compression) return;
    // PQCrypto-SIDH gives Bob's compressed keys the length of Alice's, and leaves the end unused.
    const std::size_t used = owner_->compressed_size();
    auto bytes = stored_->fitted(used);
    if (!bytes && set_->alice.compressed_size() > used)
      bytes = stored_->fitted(set_->alice.compressed_size());
    if (bytes) add(Form::compressed, *bytes, owner_->decompress(ByteView{*bytes}.first(used)));
  }

  void add_kem_data(Content content, const Options& options) {
    for (const Reading& reading : readings_of(*stored_, content, options)) {
      const Variant& variant = *reading.variant;
      if (variant.set.name != set_->name || reading.maker(content).name != owner_->name) continue;
      if (content == Content::ciphertext) {
        add(Form::in_ciphertext, reading.bytes, reading.points(content));
      } else if (content == Content::secret_key) {
        add(variant.format.stores_public_key ? Form::in_secret_key : Form::from_secret_key, reading.bytes,
            reading.points(content));
      } else if (variant.format.compressed && !variant.is_final()) {  // the others are SIDH's keys
        add(Form::compressed, reading.bytes, reading.points(content));
      }
    }
  }

  std::vector<Key> keys;

 private:
  void add(Form form, ByteView bytes, const Result<Bytes>& plain) {
    keys.push_back({set_, owner_, form, bytes.size(), plain ? *plain : Bytes{},
                    plain ? owner_->validate(*plain) : plain.error()});
  }

  const Stored* stored_;
  const Set* set_;
  const Role* owner_;
};

std::vector<Key> keys_on(const Set& set, const Stored& stored, Content content, std::string_view owner,
                         const Options& options) {
  std::vector<Key> keys;
  for (const Role* role : {&set.alice, &set.bob}) {
    if (!owner.empty() && (owner == "alice") != (role == &set.alice)) continue;
    KeyReadings readings{stored, set, *role};
    readings.add_public_keys();
    readings.add_kem_data(Content::public_key, options);
    if (content == Content::anything) {
      readings.add_kem_data(Content::secret_key, options);
      readings.add_kem_data(Content::ciphertext, options);
    }
    keys.insert(keys.end(), readings.keys.begin(), readings.keys.end());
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

Key identify_key(const Stored& stored, Content content, std::string_view owner, const Options& options) {
  const std::string_view name = stored.set_given(options);
  // DER holds the key of a KEM, whose owner is Alice if it is compressed.
  if (owner.empty() && stored.set_in_der.ends_with("_compressed")) owner = "alice";
  std::optional<Key> best;
  for (const Set* set : sets_named(name)) {
    for (const Key& key : keys_on(*set, stored, content, owner, options)) {
      if (best && best->is_usable() && key.is_usable() && key.owner != best->owner) {
        refuse(stored.source, ": it could be Alice's key or Bob's on ", set->name, "; pass --party.");
      }
      if (!best || progress_of(key) > progress_of(*best)) best = key;
    }
    if (best && best->is_usable()) break;
  }
  if (best) return *best;
  refuse(stored.source, ": it has ", stored.bytes.size(), " bytes, the length of no public key",
         content == Content::anything ? ", KEM secret key or ciphertext" : "", name.empty() ? "" : " of ",
         name, options.variant.empty() ? "" : " in the variant ", options.variant,
         "; `sidh-tool sets` and `sidh-tool variants` list the lengths.", stored.advice);
}

Key read_usable_key(std::string_view owner, const Options& options) {
  const Stored stored = read_stored(options.input, Content::public_key, options);
  Key key = identify_key(stored, Content::public_key, owner, options);
  if (!key.is_usable()) value_of(key.verdict, stored.source);
  return key;
}

const Set& set_of_generators(const Key& key, const Options& options) {
  if (key.form == Form::compressed || !key.is_usable()) return *key.set;
  for (const Set* set : sets_named(options.set)) {
    const bool is_other = set != key.set && set->expression == key.set->expression;
    if (is_other && set->role_like(*key.owner).comes_from_generators(key.plain)) return *set;
  }
  return *key.set;
}

}  // namespace sidh::tool
