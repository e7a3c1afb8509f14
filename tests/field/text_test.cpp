// Elements as text, as keys of a hash table, and beside integers; and the printing of curves and points.
#include <cstddef>
#include <sstream>
#include <string>
#include <unordered_set>

#include <sidh/sidh.hpp>

#include "seventeen.hpp"
#include "support/catch.hpp"
#include "support/curves.hpp"
#include "support/outcome.hpp"

namespace sidh::test::text_test {
namespace {

template <class Value>
std::string printed(const Value& value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

}  // namespace

TEST_CASE("An element may be spelt in many ways", "[field]") {
  for (const char* text :
       {"329*i + 423", "423+329*I", "329i+423", "i*329 + 423", "0x149 * i + 0X1A7", "-102*i - 8", "−8 − 102i",
        "+329*i + -8", "760*i + 854", "300*i + 400 + 29*i + 23", "\uFEFF 329*i\t+\u00A0423\r\n",
        "Mod(423, 431) + Mod(329, 431)*I", "329*i + 8*i^2", "7*47*i - 2^3"}) {
    CAPTURE(text);
    CHECK(*Toy::parse(text) == Toy{423, 329});
  }
  CHECK(*Toy::parse("-i") == -Toy::i());
  CHECK(*Toy::Base::parse(" -1 ") == Toy::Base{430});
  CHECK(*Toy::Base::parse("1" + std::string(860, '0')) == Toy::Base{1});  // 10^430 = 1
  CHECK(*Fp2<primes::Seventeen>::parse("i*i") == Fp2<primes::Seventeen>{3});
}

TEST_CASE("An element reads back from what it prints", "[field]") {
  SeededRandom random;
  for (int round = 0; round < 20; ++round) {
    const DjpField x = DjpField::random(random);
    CHECK(*DjpField::parse(x.to_string()) == x);
    CHECK(*DjpField::Base::parse(printed(x.real())) == x.real());
  }
}

TEST_CASE("Text that is no element is refused", "[field]") {
  for (const char* text :
       {"",     " ",         "+",           "329*z2 + 423", "329*j", "329 423", "i3", "329*",
        "1 +",  "1 + + + 2", "0x",          "1.5",          "1e3",   "1/2",     "(1", "2^",
        "2^-1", "2^3^2",     "Mod(1, 433)", "Mod(1)",       "1,2",   "inf"}) {
    CAPTURE(text);
    CHECK(verdict(Toy::parse(text)) == "malformed_text");
  }
  CHECK(verdict(Toy::Base::parse("i")) == "malformed_text");
  CHECK(verdict(Toy::parse(std::string(16384, ' ') + "1")) == "malformed_text");
}

TEST_CASE("Equal elements have one hash, however they were reached", "[field]") {
  std::unordered_set<Toy> elements;
  std::unordered_set<std::size_t> hashes;
  for (int k = 0; k < 431; ++k) {
    const Toy x{k / 20, k % 20};
    elements.insert({x, -(-x), (x + 430) + 1, x * Toy::i() / Toy::i()});
    hashes.insert({std::hash<Toy>{}(x), std::hash<Toy::Base>{}(Toy::Base{k})});
  }
  CHECK(elements.size() == 431);
  CHECK(hashes.size() == 862);
}

TEST_CASE("Integers join the arithmetic", "[field]") {
  const Toy x{5, 7};
  CHECK((2 * x == x + x && x * -2 == -x - x && 3U * x.real() == Toy::Base{15}));
  CHECK((x + 1 == Toy{6, 7} && 1 + x == Toy{6, 7} && x - 1 == Toy{4, 7} && 1 - x == Toy{-4, -7}));
  CHECK((x / 2 * 2 == x && 2 / x * x == Toy{2}));
}

TEST_CASE("Curves, points and bases print", "[field]") {
  const auto curve = *Curve<Toy>::from_coefficient({423, 329});
  CHECK(printed(curve) == "y^2 = x^3 + (329*i + 423)*x^2 + x");
  CHECK(printed(FullCurve<Toy>{curve}) == printed(curve));
  CHECK(printed(*FullCurve<Toy>::twisted(curve, Toy::i())) == "(1*i + 0)*" + printed(curve));
  CHECK(printed(Point<Toy>{Toy{2, 4}, Toy{2}}) == "2*i + 1");
  CHECK(printed(Point<Toy>::identity()) == "identity");
  CHECK(printed(Point<Toy>{Toy{}, Toy{}}) == "undefined");
  CHECK(printed(FullPoint<Toy>{Toy{2}, Toy{4}, Toy{2}}) == "(0*i + 1, 0*i + 2)");
  CHECK(printed(FullPoint<Toy>::identity()) == "identity");
  CHECK(printed(Basis<Toy::Base>{Toy::Base{1}, Toy::Base{2}, Toy::Base{3}}) == "[1, 2, 3]");
}

}  // namespace sidh::test::text_test
