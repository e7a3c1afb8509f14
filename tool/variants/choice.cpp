#include "choice.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "../catalogue.hpp"
#include "../failure.hpp"

namespace sidh::tool {
namespace {

std::size_t size_of(Content content, const Format& format) {
  if (content == Content::secret_key) return format.secret_size;
  return content == Content::public_key ? format.public_size : format.ciphertext_size;
}

std::string_view noun_for(Content content) {
  if (content == Content::secret_key) return "secret key";
  return content == Content::public_key ? "public key" : "ciphertext";
}

[[noreturn]] void refuse_length(const Stored& stored, Content content, const Variant& variant) {
  refuse(stored.source, ": it has ", stored.bytes.size(), " bytes, but a KEM ", noun_for(content), " of ",
         set_and_variant(variant), " has ", size_of(content, variant.format), ".", stored.advice);
}

std::vector<const Variant*> allowed_variants(const Stored& stored, const Options& options) {
  const std::string_view set = stored.set_given(options);
  const std::string_view name = stored.set_in_der.empty() ? std::string_view{options.variant} : "final";
  if (!options.variant.empty() && options.variant != name) {
    refuse(stored.source, ": it is Bouncy Castle's DER, so its variant is final, and not ", options.variant,
           ".");
  }
  std::vector<const Variant*> allowed;
  for (const auto& variant : all_variants()) {
    if ((set.empty() || variant->set.name == set) && (name.empty() || variant->format.name == name)) {
      allowed.push_back(variant.get());
    }
  }
  return allowed;
}

/// Keeps those that pass, unless none does.
template <class Test>
void narrow(std::vector<Reading>& readings, const Test& passes) {
  if (readings.size() == 1) return;
  std::vector<Reading> passed;
  std::ranges::copy_if(readings, std::back_inserter(passed), passes);
  if (!passed.empty()) readings = std::move(passed);
}

}  // namespace

const Role& Reading::maker(Content content) const {
  return content == Content::ciphertext ? variant->sender() : variant->owner();
}

Result<Bytes> Reading::points(Content content) const {
  if (content == Content::ciphertext) return variant->points_in_ciphertext(bytes);
  const auto key = content == Content::secret_key ? variant->public_key_in(bytes) : bytes;
  return key ? variant->points_in_key(*key) : key;
}

bool Reading::has_other_generators(Content content) const {
  if (variant->format.compressed) return false;
  const auto key = points(content);
  return key && !maker(content).comes_from_generators(*key);
}

std::vector<Reading> readings_of(const Stored& stored, Content content, const Options& options) {
  std::vector<Reading> readings;
  for (const Variant* variant : allowed_variants(stored, options)) {
    const std::size_t size = size_of(content, variant->format);
    // An integer fits any length, but only a secret with nothing beside it is ever written as one.
    const bool is_bare_secret = content == Content::secret_key && variant->stores_bare_secret();
    if (stored.spelling == Stored::Spelling::integer && !is_bare_secret) continue;
    if (auto bytes = stored.fitted(size)) readings.push_back({variant, std::move(*bytes)});
  }
  return readings;
}

std::vector<Reading> required_readings(const Stored& stored, Content content, const Options& options) {
  std::vector<Reading> readings = readings_of(stored, content, options);
  if (!readings.empty()) return readings;
  if (stored.spelling == Stored::Spelling::integer) {
    refuse(stored.source, ": of KEM secret keys only BoringSSL's is an integer, of up to 28 bytes, on p434.");
  }
  const std::string_view set = stored.set_given(options);
  if (!set.empty()) {
    require_kem(*sets_named(set).front());
    const auto allowed = allowed_variants(stored, options);
    if (!allowed.empty()) refuse_length(stored, content, *allowed.front());
    refuse("The set ", set, " has no variant ", options.variant, "; `sidh-tool variants` lists them.");
  }
  refuse(stored.source, ": no set has a KEM ", noun_for(content), " of ", stored.bytes.size(), " bytes",
         options.variant.empty() ? "" : " in the variant ", options.variant,
         "; `sidh-tool variants` lists the lengths.", stored.advice);
}

Bytes ciphertext_for(const Variant& variant, const Stored& stored) {
  auto bytes = stored.fitted(variant.format.ciphertext_size);
  if (!bytes) refuse_length(stored, Content::ciphertext, variant);
  return std::move(*bytes);
}

ChosenSecretKey choose_by_secret(const std::vector<Reading>& secret_keys) {
  std::vector<Result<SecretAndPublic>> pairs;
  for (const Reading& key : secret_keys) {
    const auto& own = pairs.emplace_back(key.variant->regenerated(key.bytes));
    if (own && own->published == key.variant->public_key_in(key.bytes).value()) return {key, own, true};
  }
  return {secret_keys.front(), pairs.front(), false};
}

std::vector<Reading> narrowed_by_points(std::vector<Reading> readings, Content content) {
  // CIRCL differs from the final variant in its secret keys alone.
  narrow(readings, [](const Reading& reading) { return reading.variant->format.name != "circl"; });
  narrow(readings, [&](const Reading& reading) { return reading.points(content).has_value(); });
  narrow(readings, [&](const Reading& reading) { return !reading.has_other_generators(content); });
  return readings;
}

std::string set_and_variant(const Variant& variant) {
  const std::string set{variant.set.name};
  return variant.is_final() ? set : set + " (" + std::string{variant.format.title} + ")";
}

}  // namespace sidh::tool
