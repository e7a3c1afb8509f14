// The commands that make and convert keys, ciphertexts and secrets.
#include <algorithm>
#include <iostream>
#include <optional>
#include <sidh/core/random.hpp>

#include "catalogue.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "identify.hpp"
#include "input/file.hpp"
#include "output.hpp"

namespace sidh::tool {
namespace {

Key read_usable_key(const Options& options, std::string_view owner) {
  Key key = read_key(options, owner);
  if (!key.is_usable()) value_of(key.verdict, display_name(options.input));
  return key;
}

Bytes compressed_form(const Set& set, const Role& owner, ByteView key, std::string_view source) {
  if (!owner.compression) {
    refuse(source, ": ", owner.name, "'s keys on ", set.name,
           " cannot be compressed: their points are no basis.");
  }
  return value_of(owner.compression->compress(key), source);
}

SecretAndPublic fresh_keys(const Set& set, const Options& options) {
  if (options.party == "kem") {
    const KemScheme& kem = require_kem(set);
    if (options.compressed && !kem.compressed) refuse("Compressed SIKE needs a set such as p434_compressed.");
    return kem.generate(SystemRandom{});
  }
  const Role& role = options.party == "alice" ? set.alice : set.bob;
  const Bytes secret = role.fresh_secret();
  const Bytes key = role.public_key(secret).value();
  return {secret, options.compressed ? compressed_form(set, role, key, "the new key") : key};
}

}  // namespace

void generate_keys(const Options& options) {
  const auto [secret, key] = fresh_keys(*sets_named(options.set).front(), options);
  write_outputs({{options.secret, secret, Audience::owner}, {options.out, key, Audience::everyone}}, {},
                options);
}

void agree_on_secret(const Options& options) {
  const Bytes secret = read_bytes(options.secret, options.raw_input);
  const std::string_view other_party = options.party == "bob" ? "alice" : "bob";
  const Key peer = read_usable_key(options, options.party.empty() ? "" : other_party);

  // The sets of one prime reach the same j, and differ here only in which secrets they accept.
  std::optional<Error> error;
  for (const Set* set : sets_named(options.set)) {
    const Role& role = peer.owner == &peer.set->alice ? set->bob : set->alice;
    if (set->expression != peer.set->expression || role.secret_size != secret.size()) continue;
    const auto shared = role.agree(secret, peer.plain);
    if (shared) {
      write_outputs({{options.out, *shared, Audience::owner}}, {options.secret, options.input}, options);
      return;
    }
    error = shared.error();
  }
  const Role& role = peer.set->peer_of(*peer.owner);
  const std::string source = display_name(options.secret);
  if (error) refuse(source, ", as ", role.name, "'s secret on ", peer.set->name, ": ", describe(*error));
  refuse(source, ": it has ", secret.size(), " bytes, but ", peer.owner->name, "'s key on ", peer.set->name,
         " needs ", role.name, "'s secret, which has ", role.secret_size, ".");
}

void encapsulate_secret(const Options& options) {
  const std::string source = display_name(options.input);
  const Bytes key = read_bytes(options.input, options.raw_input);
  const Set& set = set_with_kem(options.set, &KemScheme::public_size, key.size(), source, "public key");
  const auto [secret, ciphertext] = value_of(require_kem(set).encapsulate(key), source);
  write_outputs(
      {{options.out, secret, Audience::owner}, {options.ciphertext, ciphertext, Audience::everyone}},
      {options.input}, options);
}

void decapsulate_secret(const Options& options) {
  const std::string key_source = display_name(options.secret);
  const std::string source = display_name(options.ciphertext);
  const Bytes key = read_bytes(options.secret, options.raw_input);
  const Bytes ciphertext = read_bytes(options.ciphertext, options.raw_input);
  const Set& set = set_with_kem(options.set, &KemScheme::secret_size, key.size(), key_source, "secret key");
  const KemScheme& kem = require_kem(
      set_with_kem(set.name, &KemScheme::ciphertext_size, ciphertext.size(), source, "ciphertext"));

  const Bytes shared = value_of(kem.decapsulate(key, ciphertext), key_source);
  if (!options.implicit && !is_accepted(kem, key, ciphertext, shared)) {
    refuse(source, ": it is damaged, or was not made for ", key_source, " on ", set.name,
           ". --implicit gives the unrelated secret that SIKE defines for this case.");
  }
  write_outputs({{options.out, shared, Audience::owner}}, {options.secret, options.ciphertext}, options);
}

void compress_key(const Options& options) {
  const Key key = read_usable_key(options, options.party);
  const Bytes small = compressed_form(*key.set, *key.owner, key.plain, display_name(options.input));
  write_outputs({{options.out, small, Audience::everyone}}, {options.input}, options);
}

void decompress_key(const Options& options) {
  const Key key = read_usable_key(options, options.party);
  if (key.form != Form::compressed) refuse(display_name(options.input), ": it is not compressed.");
  write_outputs({{options.out, key.plain, Audience::everyone}}, {options.input}, options);
}

void validate_key_vartime(const Options& options) {
  const Key key = read_key(options, options.party);
  value_of(key.verdict, display_name(options.input));
  std::cout << "A valid public key of " << key.owner->name << " on " << key.set->name << ".\n";
}

}  // namespace sidh::tool
