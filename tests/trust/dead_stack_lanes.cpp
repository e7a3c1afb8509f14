// No batch leaves a secret on the stack, on the scalar unit or on any vector unit of this processor.
#include <iterator>
#include <sidh/params/p217.hpp>

#include "support/backends.hpp"
#include "support/residue.hpp"
#include "support/units.hpp"

namespace sidh::test {
namespace {

constexpr std::size_t count = 2;
constexpr std::size_t limit = std::size_t{512} << 10;

/// The bytes of every result.
constexpr auto joined(auto bytes_of) {
  return [=](auto& /*input*/, auto& results) {
    std::vector<std::uint8_t> all;
    for (const auto& result : results) std::ranges::copy(bytes_of(result), std::back_inserter(all));
    return all;
  };
}

template <class Set, class Many>
void check_batch(ResidueReport& report) {
  using Sike = Kem<Set>;
  const auto alice = [](auto& random) {
    return several(count, [&] { return Exchange<Set>::generate_alice(random).secret_key; });
  };
  const auto bob = [](auto& random) {
    return several(count, [&] { return Sike::generate(random).secret_key; });
  };
  const std::vector keys(count, Sike::generate(SeededRandom{}).public_key);
  const std::vector ciphertexts(count, Sike::encapsulate(keys[0], SeededRandom{})->ciphertext);

  report.check(
      "public_keys", limit, alice, [](auto& secrets, auto&) { return Many::public_keys(secrets); },
      joined([](auto& key) { return key.bytes(); }));
  report.check(
      "agree", limit, alice, [&](auto& secrets, auto&) { return Many::agree(secrets, keys); },
      nothing_public);
  report.check(
      "encapsulate", limit, no_input, [&](int, auto& random) { return Many::encapsulate(keys, random); },
      joined([](auto& sent) { return sent->ciphertext.bytes(); }));
  report.check(
      "decapsulate", limit, bob,
      [&](auto& secrets, auto&) { return Many::decapsulate(secrets, ciphertexts); }, nothing_public);
}

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh;
  using namespace sidh::test;
  using Set = params::P217;
  ResidueReport report;
  const auto on_unit = [&]<class Unit>(Unit) {
    check_batch<Set, BatchOn<Set, Unit>>(report);
    expect(report.last_stack_bytes() > detail::Group<Set, Unit>::stack_to_burn,
           "it ran on the stack under test");
  };
  for_each_available<detail::ScalarUnit>(on_unit);
  for_each_hardware_unit(on_unit);
  // Single operations in the pairs of IFMA, on their twin. Only their own burn follows them.
  using InPairs = SetOn<Set, TwinBackend>;
  check_batch<InPairs, BatchOn<InPairs, detail::ScalarUnit>>(report);
  report.finish();
}
