// Natural against Boost's integers, and Factored.
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <string>
#include <unordered_set>
#include <vector>

#include <sidh/core/factored.hpp>
#include <sidh/core/natural.hpp>

#include "codegen/integer.hpp"
#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test {
namespace {

using codegen::Integer;

/// Long runs of ones and zeros, where carries and estimates of a quotient go wrong.
Integer awkward_integer(SeededRandom& random) {
  Integer value;
  for (std::uint64_t runs = random.word() % 8; runs > 0; --runs) {
    const auto bits = static_cast<unsigned>(1 + random.word() % 64);
    const std::array<std::uint64_t, 3> choices{0, ~std::uint64_t{0}, random.word()};
    value = (value << bits) + (choices[random.word() % 3] >> (64 - bits));
  }
  return value;
}

}  // namespace

TEST_CASE("Naturals compute as Boost's integers do", "[core]") {
  SeededRandom random;
  for (int round = 0; round < 1000; ++round) {
    const Integer a = awkward_integer(random);
    const Integer b = awkward_integer(random);
    const auto shift = static_cast<unsigned>(random.word() % 200);
    const Natural x = *Natural::parse(a.str());
    const Natural y{codegen::to_words(b)};
    const auto is = [](const Natural& ours, const Integer& theirs) {
      return ours.words() == codegen::to_words(theirs);
    };
    CAPTURE(a, b, shift);
    REQUIRE(x.to_string() == a.str());
    REQUIRE(*Natural::parse("0x" + a.str(0, std::ios::hex)) == x);
    REQUIRE(x.bit_length() == codegen::bit_length(a));
    REQUIRE(((x < y) == (a < b) && (x == y) == (a == b)));
    REQUIRE(
        (is(x + y, a + b) && is(x * y, a * b) && is(x << shift, a << shift) && is(x >> shift, a >> shift)));
    REQUIRE(is(x.pow(shift % 5), codegen::power(a, shift % 5)));
    if (a >= b) REQUIRE(is(x - y, a - b));
    if (b != 0) REQUIRE((is(x / y, a / b) && is(x % y, a % b) && x * y / y == x));
  }
}

TEST_CASE("A Natural goes to and from a Scalar", "[core]") {
  CHECK(Natural{std::array<std::uint8_t, 3>{1, 2, 0}} == 513);
  CHECK(Natural{Scalar{0xFF}.truncated(3)} == 7);
  CHECK(Natural{Scalar{Natural{}}} == 0);
  const Scalar copy = Natural{1} << 100;  // of a temporary
  CHECK(Natural{copy}.to_string() == "1267650600228229401496703205376");
  std::ostringstream text;
  text << Natural{} << ' ' << Natural{std::numeric_limits<std::uint64_t>::max()};
  CHECK(text.str() == "0 18446744073709551615");
  CHECK(std::unordered_set<Natural>{1, 2, Natural{3} - 2}.size() == 2);
}

TEST_CASE("A Natural is never negative, and never a wrong reading", "[core]") {
  CHECK_THROWS_AS(Natural{-1}, std::invalid_argument);
  CHECK_THROWS_AS(Natural{1} - 2, std::invalid_argument);
  CHECK_THROWS_AS(Natural{1} / 0, std::invalid_argument);
  CHECK_THROWS_AS(Natural{1} % 0, std::invalid_argument);
  for (const char* text : {"431", "0431", "+431", "0x1af", "0X1AF", " 431\r\n", "\uFEFF431\u00A0"})
    CHECK(*Natural::parse(text) == 431);
  for (const char* text : {"", " ", "-1", "0x", "0x 1", "1af", "4 31", "4,31", "4.0", "1e3", "2^4", "431;"}) {
    CAPTURE(text);
    CHECK(verdict(Natural::parse(text)) == "malformed_text");
  }
  CHECK(verdict(Natural::parse(std::string{"43\0"
                                           "1",
                                           4})) == "malformed_text");
  CHECK(*Natural::parse(std::string(16383, '0') + "7") == 7);
  CHECK(verdict(Natural::parse(std::string(16384, '0') + "7")) == "malformed_text");
}

TEST_CASE("Factors come in any order, and merge", "[core]") {
  const Factored order{{2, 4}, {3, 1}, {7, 16}};
  CHECK(order.to_string() == "2^4*3*7^16");
  CHECK(order.value() == 1595180667340848);
  CHECK(Factored{{7U, std::size_t{15}}, {3, 1}, {5, 0}, {2, 4}, {7L, 1}} == order);
  CHECK(Factored{std::vector<Factored::Power>{{3, 1}, {7, 16}, {2, 4}}} == order);
  for (const char* text : {"2^4*3*7^16", " 2^4 * 3 * 7^16\r\n", "7**16*2*3*2^3", "2^4·3×7^0x10"})
    CHECK(*Factored::parse(text) == order);
  CHECK(*Factored::parse(Factored{}.to_string()) == Factored{});
  CHECK(Factored{}.value() == 1);
  CHECK(Factored::parse("16777213")->value() == 16777213);  // the last prime below the limit
}

TEST_CASE("A factor that is no prime, or past the limit, is refused", "[core]") {
  for (const char* text : {"0", "4", "1*3", "1^2", "3*15^0", "16777259", "4294967299", "18446744073709551619",
                           "2^16777216", "2^4294967297", "2^16777215*2"}) {
    CAPTURE(text);
    CHECK(verdict(Factored::parse(text)) == "out_of_range");
  }
  for (const char* text : {"", "2*", "*2", "2^", "2^-1", "-2", "2 3", "2^2^2", "2+3", "4*x"}) {
    CAPTURE(text);
    CHECK(verdict(Factored::parse(text)) == "malformed_text");
  }
  for (const Factored::Power power : {Factored::Power{9, 1}, {1, 1}, {-3, 1}, {3, -1}, {4294967299, 1}})
    CHECK_THROWS_AS(Factored{power}, std::invalid_argument);
  CHECK_THROWS_AS(Factored::parse("3^16000000")->value(), std::length_error);
}

}  // namespace sidh::test
