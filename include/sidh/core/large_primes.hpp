// Large primes: telling them from composites, and square roots modulo them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "modular_power.hpp"
#include "primality.hpp"
#include "random_stream.hpp"

namespace sidh::detail {

/// Trial division by the odd primes below `limit`. One long division serves as many as fit in a word.
class TrialDivision {
 public:
  static constexpr std::uint32_t limit = 1024;

  /// Calls visit(prime) on those that divide n, in rising order. It stops, and is false, when that is.
  template <class Visit>
  static bool for_each_factor(const Integer& n, Visit visit) {
    static const TrialDivision& table =
        *new TrialDivision;  // never destroyed, so that it serves after main()
    const Prime* prime = table.primes_.data();
    for (const auto& [product, count] : table.groups_) {
      const Limb remainder = product.remainder_vartime(n.words({}));
      for (const Prime* const end = prime + count; prime != end; ++prime) {
        if (remainder * prime->inverse <= prime->largest_quotient && !visit(prime->value)) return false;
      }
    }
    return true;
  }

 private:
  /// Multiplying by the inverse modulo 2^64 takes the prime's multiples, and nothing else, to their
  /// quotients.
  struct Prime {
    std::uint32_t value;
    Limb inverse;
    Limb largest_quotient;
  };
  struct Group {
    WordDivisor product;
    std::size_t count;
  };

  TrialDivision() {
    for (std::uint32_t ell = 3; ell < limit;) {
      Limb product = 1;
      const std::size_t first = primes_.size();
      for (; ell < limit && product <= ~Limb{0} / ell; ell += 2) {
        if (!is_prime(ell)) continue;
        product *= ell;
        primes_.push_back({ell, invert_word(ell), ~Limb{0} / ell});
      }
      groups_.push_back({WordDivisor{product << std::countl_zero(product)}, primes_.size() - first});
    }
  }

  std::vector<Prime> primes_;
  std::vector<Group> groups_;
};

/// n - 1 = 2^twos odd, for an odd n > 1.
struct EvenOrder {
  explicit EvenOrder(const Integer& n) : minus_one{n - 1} {}

  Integer minus_one;
  std::size_t twos = trailing_zeros_vartime(minus_one.words({}));
  Integer odd = minus_one >> twos;
};

/// Miller and Rabin's test. Even a composite that was built for it passes with a chance below 4^-rounds.
inline bool is_probable_prime_vartime(const Integer& n, int rounds = 32) {
  if (n < TrialDivision::limit * TrialDivision::limit)
    return n > 1 && is_prime(static_cast<unsigned>(low_word(n)));
  if (!n.is_odd() || !TrialDivision::for_each_factor(n, [](std::uint32_t /*prime*/) { return false; }))
    return false;

  const EvenOrder order{n};
  // The bases depend on n, because composites can be built to pass any list that is fixed.
  RandomStream bases{n};
  for (int round = 0; round < rounds; ++round) {
    Integer x = power_modulo(2 + bases.below(n - 3), order.odd, n);
    if (x == 1) continue;
    for (std::size_t k = 1; k < order.twos && x != order.minus_one; ++k) x = x * x % n;
    if (x != order.minus_one) return false;
  }
  return true;
}

/// -1 if p = 3 mod 4, and otherwise the least positive non-residue modulo an odd prime p. It ends for a
/// composite too, with a number that means nothing.
inline int nonresidue_vartime(const Integer& p) {
  if (low_word(p) % 4 == 3) return -1;
  if (low_word(p) % 8 == 5) return 2;
  // That is a prime ell, and by quadratic reciprocity p is no square modulo it. A square has no such ell.
  for (std::uint32_t ell = 3;; ell += 2) {
    if (!is_prime(ell)) continue;
    if (!is_square_modulo(remainder_vartime(p.words({}), ell), ell)) return static_cast<int>(ell);
    if (ell == 101 && floor_root(p) * floor_root(p) == p) return 0;
  }
}

/// A square root of a modulo an odd prime, if there is one (Tonelli and Shanks). A composite modulus gets
/// either a true root or nothing, and nearly always costs one power. So a search need not test its
/// candidates.
inline std::optional<Integer> root_modulo_vartime(const Integer& a, const Integer& p) {
  const EvenOrder order{p};
  // The k for which x has the order 2^k, or else the limit.
  const auto log_of_order = [&](Integer x, std::size_t limit) {
    std::size_t k = 0;
    for (; k < limit && x != 1; ++k) x = x * x % p;
    return k;
  };
  Integer unity = power_modulo(nonresidue_vartime(p), order.odd, p);
  if (log_of_order(unity, order.twos + 1) != order.twos) return std::nullopt;
  if (a % p == 0) return 0;

  // Throughout, root^2 = a error. Each round makes the order of the error smaller.
  const Integer partial = power_modulo(a, order.odd >> 1, p);
  Integer root = modulo(a * partial, p);
  Integer error = root * partial % p;
  for (std::size_t twos = order.twos; error != 1;) {
    const std::size_t k = log_of_order(error, twos);
    if (k == twos) return std::nullopt;
    for (; twos > k + 1; --twos) unity = unity * unity % p;
    root = root * unity % p;
    unity = unity * unity % p;
    error = error * unity % p;
    twos = k;
  }
  return root;
}

}  // namespace sidh::detail
