// Every key's decoder, and then whatever can be done with a key that it accepts.
#include <array>
#include <functional>
#include <sidh/bigmont.hpp>
#include <sidh/compression.hpp>
#include <sidh/params/p182.hpp>
#include <sidh/params/p431.hpp>

#include "input.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test {
namespace {

template <class Set, Party Who>
const auto& honest() {
  static const auto keys = [] {
    SeededRandom random;
    for (;;) {  // on a toy prime, some keys cannot be compressed
      auto candidate = Exchange<Set>::template generate<Who>(random);
      if (compress(candidate.public_key)) return candidate;
    }
  }();
  return keys;
}

template <class Set, Party Owner>
void public_key(Input& input) {
  using Dh = Exchange<Set>;
  const auto key = decode_forgery(input, honest<Set, Owner>().public_key);
  if (!key) return;
  const auto& secret = honest<Set, other(Owner)>().secret_key;
  const auto shared = Dh::agree(secret, *key);
  if (Dh::validate(*key, SeededRandom{})) expect(shared.has_value(), "a valid key can be agreed with");
  if (const auto small = compress(*key)) {
    expect(*agree(secret, *small) == *shared, "compression keeps the shared secret");
  }
}

template <class Set, Party Owner>
void compressed_key(Input& input) {
  static const auto original = *compress(honest<Set, Owner>().public_key);
  const auto small = decode_forgery(input, original);
  if (!small) return;
  const auto& secret = honest<Set, other(Owner)>().secret_key;
  const auto shared = agree(secret, *small);
  if (const auto key = decompress(*small)) {
    expect(*compress(*key) == *small, "decompress() accepts only what compress() makes");
    expect(*Exchange<Set>::agree(secret, *key) == *shared, "both ways give one shared secret");
  }
}

template <class Set, Party Who>
void secret_key(Input& input) {
  using Dh = Exchange<Set>;
  const auto secret = decode_forgery(input, honest<Set, Who>().secret_key);
  if (!secret) return;
  const auto& peer = honest<Set, other(Who)>();
  const auto shared = *Dh::agree(*secret, peer.public_key);
  expect(shared == *Dh::agree(peer.secret_key, Dh::public_key(*secret)), "every secret in range works");
}

template <class Set, Party Who>
void party(Input& input) {
  input.choose(public_key<Set, Who>, compressed_key<Set, Who>, secret_key<Set, Who>);
}

void padded_key(Input& input) {
  using Key = Exchange<params::P182>::BobPublicKey;
  const auto padded = input.forgery_of(std::array<std::uint8_t, Key::padded_size>{});
  if (const auto key = Key::from_padded_bytes(padded)) {
    const auto nonzero = [](auto&& bytes) { return std::ranges::count_if(bytes, std::identity{}); };
    expect(nonzero(key->bytes()) == nonzero(padded), "only zeros are dropped");
  }
}

/// Arithmetic on p751 is too slow to follow these up.
void large_values(Input& input) {
  static const auto classical = BigMont::generate(SeededRandom{});
  static const auto alice = Hybrid::generate_alice(SeededRandom{1});
  static const auto bob = Hybrid::generate_bob(SeededRandom{2});
  static const auto abscissa = *BigMont::agree(classical.secret_key, classical.public_key);
  static const auto hash = *Hybrid::agree(alice.secret_key, bob.public_key);
  static const auto j = *SharedSecret<params::P751>::from_bytes(Fp2<primes::P751>::i().to_bytes());
  const auto forge = [](const auto& value) {
    return [&value](Input& rest) { static_cast<void>(decode_forgery(rest, value)); };
  };
  input.choose(forge(classical.secret_key), forge(classical.public_key), forge(alice.secret_key),
               forge(alice.public_key), forge(bob.secret_key), forge(bob.public_key), forge(abscissa),
               forge(hash), forge(j));
}

}  // namespace
}  // namespace sidh::test

// On p431, chance meets the special cases that a real prime never does.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sidh;
  using namespace sidh::test;
  Input{{data, size}}.choose(party<params::P431, Party::alice>, party<params::P431, Party::bob>,
                             party<params::P182, Party::alice>, party<params::P182, Party::bob>, padded_key,
                             large_values);
  return 0;
}
