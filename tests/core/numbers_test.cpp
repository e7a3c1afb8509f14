// Natural against Boost's integers, and Factored.
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <unordered_set>
#include <vector>

#include <sidh/core/factored.hpp>
#include <sidh/core/natural.hpp>

#include "support/awkward.hpp"
#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::numbers_test {

using codegen::Integer;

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

TEST_CASE("A text is factored", "[core]") {
  const auto factors = [](const std::string& text) { return Factored::parse(text)->to_string(); };
  for (const char* text : {"12", "4*3", "6*2", "1*12", "1^5*12*15^0", "0xc"}) CHECK(factors(text) == "2^2*3");
  CHECK(factors("6^10*15^2") == "2^10*3^12*5^2");
  CHECK(factors("68719476735") == "3^3*5*7*13*19*37*73*109");
  CHECK(factors("281474876047369") == "16777213^2");
  CHECK(factors((Natural{3}.pow(2000) << 900).to_string()) == "2^900*3^2000");
  for (std::uint32_t n = 1; n < 2000; ++n) {
    const Factored product = *Factored::parse(std::to_string(n));
    REQUIRE(product.value() == n);
    for (const auto& power : product.powers()) REQUIRE(detail::is_prime(power.prime));
  }
}

TEST_CASE("The words and the powers of a temporary outlive it", "[core]") {
  const auto& words = Natural{5}.words();
  const auto& parsed = Natural::parse("6")->words();
  const auto powers = Factored::parse("2^4")->powers();
  const auto constructed = Factored{{3, 2}}.powers();
  const Factored other = *Factored::parse("7^7");  // in the memory that those gave back
  CHECK((words == std::vector<std::uint64_t>{5} && parsed == std::vector<std::uint64_t>{6}));
  CHECK((powers.front() == Factored::Power{2, 4} && constructed.front() == Factored::Power{3, 2}));
  for (const auto& [prime, exponent] : Factored::parse("5^3")->powers()) CHECK(prime * exponent == 15);
  STATIC_REQUIRE_FALSE(std::is_convertible_v<Natural, std::span<const std::uint64_t>>);
}

TEST_CASE("A Natural prints the zeros inside it", "[core]") {
  for (const std::size_t zeros : {18U, 19U, 37U, 38U, 5000U}) {
    CHECK(Natural{10}.pow(zeros).to_string() == '1' + std::string(zeros, '0'));
    CHECK((Natural{10}.pow(zeros) - 1).to_string() == std::string(zeros, '9'));
  }
}

TEST_CASE("A factor past the limit is refused, and so is a Power of no prime", "[core]") {
  CHECK(verdict(Factored::parse((Natural{1} << 4096).to_string())) == "out_of_range");
  for (const char* text : {"0", "3*0^0", "16777259", "4294967299", "18446744073709551619", "2^16777216",
                           "2^4294967297", "2^16777215*2", "4^8388608"}) {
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

}  // namespace sidh::test::numbers_test
