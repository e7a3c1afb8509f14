#include "codegen/expression.hpp"

#include <array>
#include <string>
#include <utility>

#include "harness.hpp"
#include "support/catch.hpp"

namespace sidh::codegen {

TEST_CASE("A prime may be spelt in many ways") {
  for (const char* text : {"431",
                           "0431",
                           "0x1af",
                           "0X1AF",
                           "2^4*3^3-1",
                           "  2 ^ 4 * 3 ^ 3 - 1\n",
                           "2**4*3**3-1",
                           "2^4·3^3−1",
                           "2^4 × 3^3 – 1",
                           "2^{4} \\cdot 3^{3} - 1",
                           "$2^{4}3^{3}-1$",
                           "2^4 3^3 - 1",
                           "3^3*2^4-1",
                           "-1+(2^4)[3^3]",
                           "16 \\times 27-1",
                           R"(2\,\left(6^3\right)-1)",
                           "2^(2+2)*27-1",
                           "+431",
                           "(27<<4)-1",
                           "3^3 * (1 << 2^2) - 1",
                           "2^4\u00A0*\u20093^3-1",
                           "2⁴·3³−1",
                           "2⁴3³ − 1",
                           "p = 431",
                           "p=2⁴·3³−1",
                           "$p_{431} := 431$"}) {
    CAPTURE(text);
    CHECK(parse_integer(text) == 431);
  }
}

TEST_CASE("Operators bind as in mathematics") {
  CHECK(parse_integer("2^3^2") == 512);
  CHECK(parse_integer("-2^2") == -4);
  CHECK(parse_integer("(-2)^3") == -8);
  CHECK(parse_integer("10-3-2") == 5);
  CHECK(parse_integer("1+2*3^2") == 19);
  CHECK(parse_integer("7^0") == 1);
  CHECK(parse_integer("(1<<127)-1") == parse_integer("2^127-1"));
  CHECK(parse_integer("3*5<<(1+2)") == 120);
  CHECK(parse_integer("2^3²") == 512);
  CHECK(parse_integer("2¹²³⁴") == parse_integer("2^1234"));
  CHECK(parse_integer("2⁵⁶·3⁷⁸·5⁹⁰") == parse_integer("2^56*3^78*5^90"));
}

TEST_CASE("A run of primes may be left to dots, or written as a primorial") {
  for (const char* text :
       {"4*3*5*...*19*23^2", "4 * 3 ... 19 * 529", "4·3·5·…·19·23²", R"(4 \cdot 3 \cdots 19 \cdot 23^2)",
        "2*19#*23^2", "2*20#*529", "2*2*...*7*11*...*23*23"}) {
    CAPTURE(text);
    CHECK(parse_integer(text) == Integer{4} * 3 * 5 * 7 * 11 * 13 * 17 * 19 * 529);
  }
  CHECK(parse_integer("1#") == 1);
}

TEST_CASE("Elements of Fp2 are linear in i") {
  for (const char* text : {"329i+423", "329*i + 423", "423 + i*329", "47(7i + 9)", "423 - (-329) i"}) {
    CAPTURE(text);
    CHECK(parse_complex(text).real == 423);
    CHECK(parse_complex(text).imaginary == 329);
  }
}

TEST_CASE("A bad expression is refused with its cause") {
  const std::initializer_list<std::pair<std::string, const char*>> cases{
      {"", "ends where it needs a number"},
      {"1*3*...*15", "need a prime before them"},
      {"4*...*13", "need a prime before them"},
      {"13*...*5", "need a prime before them"},
      {"3^2*...*7^2", "need a prime before them"},
      {"3*...*", "ends where it needs a number"},
      {"3*...*1048573", "too large"},
      {"99999999999999999999#", "too large"},
      {"2^", "ends where it needs a number"},
      {"0x", "needs a number"},
      {"2^4*3^3-", "needs a number"},
      {"2·3·x", "a number at character 5"},
      {"2^{4", "a closing }"},
      {"(431]", "a closing ) at character 5"},
      {"431)", "an operator at character 4"},
      {"4 31", "an operator at character 3"},
      {"1af", "an operator"},
      {"862/2", "an operator"},
      {"4.31", "an operator"},
      {std::string{"431\0", 4}, "an operator"},
      {"2^(-1)", "negative exponent"},
      {"1<<127-1", "put it in brackets"},
      {"1+1<<5", "put it in brackets"},
      {"1<<5*3", "put it in brackets"},
      {"1<<(-1)", "negative exponent"},
      {"1<<(1<<64)", "too large"},
      {"2+i", "must be an integer"},
      {"i*i", "i by i"},
      {"i^2", "i in a power"},
      {"p + 1 = 432", "a number at character 1"},
      {"2p = 862", "an operator at character 2"},
      {"p = 2^4*3^3-1 = 431", "an operator at character 15"},
      {"p =", "ends where it needs a number"},
      {"2⁻¹", "an operator at character 2"},
      {"2³ ³", "an operator at character 4"},
      {"2⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹⁹", "too large"},
      {"9^9^9^9", "too large"},
      {"2^(2^64)", "too large"},
      {"2^5000*2^5000", "too large"},
      {std::string(2000, '9'), "too large"},
      {std::string(1000, '('), "nested"},
      {std::string(100'000, '0'), "longer"},
  };
  for (const auto& entry : cases) {
    const std::string message = test::refusal_of([&] { parse_integer(entry.first); });
    CAPTURE(entry.first.substr(0, 40), message);
    CHECK(test::mentions(message, entry.second));
  }
}

TEST_CASE("Any sequence of tokens gives a bounded value or a refusal") {
  constexpr std::array tokens{"0", "1",  "9",  "99", "0xf", "i", "+", "-", "*",
                              "^", "**", "<<", "(",  ")",   "{", "}", " ", "\xC2"};
  Engine engine{2};
  int values = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string text;
    for (auto length = engine() % 10; length > 0; --length) text += tokens[engine() % tokens.size()];
    CAPTURE(text);
    Complex value;
    if (test::refusal_of([&] { value = parse_complex(text); }).empty()) ++values;
    REQUIRE(bit_length(value.real) <= max_value_bits);
  }
  CHECK(values > 1000);
}

}  // namespace sidh::codegen
