// A prime as a value, and the scope in which elements belong to it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../core/natural.hpp"
#include "../core/poll.hpp"
#include "../core/result.hpp"
#include "arithmetic.hpp"

namespace sidh::detail {

inline constexpr std::size_t max_prime_limbs = divide_rounding_up(max_prime_bits, 64);

/// All that the arithmetic modulo one prime needs. It never changes, so threads may share it.
class RuntimePrime {
 public:
  using Words = Limbs<max_prime_limbs>;

  /// For an odd p from 5 to 2^max_prime_bits, which prime_vartime() in primality.hpp checks.
  RuntimePrime(Unchecked /*tag*/, const Natural& p, int nonresidue, std::span<const Arithmetic> choices)
      : p_{words_of(p)},
        nonresidue_{nonresidue},
        arithmetic_{cheapest(choices)},
        tables_{arithmetic_.tables_for(p_, nonresidue)},
        radix_{words_of((Natural{1} << 64 * arithmetic_.shape.limbs) % p)},
        radix_squared_{words_of(Natural::from_words(radix_).pow(2) % p)} {}

  [[nodiscard]] const Words& p() const { return p_; }
  [[nodiscard]] int nonresidue() const { return nonresidue_; }
  [[nodiscard]] const Arithmetic& arithmetic() const { return arithmetic_; }
  [[nodiscard]] const std::byte* tables() const { return tables_.front().bytes.data(); }

  /// R and R^2 modulo p, where R = 2^(64 limbs) for the limbs of the shape.
  [[nodiscard]] const Words& radix() const { return radix_; }
  [[nodiscard]] const Words& radix_squared() const { return radix_squared_; }

 private:
  static Words words_of(const Natural& n) {
    if (n.bit_length() > max_prime_bits) fail<std::invalid_argument>("The prime is too large.");
    Words words{};
    std::ranges::copy(n.words(), words.begin());
    return words;
  }

  [[nodiscard]] Arithmetic cheapest(std::span<const Arithmetic> choices) const {
    const Arithmetic* best = nullptr;
    for (const Arithmetic& choice : choices) {
      const std::size_t limbs = choice.shape.limbs;
      if (bit_length_vartime(p_) > 64 * limbs || (best != nullptr && best->cost() <= choice.cost())) continue;
      if (choice.serves(Shape{std::span{p_}.first(limbs), nonresidue_})) best = &choice;
    }
    if (best == nullptr) fail("None of these shapes covers the prime.");
    return *best;
  }

  Words p_;
  int nonresidue_;
  Arithmetic arithmetic_;
  std::vector<TableLine> tables_;
  Words radix_;
  Words radix_squared_;
};

/// What each operation reads, side by side. Outside any scope, a copy takes all of an element.
struct CurrentPrime {
  const RuntimePrime* prime = nullptr;
  const RingFunctions* rings = nullptr;
  std::size_t limbs = max_prime_limbs;
  std::size_t products_until_poll = 0;
};

SIDH_DETAIL_FAST_TLS inline thread_local constinit CurrentPrime current_prime;

/// Makes a prime the current one of this thread, for as long as it lives. Scopes nest. An element may be used
/// or copied only under the prime that it was made with.
class PrimeScope {
 public:
  /// poll() is called about every 30 ms of arithmetic. It may throw, to end a long computation.
  explicit PrimeScope(const RuntimePrime& prime SIDH_DETAIL_VIEWED, Poll poll = nullptr)
      : outer_{current_prime},
        outer_tables_{std::exchange(current_tables, prime.tables())},
        outer_poll_{std::exchange(current_poll, poll)} {
    const Arithmetic& arithmetic = prime.arithmetic();
    current_prime = {&prime, arithmetic.rings.data(), arithmetic.shape.limbs, 1};
    restart_countdown();
  }
  ~PrimeScope() {
    current_prime = outer_;
    current_tables = outer_tables_;
    current_poll = outer_poll_;
  }
  PrimeScope(const PrimeScope&) = delete;
  PrimeScope& operator=(const PrimeScope&) = delete;

  /// That of the innermost scope. Without one, it throws std::logic_error.
  static const RuntimePrime& prime() {
    if (current_prime.prime == nullptr) fail("The run-time field is used outside a PrimeScope.");
    return *current_prime.prime;
  }

  /// Every long computation is made of products, so they keep the time.
  [[gnu::always_inline]] static void count_product() {
    if (--current_prime.products_until_poll == 0) [[unlikely]]
      restart_and_poll();
  }

 private:
  static void restart_countdown() {
    const auto limbs = static_cast<std::uint32_t>(current_prime.limbs);
    current_prime.products_until_poll = (1U << 23) / (limbs * limbs + 8);
  }

  [[gnu::noinline]] static void restart_and_poll() {
    restart_countdown();
    poll_caller();
  }

  CurrentPrime outer_;
  const std::byte* outer_tables_;
  Poll outer_poll_;
};

}  // namespace sidh::detail
