// The commands of SIKE, in all its variants.
#include <map>
#include <string>

#include "commands.hpp"
#include "failure.hpp"
#include "input/stored.hpp"
#include "output.hpp"
#include "variants/choice.hpp"

namespace sidh::tool {
namespace {

/// What SIKE defines for a ciphertext that it rejects, if --implicit asks for that.
Bytes answer_to_rejection(const Chosen& key, const Decapsulation& rejection, const Stored& secret,
                          const Stored& ciphertext, const Options& options) {
  if (options.implicit && rejection.secret) {
    secret.require_one_reading(key.reading.bytes.size());
    return *rejection.secret;
  }
  const std::string set = set_and_variant(*key.reading.variant);
  const std::string_view implicit =
      rejection.secret ? " --implicit gives the unrelated secret that SIKE defines for this case."
                       : " This variant stores no rejection secret, so --implicit has no answer.";
  if (!key.assumption.empty()) {
    refuse(secret.source, ": it is damaged, or is no key of ", set, ": ", key.assumption,
           ". So it cannot open ", ciphertext.source, ".", implicit);
  }
  refuse(ciphertext.source, ": it is damaged, or was not made for ", secret.source, " on ", set, ".",
         implicit, secret.rival ? secret.advice : "");
}

Bytes decapsulated(const Stored& secret, const Stored& ciphertext, const Options& options) {
  const auto keys = required_readings(secret, Content::secret_key, options);
  // No variant accepts the ciphertext of another, so acceptance tells which it is.
  std::map<const Variant*, Result<Decapsulation>> failures;
  for (const auto& [variant, bytes] : keys) {
    const auto opened = variant->decapsulate(bytes, ciphertext_for(*variant, ciphertext));
    if (opened && opened->accepted && opened->secret) return *opened->secret;
    failures.emplace(variant, opened);
  }
  const auto key = choose_by_secret(keys);
  const auto& rejection = failures.at(key.reading.variant);
  if (!rejection) refuse(secret.source, ": ", describe(rejection.error()), secret.advice);
  return answer_to_rejection(key, *rejection, secret, ciphertext, options);
}

}  // namespace

void encapsulate_secret(const Options& options) {
  const Stored stored = read_stored(options.input, Content::public_key, options);
  const auto [key, assumption] =
      choose_by_points(required_readings(stored, Content::public_key, options), Content::public_key);
  const auto [secret, ciphertext] = value_of(key.variant->encapsulate(key.bytes), stored.source);
  write_outputs(
      {{options.out, secret, Audience::owner}, {options.ciphertext, ciphertext, Audience::everyone}},
      {options.input}, options);
  if (!assumption.empty() && options.variant.empty()) {
    warn(stored.source, ": assumed the variant ", key.variant->format.title, ", on ", key.variant->set.name,
         "; ", assumption, ". --variant names it.");
  }
}

void decapsulate_secret(const Options& options) {
  const Stored secret = read_stored(options.secret, Content::secret_key, options);
  const Stored ciphertext = read_stored(options.ciphertext, Content::ciphertext, options);
  write_outputs({{options.out, decapsulated(secret, ciphertext, options), Audience::owner}},
                {options.secret, options.ciphertext}, options);
}

}  // namespace sidh::tool
