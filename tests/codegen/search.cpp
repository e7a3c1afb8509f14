#include "codegen/search.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "codegen/expression.hpp"
#include "codegen/field.hpp"
#include "support/catch.hpp"

namespace sidh::codegen {

TEST_CASE("Primality agrees with a sieve, and sees through strong pseudoprimes") {
  std::vector<bool> composite(3000);
  composite[0] = composite[1] = true;
  for (std::size_t n = 0; n < composite.size(); ++n) {
    CAPTURE(n);
    REQUIRE(is_probable_prime(n) != composite[n]);
    for (std::size_t multiple = 2 * n; n > 1 && multiple < composite.size(); multiple += n)
      composite[multiple] = true;
  }
  CHECK(is_probable_prime(parse_integer("2^521 - 1")));
  CHECK_FALSE(is_probable_prime(-7));
  CHECK_FALSE(is_probable_prime(parse_integer("(2^127 - 1)^2")));
  CHECK_FALSE(is_probable_prime(parse_integer("2^128 + 1")));                      // passes the base 2
  CHECK_FALSE(is_probable_prime(parse_integer("1287836182261 * 2575672364521")));  // and every base to 41
}

TEST_CASE("A search finds what trying every number finds, in order of rank") {
  for (const std::array<unsigned, 2> degrees : {std::array{2U, 3U}, {5, 3}}) {
    const SearchRequest request{
        .bits = 16, .slack = 2, .degrees = degrees, .max_cofactor = 20, .count = 1000};
    std::multiset<Integer> expected;
    for (unsigned n = 1U << 13U; n < 1U << 16U; ++n) {
      unsigned cofactor = n;
      for (const unsigned ell : degrees) {
        while (cofactor % ell == 0) cofactor /= ell;
      }
      if (cofactor > request.max_cofactor || n % (degrees[0] * degrees[0] * degrees[1] * degrees[1]) != 0)
        continue;
      for (const unsigned p : {n - 1, n + 1}) {
        if (is_probable_prime(p)) expected.emplace(p);
      }
    }

    const std::vector<FoundPrime> found = search(request);
    std::multiset<Integer> values;
    for (const FoundPrime& prime : found) values.insert(parse_integer(prime.expression));
    CHECK(expected.size() > 10);
    CHECK(values == expected);
    CHECK(std::ranges::is_sorted(found, {}, [](const FoundPrime& prime) {
      return std::pair{prime.imbalance(), 64 - prime.spare_bits()};
    }));
  }
}

}  // namespace sidh::codegen
