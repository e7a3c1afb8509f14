// The commands that make and convert keys.
#include <iostream>
#include <sidh/core/random.hpp>

#include "catalogue.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "identify.hpp"
#include "input/file.hpp"
#include "output.hpp"

namespace sidh::tool {
namespace {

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

/// Whether the file would need --raw. One secret in a million looks like text on p217, and far fewer on
/// others.
bool needs_raw_option(ByteView bytes) { return !looks_raw(std::string{bytes.begin(), bytes.end()}); }

}  // namespace

void generate_keys(const Options& options) {
  const Set& set = *sets_named(options.set).front();
  SecretAndPublic keys = fresh_keys(set, options);
  while (needs_raw_option(keys.secret) || needs_raw_option(keys.published)) keys = fresh_keys(set, options);
  write_outputs({{options.secret, keys.secret, Audience::owner, /*is_secret_key=*/true},
                 {options.out, keys.published, Audience::everyone}},
                {}, options);
}

void compress_key(const Options& options) {
  const Key key = read_usable_key(options.party, options);
  const Bytes small = compressed_form(*key.set, *key.owner, key.plain, display_name(options.input));
  write_outputs({{options.out, small, Audience::everyone}}, {options.input}, options);
}

void decompress_key(const Options& options) {
  const Key key = read_usable_key(options.party, options);
  if (key.form != Form::compressed) refuse(display_name(options.input), ": it is not compressed.");
  write_outputs({{options.out, key.plain, Audience::everyone}}, {options.input}, options);
}

void validate_key(const Options& options) {
  const Key key = read_usable_key(options.party, options);
  value_of(key.verdict, display_name(options.input));
  std::cout << "A valid public key of " << key.owner->name << " on " << set_of_generators(key, options).name
            << ".\n";
}

}  // namespace sidh::tool
