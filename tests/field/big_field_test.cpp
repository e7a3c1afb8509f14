// The big-integer fields are the oracle for the library's, so they are checked against brute force.
#include "support/big_field.hpp"

#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "codegen/expression.hpp"
#include "support/catch.hpp"

namespace sidh::test::big_field_test {

using codegen::Engine;
using codegen::parse_integer;
using codegen::random_below;
using codegen::to_words;

TEST_CASE("Every element of a small Fp2 has the right inverse and root", "[field]") {
  for (const auto& [p, i_squared] : {std::pair{11, -1}, {13, 2}, {17, 3}, {23, -1}, {73, 5}}) {
    const ModulusScope field{p};
    CAPTURE(p);
    REQUIRE(BigFp2::i().square() == BigFp2{i_squared});

    std::set<std::pair<int, int>> squares;
    const auto reduced = [modulus = p](int n) { return (n % modulus + modulus) % modulus; };
    for (int n = 0; n < p * p; ++n) {
      const int u = n % p;
      const int v = n / p;
      squares.emplace(reduced(u * u + i_squared * v * v), reduced(2 * u * v));
    }
    for (int n = 0; n < p * p; ++n) {
      const BigFp2 a{n % p, n / p};
      CAPTURE(a);
      REQUIRE(a * a.inverse() == BigFp2{n == 0 ? 0 : 1});
      const auto root = a.sqrt();
      REQUIRE(root.has_value() == squares.contains({n % p, n / p}));
      REQUIRE(a.is_square_vartime() == root.has_value());
      if (!root) continue;
      REQUIRE(root->square() == a);
      REQUIRE((root->real() == BigFp{} ? root->imaginary() : root->real()).value() % 2 == 0);
    }
  }
}

TEST_CASE("Large fields obey Fermat's theorem and take roots", "[field]") {
  for (const char* prime : {"2^216*3^137-1", "2^61*3^40+1", "2^255-19"}) {
    const Integer p = parse_integer(prime);
    const ModulusScope field{p};
    Engine engine{1};
    for (int trial = 0; trial < 10; ++trial) {
      const BigFp2 a{random_below(p, engine), random_below(p, engine)};
      CAPTURE(prime, a);
      REQUIRE(a.real().inverse() == a.real().pow(p - 2));
      REQUIRE(detail::public_power_of(a, to_words(p)) == a.conjugate());
      REQUIRE(a.square().sqrt()->square() == a.square());
      REQUIRE_FALSE((a.real().square() * BigFp{field.nonresidue()}).sqrt());
    }
  }
}

TEST_CASE("Moduli nest, and there is no field without a prime", "[field]") {
  CHECK_THROWS_AS(BigFp{1}, std::logic_error);
  const ModulusScope outer{11};
  {
    const ModulusScope inner{13};
    CHECK(BigFp{-1}.value() == 12);
  }
  CHECK(BigFp{-1}.value() == 10);
}

}  // namespace sidh::test::big_field_test
