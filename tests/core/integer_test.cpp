// Integer and its number theory, against Boost's integers.
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <utility>

#include <sidh/core/large_primes.hpp>

#include "support/awkward.hpp"
#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/resources.hpp"

namespace sidh::test::integer_test {
namespace {

using Boost = codegen::Integer;

Integer ours(const Boost& n) {
  const Integer magnitude = Natural::from_words(codegen::to_words(abs(n)));
  return n < 0 ? -magnitude : magnitude;
}

/// One in ten may be too long to be held in place.
Boost any_integer(SeededRandom& random) {
  const Boost magnitude = awkward_integer(random, random.word() % 10 == 0 ? 200 : 12);
  return random.word() % 2 == 0 ? magnitude : Boost{-magnitude};
}

}  // namespace

TEST_CASE("Integers compute as Boost's do", "[core]") {
  SeededRandom random;
  for (int round = 0; round < 3000; ++round) {
    const Boost a = any_integer(random);
    const Boost b = any_integer(random);
    const auto shift = static_cast<unsigned>(random.word() % 200);
    const Boost power = Boost{1} << shift;
    const Integer x = ours(a);
    const Integer y = ours(b);
    CAPTURE(a, b, shift);
    REQUIRE((x.to_string() == a.str() && *Integer::parse(a.str()) == x && x.is_odd() == (a % 2 != 0)));
    REQUIRE(((x < y) == (a < b) && (x == y) == (a == b)));
    REQUIRE((x + y == ours(a + b) && x - y == ours(a - b) && x * y == ours(a * b) && x - x == 0));
    REQUIRE(((x << shift) == ours(a * power) && (x >> shift) == ours(a / power)));
    REQUIRE(detail::low_bits(x, shift) == ours((a % power + power) % power));
    if (b != 0)
      REQUIRE((x / y == ours(a / b) && x % y == ours(a % b) && x * y / y == x &&
               (x * y - 1) / y == ours((a * b - 1) / b)));

    Integer moved = x;
    Integer other = y;
    other = std::move(moved);
    other *= other;
    REQUIRE(other == ours(a * a));
  }
  CHECK(Integer{std::numeric_limits<std::int64_t>::min()} == -(Integer{1} << 63));
  CHECK(Integer{std::numeric_limits<std::uint64_t>::max()} == (Integer{1} << 64) - 1);
}

TEST_CASE("An Integer that would be too long is an error, and never a wrong value", "[core]") {
  const Integer half = Integer{1} << (Integer::most_bits - 1);
  CHECK((half - 1 + half).bit_length() == Integer::most_bits);
  CHECK_THROWS_AS(half + half, std::overflow_error);
  CHECK_THROWS_AS(half * -2, std::overflow_error);
  CHECK_THROWS_AS(half * half, std::overflow_error);
  CHECK_THROWS_AS(Integer{1} << std::numeric_limits<std::size_t>::max(), std::overflow_error);
  CHECK_THROWS_AS(half / 0, std::invalid_argument);
  for (const char* text : {"", "-", "--1", "+-1", "1-", "1.0"})
    CHECK(verdict(Integer::parse(text)) == "malformed_text");
}

TEST_CASE("Euclid's algorithm, roots and powers agree with Boost's", "[core]") {
  SeededRandom random;
  for (int round = 0; round < 400; ++round) {
    const Boost common = awkward_integer(random, 3) + 1;
    const Boost a = any_integer(random) * common;
    const Boost b = any_integer(random) * common;
    const Integer x = ours(a);
    const Integer y = ours(b);
    CAPTURE(a, b);
    const detail::Bezout bezout{x, y};
    REQUIRE((detail::gcd(x, y) == ours(gcd(a, b)) && bezout.gcd == ours(gcd(a, b)) &&
             bezout.u * x + bezout.v * y == bezout.gcd));
    REQUIRE(detail::floor_root(ours(abs(a))) == ours(sqrt(abs(a))));

    const Boost m = 2 * abs(b) + 3;
    const Boost exponent = awkward_integer(random, 4);
    REQUIRE(detail::power_modulo(x, ours(exponent), ours(m)) == ours(powm(Boost{a % m + m}, exponent, m)));
    const auto inverse = detail::inverse_modulo(x, ours(m));
    REQUIRE(inverse.has_value() == (gcd(a, m) == 1));
    if (inverse) REQUIRE(detail::modulo(*inverse * x, ours(m)) == 1);

    // Lehmer's shortcut must not leap past the first remainder below a bound.
    const Boost bound = sqrt(m);
    std::pair<Boost, Boost> remainders{m, abs(a) % m};
    detail::Euclid euclid{ours(remainders.first), ours(remainders.second), false};
    euclid.run_below(ours(bound));
    while (remainders.second >= bound) remainders = {remainders.second, remainders.first % remainders.second};
    REQUIRE(
        (euclid.remainder(0) == ours(remainders.first) && euclid.remainder(1) == ours(remainders.second)));
  }
}

TEST_CASE("A root modulo a prime is found, and one modulo a composite is never false", "[core]") {
  for (std::uint32_t m = 3; m < 300; m += 2) {
    for (std::uint32_t a = 0; a < m; ++a) {
      const auto root = detail::root_modulo_vartime(a, m);
      CAPTURE(a, m);
      if (detail::is_prime(m)) REQUIRE(root.has_value() == detail::is_square_modulo(a, m));
      if (root) REQUIRE(*root * *root % m == a);
    }
  }
  const Integer p = (Integer{3} << 189) + 1;
  const Integer root = detail::root_modulo_vartime(49, p).value_or(0);
  CHECK((root == 7 || root == p - 7));
}

TEST_CASE("Strong pseudoprimes are not taken for primes", "[core]") {
  for (const char* text :
       {"-7", "1", "1048577", "25326001", "3825123056546413051", "318665857834031151167461"})
    CHECK_FALSE(detail::is_probable_prime_vartime(*Integer::parse(text)));
  for (const std::size_t bits : {2U, 19U, 31U, 127U, 521U}) {
    const Integer p = (Integer{1} << bits) - 1;
    CHECK((detail::is_probable_prime_vartime(p) && !detail::is_probable_prime_vartime(p * p)));
  }
}

TEST_CASE("Integers of SQIsign's sizes take no memory from the heap", "[core]") {
  const Integer m = (Integer{1} << 1279) - 1;
  Integer longer;
  CHECK(resources_of([&] {
          longer = detail::gcd(detail::power_modulo(3, m - 2, m) * m, m * m);
        }).allocations == 0);
  CHECK(resources_of([&] { longer = longer * m * m; }).allocations > 0);
}

}  // namespace sidh::test::integer_test
