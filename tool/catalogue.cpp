#include "catalogue.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <iomanip>
#include <iostream>
#include <string>

#include "commands.hpp"
#include "failure.hpp"

namespace sidh::tool {

std::string canonical_set_name(std::string name) {
  boost::to_lower(name);
  std::ranges::replace(name, '-', '_');
  for (const std::string scheme : {"sike", "sike_", "sidh", "sidh_"}) {
    if (name.starts_with(scheme + 'p')) return name.substr(scheme.size());
  }
  return name;
}

std::vector<const Set*> sets_named(std::string_view name) {
  static const std::vector<Set> sets = shipped_sets();

  std::vector<const Set*> found;
  for (const Set& set : sets) {
    if (name.empty() || set.name == name) found.push_back(&set);
  }
  if (found.empty()) refuse("There is no set ", name, "; `sidh-tool sets` lists them.");
  return found;
}

const KemScheme& require_kem(const Set& set) {
  if (!set.kem) refuse(set.name, " is too small for a KEM.");
  return *set.kem;
}

void list_sets(const Options& /*options*/) {
  const auto row = [](std::string_view name, std::string_view prime, const auto&... cells) {
    std::cout << std::left << std::setw(17) << name << std::setw(14) << prime << std::right;
    ((std::cout << std::setw(11) << cells), ...) << '\n';
  };
  const auto compressed = [](const Role& role) {
    return role.compression ? std::to_string(role.compression->size) : "-";
  };
  row("set", "p", "secret", "public", "compressed", "KEM secret", "KEM public", "ciphertext");
  for (const Set* set : sets_named({})) {
    const auto kem = [&](std::size_t KemScheme::* field) {
      return set->kem ? std::to_string((*set->kem).*field) : "-";
    };
    row(set->name, set->expression,
        std::to_string(set->alice.secret_size) + '/' + std::to_string(set->bob.secret_size), set->key_size,
        compressed(set->alice) + '/' + compressed(set->bob), kem(&KemScheme::secret_size),
        kem(&KemScheme::public_size), kem(&KemScheme::ciphertext_size));
  }
  std::cout << "\nLengths are in bytes; a pair is Alice's and Bob's.\n";
}

}  // namespace sidh::tool
