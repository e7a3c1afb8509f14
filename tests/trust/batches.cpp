// A p751 batch of eight equals a loop, on each vector unit that this processor has and on the one that
// Batch chooses. How vectors are passed depends on the compiler, so stages/compilers.sh tries several.
#include <sidh/params/p751.hpp>
#include <string_view>

#include "support/expect.hpp"
#include "support/seeded_random.hpp"
#include "support/units.hpp"

namespace sidh::test {
namespace {

using Set = params::P751;
using Dh = Exchange<Set>;
constexpr std::size_t count = 8;

template <class Many, Party Who>
void check_party() {
  SeededRandom random;
  const auto secrets = several(count, [&] { return Dh::generate<Who>(random).secret_key; });
  const auto peers = several(count, [&] { return Dh::generate<other(Who)>(random).public_key; });
  const auto keys = Many::public_keys(secrets);
  const auto shared = Many::agree(secrets, peers);
  for (std::size_t k = 0; k < count; ++k) {
    expect(keys[k] == Dh::public_key(secrets[k]), "the batch's key is the loop's");
    expect(shared[k] && *shared[k] == *Dh::agree(secrets[k], peers[k]), "the batch's secret is the loop's");
  }
}

template <class Many>
void check_batch() {
  check_party<Many, Party::alice>();
  check_party<Many, Party::bob>();
}

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh;
  using namespace sidh::test;
  std::string_view best = "scalar";
  for_each_hardware_unit([&]<class Unit>(Unit) {
    check_batch<BatchOn<Set, Unit>>();
    best = Unit::name;
  });
  expect(Batch<Set>::backend_name() == best, "a batch of eight takes the best unit");
  check_batch<Batch<Set>>();
}
