// Many threads at once, for ThreadSanitizer. Each step starts at a barrier, so that the threads race
// to build the tables that it needs. With any argument, they also race on one random source.
#include <barrier>
#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>
#include <thread>
#include <vector>

#include "support/expect.hpp"
#include "support/seeded_random.hpp"
#include "support/units.hpp"

namespace sidh::test {
namespace {

using Set = params::P182;
using Dh = Exchange<Set>;
constexpr std::ptrdiff_t thread_count = 8;

/// All threads share these keys.
void work(const Dh::AliceKeyPair& alice, const Dh::BobKeyPair& bob, std::barrier<>& start) {
  start.arrive_and_wait();
  const auto shared = Dh::agree(alice.secret_key, bob.public_key);
  expect(Dh::validate(bob.public_key).has_value(), "the key is valid");

  start.arrive_and_wait();
  expect(*agree(alice.secret_key, *compress(bob.public_key)) == *shared, "compression keeps the secret");

  start.arrive_and_wait();
  const auto back = decompress(*compressed_public_key(alice.secret_key));
  expect(*Dh::agree(bob.secret_key, *back) == *shared, "decompression keeps the secret");

  start.arrive_and_wait();
  using Small = CompressedKem<Set>;
  const auto keys = Small::generate();
  const auto sent = Small::encapsulate(keys.public_key);
  expect(Small::decapsulate(keys.secret_key, sent->ciphertext) == sent->shared_secret, "the KEM works");

  start.arrive_and_wait();
  constexpr std::size_t count = 19;  // two whole groups and a part
  const auto secrets =
      several(count, [&] { return *Dh::AliceSecretKey::from_bytes(alice.secret_key.bytes()); });
  const auto check = [&]<class Many>(Many) {
    for (const auto& result : Many::agree(secrets, std::vector(count, bob.public_key), 3))
      expect(*result == *shared, "a batch on threads of its own agrees");
  };
  check(Batch<Set>{});

  start.arrive_and_wait();
  for_each_available<detail::Avx2Unit>([&]<class Unit>(Unit) { check(BatchOn<Set, Unit>{}); });
}

}  // namespace
}  // namespace sidh::test

int main(int argc, char** /*argv*/) {
  using namespace sidh::test;
  const auto alice = Dh::generate_alice(SeededRandom{1});
  const auto bob = Dh::generate_bob(SeededRandom{2});
  SeededRandom unguarded;
  std::barrier<> start{thread_count};
  const auto threads = several(thread_count, [&] {
    return std::jthread{[&] {
      if (argc > 1) static_cast<void>(Dh::generate_bob(unguarded));
      work(alice, bob, start);
    }};
  });
}
