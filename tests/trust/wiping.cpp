// Secrets wipe themselves, on the heap too, and a failing random source gives no key.
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <new>
#include <sidh/batch.hpp>
#include <sidh/bigmont.hpp>
#include <sidh/compression.hpp>
#include <sidh/params/bsidh_253.hpp>
#include <sidh/params/p182.hpp>
#include <stdexcept>
#include <string_view>
#include <type_traits>

#include "support/batch_on.hpp"
#include "support/expect.hpp"
#include "support/seeded_random.hpp"

namespace {

bool is_blank(std::span<const std::uint8_t> bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

/// Blocks of memory, counted as they are given back.
struct Freed {
  std::size_t blank = 0;
  std::size_t written = 0;
  std::size_t bytes = 0;
  std::size_t digest = 0;  // of what they held
} freed;

}  // namespace

/// Stands in for the system's source, and fails.
extern "C" int getentropy(void* /*buffer*/, std::size_t /*length*/) {
  errno = EIO;
  return -1;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = std::calloc(size, 1)) return memory;
  throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t size) noexcept {
  ++(is_blank({static_cast<const std::uint8_t*>(memory), size}) ? freed.blank : freed.written);
  freed.bytes += size;
  freed.digest += std::hash<std::string_view>{}({static_cast<const char*>(memory), size});
  std::free(memory);
}

namespace sidh::test {
namespace {

using Set = params::P182;
using Dh = Exchange<Set>;

template <class Secret>
void check_wiped(Secret secret) {
  static_assert(!std::is_copy_constructible_v<Secret> && !std::is_copy_assignable_v<Secret>);
  const auto original = secret.bytes();
  expect(!is_blank(original), "there is something to wipe");
  auto moved = std::make_unique<Secret>(std::move(secret));
  expect(is_blank(original), "a move wipes its source");
  freed = {};
  moved.reset();
  expect(freed.blank == 1 && freed.written == 0, "a destructor wipes");
}

void check_secrets_are_wiped() {
  SeededRandom random;
  const auto bob = Dh::generate_bob(random);
  check_wiped(Dh::generate_alice(random).secret_key);
  check_wiped(*Dh::agree(Dh::generate_alice(random).secret_key, bob.public_key));
  check_wiped(Kem<Set>::generate(random).secret_key);
  check_wiped(std::move(Kem<Set>::encapsulate(bob.public_key, random)->shared_secret));
  check_wiped(CompressedKem<Set>::generate(random).secret_key);
  check_wiped(BigMont::generate(random).secret_key);
  check_wiped(Hybrid::generate_bob(random).secret_key);
}

/// The steps of a secret walk are the one secret that compression keeps on the heap.
void check_dual_walk_is_wiped() {
  const auto bob = Dh::generate_bob(SeededRandom{});
  freed = {};
  static_cast<void>(detail::DualWalk<Set, Party::bob>{bob.secret_key});
  expect(freed.blank > 0 && freed.written == 0, "the steps of a walk are wiped");
}

/// A chain also frees what is public, such as its strategy. That is the same for every kernel.
void check_smooth_chain_is_wiped() {
  using F = Fp2<primes::Bsidh253>;
  const auto curve = *Curve<F>::from_coefficient(F{6});
  const Factored degree{{2, 3}, {7, 2}, {76667, 1}};
  const auto basis = *torsion_basis_vartime(curve, degree);
  const auto freed_by = [&](const F& kernel) {
    std::array points{Point<F>{basis.difference}};
    freed = {};
    expect(isogeny_chain(curve, Point<F>{kernel}, degree, points).has_value(), "the kernel is sound");
    return freed;
  };
  const Freed first = freed_by(basis.p);
  expect(first.blank > 0 && first.digest == freed_by(basis.q).digest,
         "a smooth chain leaves nothing of its kernel");
  expect(first.bytes < 76667 * sizeof(F) / 4, "all its memory together is far less than the kernel's");
}

/// operation(source) must throw, whichever of its draws fails, and however that is reported.
template <class Operation>
void check_needs_randomness(Operation operation) {
  const auto throws = [&](auto&& source) {
    try {
      static_cast<void>(operation(source));
    } catch (const std::runtime_error&) {
      return true;
    }
    return false;
  };
  expect(throws(SystemRandom{}), "a failure of the system's source is noticed");
  expect(throws([](std::span<std::uint8_t>) { throw std::runtime_error{"no entropy"}; }),
         "an exception passes");

  std::size_t draws = 0;
  const auto failing_at = [&](std::size_t bad_draw) {
    draws = 0;
    return [&draws, bad_draw, source = SeededRandom{}](std::span<std::uint8_t> out) mutable {
      source(out);
      return ++draws != bad_draw;
    };
  };
  expect(!throws(failing_at(0)) && draws > 0, "a sound source is used");
  for (std::size_t bad_draw = draws; bad_draw > 0; --bad_draw) {
    expect(throws(failing_at(bad_draw)), "a source that returns false is noticed");
  }
}

void check_failing_sources() {
  using Id = Identification<Set>;
  const auto alice = Dh::generate_alice(SeededRandom{});
  const auto bob = Dh::generate_bob(SeededRandom{});
  const auto small_key = *compress(alice.public_key);
  const auto commitment = Id::commit(alice.secret_key, SeededRandom{}).commitment();
  check_needs_randomness([](auto& source) { return Dh::generate_alice(source); });
  check_needs_randomness([](auto& source) { return Dh::generate_bob(source); });
  check_needs_randomness([&](auto& source) { return Dh::validate(bob.public_key, source); });
  check_needs_randomness([](auto& source) { return Kem<Set>::generate(source); });
  check_needs_randomness([&](auto& source) { return Kem<Set>::encapsulate(bob.public_key, source); });
  check_needs_randomness([](auto& source) { return CompressedKem<Set>::generate(source); });
  check_needs_randomness([&](auto& source) { return CompressedKem<Set>::encapsulate(small_key, source); });
  check_needs_randomness([&](auto& source) { return Pke<Set>::encrypt(alice.public_key, {}, source); });
  check_needs_randomness([&](auto& source) { return Id::commit(alice.secret_key, source); });
  check_needs_randomness(
      [&](auto& source) { return Id::Verifier(alice.public_key, 1).challenge(commitment, source); });
  check_needs_randomness([&](auto& source) {
    using Many = BatchOn<Set, detail::ScalarUnit>;
    return Many::encapsulate(std::array{bob.public_key, bob.public_key}, source);
  });
  check_needs_randomness([](auto& source) { return BigMont::generate(source); });
  check_needs_randomness([](auto& source) { return Hybrid::generate_alice(source); });
}

}  // namespace
}  // namespace sidh::test

int main() {
  sidh::test::check_secrets_are_wiped();
  sidh::test::check_dual_walk_is_wiped();
  sidh::test::check_smooth_chain_is_wiped();
  sidh::test::check_failing_sources();
}
