// The commands that make and convert keys, and that of SIDH's exchange.
#include <algorithm>
#include <iostream>
#include <optional>
#include <sidh/core/random.hpp>

#include "catalogue.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "identify.hpp"
#include "input/file.hpp"
#include "input/stored.hpp"
#include "output.hpp"

namespace sidh::tool {
namespace {

Key read_key(const Options& options, std::string_view owner) {
  return identify_key(read_stored(options.input, Content::public_key, options), Content::public_key, owner,
                      options);
}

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
  return value_of(owner.compress(key), source);
}

SecretAndPublic fresh_keys(const Set& set, const Options& options) {
  if (options.party == "kem") {
    const KemScheme& kem = require_kem(set);
    if (options.compressed && !kem.compressed) refuse("Compressed SIKE needs a set such as p434_compressed.");
    return kem.generate(SystemRandom{});
  }
  const Role& role = options.party == "alice" ? set.alice : set.bob;
  const auto [secret, key] = role.generate(SystemRandom{});
  return {secret, options.compressed ? compressed_form(set, role, key, "the new key") : key};
}

/// CIRCL gives Alice's secret on p434 a 28th byte, which is zero. Half of Bob's secrets look the same.
std::optional<Bytes> as_circl_secret(const Stored& secret, const Key& peer, const Options& options) {
  auto bytes = secret.fitted(28);
  const bool for_alice_on_p434 = peer.set->name.starts_with("p434") && peer.owner == &peer.set->bob;
  if (!for_alice_on_p434 || peer.form != Form::plain || !bytes || bytes->back() != 0) return std::nullopt;
  for (const auto* name : {"p434", "p434_compressed"}) {
    if (sets_named(name).front()->bob.public_key(*bytes).value() != peer.plain) continue;
    refuse(secret.source, ": it is Bob's secret for ", display_name(options.input),
           "; give Alice's public key.");
  }
  if (options.party.empty()) {
    warn(secret.source, ": assumed to be Alice's secret as CIRCL stores it, though Bob's can look the same. ",
         "--party alice confirms it.");
  }
  bytes->pop_back();
  return bytes;
}

}  // namespace

void generate_keys(const Options& options) {
  const auto [secret, key] = fresh_keys(*sets_named(options.set).front(), options);
  write_outputs({{options.secret, secret, Audience::owner, true}, {options.out, key, Audience::everyone}}, {},
                options);
}

void agree_on_secret(const Options& options) {
  const Stored stored = read_stored(options.secret, Content::secret_key, options);
  const std::string_view other_party = options.party == "bob" ? "alice" : "bob";
  const Key peer = read_usable_key(options, options.party.empty() ? "" : other_party);

  stored.require_one_reading(peer.set->peer_of(*peer.owner).secret_size);

  // The sets of one prime reach the same j, and differ here only in which secrets they accept.
  std::optional<Error> error;
  for (const Set* set : sets_named(options.set)) {
    const Role& role = peer.owner == &peer.set->alice ? set->bob : set->alice;
    if (set->expression != peer.set->expression) continue;
    auto secret = stored.fitted(role.secret_size);
    if (!secret && set == peer.set) secret = as_circl_secret(stored, peer, options);
    if (!secret) continue;
    const auto shared = role.agree(*secret, peer.plain);
    if (shared) {
      write_outputs({{options.out, *shared, Audience::owner}}, {options.secret, options.input}, options);
      return;
    }
    error = shared.error();
  }
  const Role& role = peer.set->peer_of(*peer.owner);
  if (error) {
    refuse(stored.source, ", as ", role.name, "'s secret on ", peer.set->name, ": ", describe(*error),
           stored.advice);
  }
  refuse(stored.source, ": it has ", stored.bytes.size(), " bytes, but ", peer.owner->name, "'s key on ",
         peer.set->name, " needs ", role.name, "'s secret, which has ", role.secret_size, ".", stored.advice);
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

void validate_key(const Options& options) {
  const Key key = read_key(options, options.party);
  value_of(key.verdict, display_name(options.input));
  std::cout << "A valid public key of " << key.owner->name << " on " << key.set->name << ".\n";
}

}  // namespace sidh::tool
