// Secrets as Valgrind's undefined bytes: Memcheck then reports each branch and address that depends
// on one. Include this before the library, whose declassifications it counts.
#pragma once

#include <valgrind/memcheck.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <span>
#include <utility>
#include <vector>

#include "expect.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test {

inline std::size_t secret_bits_in(const void* memory, std::size_t size) {
  std::vector<std::uint8_t> shadow(size);
  expect(VALGRIND_GET_VBITS(memory, shadow.data(), size) == 1, "this runs under Valgrind's Memcheck");
  std::size_t count = 0;
  for (const std::uint8_t byte : shadow) count += static_cast<std::size_t>(std::popcount(byte));
  return count;
}

inline bool is_secret(std::span<const std::uint8_t> bytes) {
  return secret_bits_in(bytes.data(), bytes.size()) > 0;
}

inline void make_secret(std::span<const std::uint8_t> bytes) {
  VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size());
}

inline void make_public(std::span<const std::uint8_t> bytes) {
  VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size());
}

/// What the library has declared public, of the things that depend on a secret.
struct Disclosure {
  std::size_t verdicts = 0;  // single bits, from Choice::reveal()
  std::size_t bytes = 0;     // everything else
};

inline Disclosure disclosed;

inline void declassify_and_count(const void* memory, std::size_t size) {
  const std::size_t bits = secret_bits_in(memory, size);
  if (bits == 1 && size == sizeof(std::uint64_t)) {
    ++disclosed.verdicts;
  } else if (bits > 0) {
    disclosed.bytes += size;
  }
  VALGRIND_MAKE_MEM_DEFINED(memory, size);
}

/// Runs an operation that may disclose so much and no more. A stray reveal() silences Memcheck, but
/// not this.
template <class Operation>
auto disclosing(Disclosure allowed, const char* name, Operation operation) {
  disclosed = {};
  auto result = operation();
  std::printf("%-36s %3zu verdicts, %5zu bytes\n", name, disclosed.verdicts, disclosed.bytes);
  expect(disclosed.verdicts <= allowed.verdicts && disclosed.bytes <= allowed.bytes,
         "no more is disclosed than is public by design");
  return result;
}

/// A random source whose bytes are secret.
class SecretRandom {
 public:
  void operator()(std::span<std::uint8_t> out) {
    source_(out);
    make_secret(out);
  }

 private:
  SeededRandom source_;
};

/// Both are still secret, so nothing has declassified them, and they are equal or not as claimed.
inline void expect_secrets(bool equal, std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
  expect(is_secret(a) && is_secret(b), "a shared secret is never declassified");
  const std::vector a_copy(a.begin(), a.end());
  const std::vector b_copy(b.begin(), b.end());
  make_public(a_copy);
  make_public(b_copy);
  expect(same(a_copy, b_copy) == equal, "the operation gives the right answer");
}

}  // namespace sidh::test

#define SIDH_CHECK_CONSTANT_TIME
#undef VALGRIND_MAKE_MEM_DEFINED
#define VALGRIND_MAKE_MEM_DEFINED(memory, size) ::sidh::test::declassify_and_count(memory, size)
