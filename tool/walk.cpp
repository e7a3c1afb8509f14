#include "walk.hpp"

#include <iomanip>
#include <iostream>
#include <sidh/curve/ladder.hpp>
#include <sidh/isogeny/chain.hpp>

#include "catalogue.hpp"
#include "codegen/expression.hpp"
#include "commands.hpp"
#include "failure.hpp"

namespace sidh::tool {
namespace {

Bytes secret_of(const Role& role, const std::string& text) {
  if (text.empty()) return role.generate(SystemRandom{}).secret;
  const Integer value = codegen::parse_integer(text);
  Bytes bytes = little_endian(abs(value), role.secret_size);
  if (integer_of(ByteView{bytes}) != value || !role.public_key(bytes))
    refuse(role.name, "'s secret lies outside the range of this set.");
  return bytes;
}

Trail trail_of(const Role& role, const Bytes& secret, const Basis<RuntimeFp2>& basis) {
  const auto curve = Curve<RuntimeFp2>::from_basis(basis).value();
  const auto kernel = three_point_ladder(curve, basis, secret);
  Trail trail{j_text(curve)};
  const auto record = [&](const Curve<RuntimeFp2>& step) { trail.push_back(j_text(step)); };
  // Every shipped set has the degrees 2 and 3.
  value_of(role.degree == 2 ? isogeny_chain<2>(curve, kernel, role.exponent, {}, record)
                            : isogeny_chain<3>(curve, kernel, role.exponent, {}, record),
           role.name);
  return trail;
}

}  // namespace

std::vector<PartyTrails> trace_exchange(const Set& set, const Options& options) {
  const auto chosen = [&](const std::string& given, const char* tutorial) {
    return given.empty() && set.name == "p431" ? tutorial : given;
  };
  const Bytes alice = secret_of(set.alice, chosen(options.alice_secret, "11"));
  const Bytes bob = secret_of(set.bob, chosen(options.bob_secret, "2"));

  const FieldScope scope{integer_of(set.modulus)};
  const auto trace = [&](const Role& role, const Bytes& secret, const Bytes& peer_secret) -> PartyTrails {
    const Bytes peer_key = set.peer_of(role).public_key(peer_secret).value();
    return {&role, integer_of(ByteView{secret}), trail_of(role, secret, basis_of(role.basis)),
            trail_of(role, secret, basis_of(ByteView{peer_key}))};
  };
  return {trace(set.alice, alice, bob), trace(set.bob, bob, alice)};
}

void print_walks(const Options& options) {
  const Set& set = *sets_named(options.set.empty() ? "p431" : options.set).front();
  const auto parties = trace_exchange(set, options);
  const auto print = [](const PartyTrails& party, const char* goal, const Trail& trail) {
    std::cout << party.role->name << " (secret " << party.secret << "), by " << party.role->degree
              << "-isogenies to the " << goal << ":\n";
    for (std::size_t step = 0; step < trail.size(); ++step) {
      std::cout << std::setw(5) << step << "  " << trail[step] << '\n';
    }
  };
  for (const PartyTrails& party : parties) print(party, "public key", party.to_public_key);
  for (const PartyTrails& party : parties) print(party, "shared secret", party.to_shared_secret);

  const std::string& shared = parties.front().to_shared_secret.back();
  if (shared != parties.back().to_shared_secret.back()) refuse("The two walks end on different curves.");
  std::cout << "Both reach j = " << shared << ".\n";
}

}  // namespace sidh::tool
