// Sums of two squares, and x^2 + dy^2 (Cohen, "A Course in Computational Algebraic Number Theory",
// section 1.5.2).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "../core/gaussian.hpp"
#include "../core/large_primes.hpp"

namespace sidh {
namespace detail {

/// x + yi with x^2 + dy^2 = m. It finds one for a prime m that has any, and seldom for a composite. x is the
/// first remainder below sqrt(m), in Euclid's algorithm on m and a root of -d.
inline std::optional<Gaussian> try_cornacchia_vartime(const Integer& d, const Integer& m) {
  const auto root = m == 2 ? d % 2 : root_modulo_vartime(-d, m);
  if (!root) return std::nullopt;
  Euclid euclid{m, *root, false};
  euclid.run_below(floor_root(m) + 1);
  const Integer& x = euclid.remainder(1);
  const Gaussian found{x, floor_root((m - x * x) / d)};
  if (x * x + d * found.im * found.im != m) return std::nullopt;
  return found;
}

/// A Gaussian integer of norm n, if n has one and is a product of small primes and at most one large prime.
inline std::optional<Gaussian> two_squares_vartime(const Integer& n) {
  if (n <= 0) return n == 0 ? std::optional{Gaussian{}} : std::nullopt;
  const std::size_t twos = trailing_zeros_vartime(n.words({}));
  const Integer odd = n >> twos;
  if (low_word(odd) % 4 != 1) return std::nullopt;

  // A prime that is 3 mod 4 stays prime in Z[i], so it must divide n in pairs.
  Integer rest = odd;
  Gaussian small = Gaussian{1, twos % 2} * (Integer{1} << twos / 2);
  const bool may_exist = TrialDivision::for_each_factor(odd, [&](std::uint32_t ell) {
    const std::uint32_t norm = ell % 4 == 1 ? ell : ell * ell;
    for (; rest % norm == 0; rest /= norm) {
      std::uint32_t x = 0;
      std::uint32_t y = ell;
      while (x * x + y * y != norm) x* x + y* y < norm ? ++x : --y;
      small = small * Gaussian{x, y};
    }
    return rest % ell != 0;
  });
  if (!may_exist) return std::nullopt;
  const auto large = rest == 1 ? Gaussian{1} : try_cornacchia_vartime(1, rest);
  return large ? std::optional{small * *large} : std::nullopt;
}

}  // namespace detail

/// The x and y with x^2 + dy^2 = m, neither of them negative, or no_solution. It is out_of_range unless d is
/// positive and m is a prime.
inline Result<std::array<Integer, 2>> cornacchia_vartime(const Integer& d, const Integer& m) {
  if (d < 1 || !detail::is_probable_prime_vartime(m)) return Error::out_of_range;
  const auto found = detail::try_cornacchia_vartime(d, m);
  if (!found) return Error::no_solution;
  return std::array{found->re, found->im};
}

}  // namespace sidh
