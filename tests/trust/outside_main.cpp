// Everything that keeps a table works before the library's own start-up, and again after main() and
// after every static destructor. AddressSanitizer would see a table that is gone.
#include <sidh/bigmont.hpp>
#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>

#include "support/expect.hpp"
#include "support/seeded_random.hpp"
#include "support/units.hpp"

namespace sidh::test {
namespace {

using Set = params::P182;
using Dh = Exchange<Set>;

int rounds = 0;

void use_every_table() {
  const auto alice = Dh::generate_alice(SeededRandom{1});
  const auto bob = Dh::generate_bob(SeededRandom{2});
  const auto shared = *Dh::agree(alice.secret_key, bob.public_key);
  expect(*agree(alice.secret_key, *compress(bob.public_key)) == shared, "Bob's key compresses");
  expect(*agree(bob.secret_key, *compressed_public_key(alice.secret_key)) == shared, "Alice's does");

  using Lanes = BatchOn<Set, PortableUnit<false>>;
  expect(*Lanes::agree({&alice.secret_key, 1}, {&bob.public_key, 1})[0] == shared, "lanes agree");

  const auto first = BigMont::generate(SeededRandom{3});
  const auto second = BigMont::generate(SeededRandom{4});
  expect(*BigMont::agree(first.secret_key, second.public_key) ==
             *BigMont::agree(second.secret_key, first.public_key),
         "BigMont agrees");
  ++rounds;
}

[[gnu::constructor(101)]] void before_main() {
  expect(backend_name() == "portable", "this runs before the processor is probed");
  use_every_table();
}

[[gnu::destructor(101)]] void after_main() { use_every_table(); }

}  // namespace
}  // namespace sidh::test

int main() {
  using namespace sidh::test;
  use_every_table();
  expect(rounds == 2, "the first round came before main()");
}
