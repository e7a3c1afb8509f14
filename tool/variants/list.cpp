// Which variant exists on which set.
#include <iomanip>
#include <iostream>

#include "../catalogue.hpp"
#include "../commands.hpp"
#include "variant.hpp"

namespace sidh::tool {

const std::vector<std::unique_ptr<Variant>>& all_variants() {
  static const auto variants = [] {
    const auto set = [](std::string_view name) { return *sets_named(name).front(); };
    std::vector<std::unique_ptr<Variant>> all;
    for (const Set* shipped : sets_named({})) {
      if (shipped->kem) all.push_back(final_sike(*shipped));
    }
    all.push_back(round1_sike(round1_set_on_p503(), /*message_size=*/24, /*shared_size=*/16));
    all.push_back(round1_sike(round1_set_on_p751(), /*message_size=*/32, /*shared_size=*/24));
    all.push_back(round1_sike(round1_set_on_p964(), /*message_size=*/40, /*shared_size=*/32));
    for (const auto* name : {"p434_compressed", "p503_compressed", "p610_compressed", "p751_compressed"}) {
      all.push_back(round2_compressed_sike(set(name)));
    }
    all.push_back(boringssl_sike(set("p434")));
    for (const auto* name : {"p434", "p503", "p751"}) all.push_back(circl_sike(set(name)));
    return all;
  }();
  return variants;
}

void list_variants(const Options& /*options*/) {
  const auto row = [](std::string_view variant, std::string_view set, const auto&... cells) {
    std::cout << std::left << std::setw(11) << variant << std::setw(17) << set << std::right;
    ((std::cout << std::setw(11) << cells), ...) << '\n';
  };
  row("variant", "set", "secret", "public", "ciphertext", "shared");
  for (const auto& variant : all_variants()) {
    const Format& format = variant->format;
    row(format.name, variant->set.name, format.secret_size, format.public_size, format.ciphertext_size,
        format.shared_size);
  }
  std::cout << "\nLengths are in bytes. Bouncy Castle has the final variant, with its keys in DER.\n";
}

}  // namespace sidh::tool
