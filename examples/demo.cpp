// One key exchange on p751, with its sizes and times.
#include <chrono>
#include <cstdio>
#include <sidh/params/p751.hpp>
#include <sidh/sidh.hpp>
#include <string>

namespace {

using Dh = sidh::Exchange<sidh::params::P751>;

/// Runs one step and prints how long it took.
template <class Step>
auto timed(const char* name, Step step) {
  const auto start = std::chrono::steady_clock::now();
  auto result = step();
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  std::printf("  %-24s%7.2f ms\n", name, elapsed.count());
  return result;
}

void print_start(const char* owner, const Dh::SharedSecret& secret) {
  std::printf("  %-24s", owner);
  for (const unsigned byte : secret.bytes().first(16)) std::printf("%02x", byte);
  std::puts("...");
}

}  // namespace

int main() {
  using Prime = sidh::primes::P751;
  std::printf("SIDH key exchange on p751 = %s\n", std::string{Prime::expression}.c_str());
  std::puts("SIDH has been broken since 2022: this is for research and teaching.\n");
  std::printf("  %-24s%s\n", "backend", std::string{sidh::backend_name<Prime>()}.c_str());
  std::printf("  %-24s%zu bytes (Alice), %zu bytes (Bob)\n", "secret keys", Dh::AliceSecretKey::size,
              Dh::BobSecretKey::size);
  std::printf("  %-24s%zu bytes\n", "public keys", Dh::AlicePublicKey::size);
  std::printf("  %-24s%zu bytes\n\n", "shared secret", Dh::SharedSecret::size);

  const auto alice = timed("Alice's key pair", [] { return Dh::generate_alice(); });
  const auto bob = timed("Bob's key pair", [] { return Dh::generate_bob(); });
  const auto hers =
      timed("Alice's shared secret", [&] { return Dh::agree(alice.secret_key, bob.public_key); });
  const auto his = timed("Bob's shared secret", [&] { return Dh::agree(bob.secret_key, alice.public_key); });
  if (!hers || !his) {
    std::puts("\nThe exchange failed.");
    return 1;
  }

  std::puts("");
  print_start("Alice has", *hers);
  print_start("Bob has", *his);
  const bool match = *hers == *his;
  std::puts(match ? "\nBoth secrets match." : "\nThe secrets differ.");
  return match ? 0 : 1;
}
