// The commands of SIKE, in all its variants.
#include <string>

#include "commands.hpp"
#include "failure.hpp"
#include "input/stored.hpp"
#include "output.hpp"
#include "variants/choice.hpp"

namespace sidh::tool {
namespace {

[[noreturn]] void refuse_damaged(const Stored& secret, const Reading& key) {
  refuse(secret.source, ": it is damaged, or is no key of ", set_and_variant(*key.variant),
         ": its secret does not give the public key beside it.");
}

/// What SIKE defines for a ciphertext that it rejects, if --implicit asks for that.
Bytes answer_to_rejection(const Reading& key, const Decapsulation& rejection, const Stored& secret,
                          const Stored& ciphertext, const Options& options) {
  if (options.implicit && rejection.secret) return *rejection.secret;
  if (!choose_by_secret({key}).is_whole) refuse_damaged(secret, key);
  refuse(ciphertext.source, ": it is damaged, or was not made for ", secret.source, " on ",
         set_and_variant(*key.variant), ". ",
         rejection.secret ? "--implicit gives the unrelated secret that SIKE defines for this case."
                          : "This variant stores no rejection secret, so --implicit has no answer.");
}

/// The variants differ in their answer to every ciphertext, so among several only a whole key can choose.
Reading secret_key_in(const Stored& secret, const Options& options) {
  const auto keys = required_readings(secret, Content::secret_key, options);
  if (keys.size() == 1) return keys.front();
  const auto chosen = choose_by_secret(keys);
  if (!chosen.is_whole) refuse_damaged(secret, chosen.reading);
  return chosen.reading;
}

Bytes decapsulated(const Stored& secret, const Stored& ciphertext, const Options& options) {
  const Reading key = secret_key_in(secret, options);
  const auto opened = key.variant->decapsulate(key.bytes, ciphertext_for(*key.variant, ciphertext));
  // A ciphertext that is accepted shows that the key was read rightly.
  if (opened && opened->accepted && opened->secret) return *opened->secret;
  if (key.variant->stores_bare_secret()) secret.require_one_reading(key.bytes.size());
  if (!opened) refuse(secret.source, ": ", describe(opened.error()), secret.advice);
  return answer_to_rejection(key, *opened, secret, ciphertext, options);
}

/// Only with the generators that made a key can its owner open a ciphertext.
[[noreturn]] void refuse_generators(const Stored& stored, const Reading& key) {
  const std::string outcome =
      ". Its owner could not open a ciphertext of " + set_and_variant(*key.variant) + ".";
  for (const Reading& other : readings_of(Stored{key.bytes}, Content::public_key, {})) {
    if (other.has_other_generators(Content::public_key)) continue;
    refuse(stored.source, ": its points come from the generators of ", set_and_variant(*other.variant),
           outcome);
  }
  const auto verdict = key.variant->owner().validate(key.bytes);
  if (!verdict && verdict.error() != Error::subfield_curve) value_of(verdict, stored.source);
  refuse(stored.source, ": it was once compressed, or its points come from the generators of no variant",
         outcome);
}

}  // namespace

void encapsulate_secret(const Options& options) {
  const Stored stored = read_stored(options.input, Content::public_key, options);
  // On p434 this leaves the final variant, which is the default, and BoringSSL's.
  const Reading key =
      narrowed_by_points(required_readings(stored, Content::public_key, options), Content::public_key)
          .front();
  if (key.has_other_generators(Content::public_key)) refuse_generators(stored, key);
  const auto [secret, ciphertext] = value_of(key.variant->encapsulate(key.bytes), stored.source);
  write_outputs(
      {{options.out, secret, Audience::owner}, {options.ciphertext, ciphertext, Audience::everyone}},
      {options.input}, options);
}

void decapsulate_secret(const Options& options) {
  const Stored secret = read_stored(options.secret, Content::secret_key, options);
  const Stored ciphertext = read_stored(options.ciphertext, Content::ciphertext, options);
  write_outputs({{options.out, decapsulated(secret, ciphertext, options), Audience::owner}},
                {options.secret, options.ciphertext}, options);
}

}  // namespace sidh::tool
