// Three deliberate leaks, chosen by the argument. The constant-time stage must catch each.
#include "support/taint.hpp"
// The library comes second.
#include <array>
#include <sidh/params/p182.hpp>
#include <sidh/sidh.hpp>
#include <string_view>

int main(int argc, char** argv) {
  using namespace sidh;
  using namespace sidh::test;
  const std::span arguments{argv, static_cast<std::size_t>(argc)};
  const std::string_view leak = arguments.back();

  // Each leak starts from a result of the library, so the taint must have come through its kernels.
  const auto x = Fp2<primes::P182>::random(SecretRandom{}).square().inverse();
  if (leak == "branch") {
    if (x.is_odd().mask() != 0) std::puts("odd");
  } else if (leak == "address") {
    static std::array<volatile int, 256> table{};
    table[x.to_bytes()[0]] = 1;
  } else if (leak == "reveal") {
    disclosing({}, "a stray reveal()", [&] { return x.is_odd().reveal(); });
  }
}
