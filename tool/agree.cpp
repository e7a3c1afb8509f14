// SIDH's exchange. Any secret in range gives some value, so this command looks for a mix-up of files.
#include <algorithm>
#include <optional>
#include <vector>

#include "catalogue.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "identify.hpp"
#include "input/file.hpp"
#include "output.hpp"
#include "variants/variant.hpp"

namespace sidh::tool {
namespace {

/// Whether the secret, as this party's under any generators, leads to the key's curve.
bool is_secret_of(const Key& key, const Stored& secret, const Role& party) {
  const Bytes j = key.owner->j_invariant(key.plain);
  const auto leads_there = [&](const Set& set) {
    const Role& role = set.role_like(party);
    const auto bytes = set.expression == key.set->expression ? secret.fitted(role.secret_size) : std::nullopt;
    const auto points = bytes ? role.public_key(*bytes) : Error::wrong_length;
    return points && role.j_invariant(*points) == j;
  };
  // Every set but p431 has a KEM. On p431 it would prove nothing: one exchange in 27 has two equal secrets.
  return std::ranges::any_of(all_variants(), [&](const auto& variant) {
    return (variant->is_final() || variant->format.name == "round1") && leads_there(variant->set);
  });
}

void refuse_own_key(const Stored& secret, const Key& peer, const Options& options) {
  const Role& own = peer.set->peer_of(*peer.owner);
  const auto complain = [&](const Role& role, std::string_view advice) {
    refuse(secret.source, ": it is ", role.name, "'s secret for ", display_name(options.input),
           "; give the other party's public key.", advice);
  };
  const bool may_be_both = secret.fitted(own.secret_size).has_value();
  const bool is_confirmed = may_be_both && !options.party.empty();
  if (!is_confirmed && is_secret_of(peer, secret, *peer.owner)) {
    complain(*peer.owner, may_be_both ? " If both parties chose this secret, pass --party." : "");
  }
  // A compressed key can pass for either party's.
  if (peer.form == Form::compressed && is_secret_of(peer, secret, own)) complain(own, "");
}

/// CIRCL gives Alice's secret on p434 a 28th byte, which is zero. Half of Bob's secrets look the same.
std::optional<Bytes> as_circl_secret(const Stored& secret, const Key& peer, const Options& options) {
  auto bytes = secret.fitted(28);
  const bool for_alice_on_p434 = peer.set->name.starts_with("p434") && peer.owner == &peer.set->bob;
  if (!for_alice_on_p434 || peer.form != Form::plain || !bytes || bytes->back() != 0) return std::nullopt;
  if (options.party.empty()) {
    refuse(secret.source, ": it has the 28 bytes of a secret of Bob's, but the key is Bob's too. If it is ",
           "Alice's secret as CIRCL stores it, pass --party alice.");
  }
  bytes->pop_back();
  return bytes;
}

/// The sets of one prime reach the same j, and differ here only in which secrets they accept. SIKE's two
/// accept the same ones, so there is a choice only between p751 and p751_cln.
std::vector<const Set*> possible_sets(const Key& peer, const Options& options) {
  std::vector<const Set*> sets = sets_named(options.set);
  std::erase_if(sets, [&](const Set* set) {
    return set != peer.set && (set->of_sike || set->expression != peer.set->expression);
  });
  if (sets.size() == 1) return sets;
  for (const Set* set : sets) {
    if (set->role_like(*peer.owner).comes_from_generators(peer.plain)) return {set};
  }
  // Compression hides the generators.
  std::erase_if(sets, [&](const Set* set) { return !set->role_like(*peer.owner).compression; });
  return sets;
}

Bytes shared_secret(const Stored& stored, const Key& peer, const Options& options) {
  const Role& own = peer.set->peer_of(*peer.owner);
  stored.require_one_reading(own.secret_size);
  refuse_own_key(stored, peer, options);

  const std::vector<const Set*> sets = possible_sets(peer, options);
  std::optional<Error> error;
  for (const Set* set : sets) {
    const Role& role = set->role_like(own);
    auto secret = stored.fitted(role.secret_size);
    if (!secret) secret = as_circl_secret(stored, peer, options);
    if (!secret) continue;
    const auto shared = role.agree(*secret, peer.plain);
    if (shared) return *shared;
    error = shared.error();
  }
  const Set& set = *sets.front();
  if (error) {
    refuse(stored.source, ", as ", own.name, "'s secret on ", set.name, ": ", describe(*error),
           stored.advice);
  }
  refuse(stored.source, ": it has ", stored.bytes.size(), " bytes, but ", peer.owner->name, "'s key on ",
         set.name, " needs ", own.name, "'s secret, which has ", set.role_like(own).secret_size, ".",
         stored.advice);
}

}  // namespace

void agree_on_secret(const Options& options) {
  const Stored secret = read_stored(options.secret, Content::secret_key, options);
  const std::string_view other_party = options.party == "bob" ? "alice" : "bob";
  const Key peer = read_usable_key(options.party.empty() ? "" : other_party, options);
  write_outputs({{options.out, shared_secret(secret, peer, options), Audience::owner}},
                {options.secret, options.input}, options);
}

}  // namespace sidh::tool
