#include <array>
#include <cstdint>
#include <limits>
#include <sstream>
#include <type_traits>

#include <sidh/params/p182.hpp>
#include <sidh/params/p431.hpp>
#include <sidh/params/p751.hpp>
#include <sidh/sidh.hpp>

#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/seeded_random.hpp"
#include "twist125.hpp"

namespace sidh::test {
namespace {

using Small = Fp<primes::P431>;
using Small2 = Fp2<primes::P431>;

template <class A, class B>
constexpr bool can_multiply = requires(const A& a, const B& b) { a* b; };

}  // namespace

TEMPLATE_TEST_CASE("The field laws hold", "[field]", Fp<primes::P751>, Fp2<primes::P751>,
                   Fp2<primes::Twist125>) {
  using F = TestType;
  SeededRandom random;
  for (int round = 0; round < 100; ++round) {
    const F a = F::random(random);
    const F b = F::random(random);
    const F c = F::random(random);
    CHECK(a != b);
    CHECK((a + b) + c == a + (c + b));
    CHECK((a * b) * c == a * (c * b));
    CHECK(a * (b - c) == a * b + a * -c);
    CHECK(a / b * b == a * F::one() + F{});
    CHECK(a.pow(5) == a.square().square() * a);
    CHECK(F::select(Choice::from_bit(1), a, b) - F::select(Choice{}, a, b) == a - b);

    F running = a;
    running += b;
    running *= running;
    running -= c;
    CHECK(running == (a + b).square() - c);
  }
}

TEMPLATE_TEST_CASE("Conjugation is the Frobenius map", "[field]", primes::P182, primes::Twist125) {
  using F = Fp2<TestType>;
  const F a = F::random(SeededRandom{});
  CHECK(a.pow(TestType::modulus) == a.conjugate());
  CHECK(a * a.conjugate() == F{a.norm()});
  CHECK(a == F{a.real()} + F::i() * a.imaginary());
  CHECK(F::i().square() == F{TestType::nonresidue});
}

TEST_CASE("Every element of Fp2 for p = 431 has its inverse, and its even root if it is a square",
          "[field]") {
  constexpr int p = 431;
  int inverses = 0;
  int roots = 0;
  int refusals = 0;
  for (int real = 0; real < p; ++real) {
    for (int imaginary = 0; imaginary < p; ++imaginary) {
      const Small2 a{real, imaginary};
      if (a * a.inverse() == Small2::one()) ++inverses;
      const auto root = a.sqrt();
      if (root && root->square() == a && !root->is_odd().reveal() && a.is_square_vartime()) ++roots;
      if (!root && !a.is_square_vartime()) ++refusals;
    }
  }
  CHECK(inverses == p * p - 1);
  CHECK(roots == (p * p + 1) / 2);
  CHECK(refusals == (p * p - 1) / 2);
  CHECK(Small2{}.inverse() == Small2{});
}

TEST_CASE("Integers of any sign and width convert", "[field]") {
  CHECK(Small{-1} == Small{430});
  CHECK(Small{std::int8_t{-128}} == Small{431 - 128});
  CHECK(Small{~std::uint64_t{0}} == Small{~std::uint64_t{0} % 431});
  CHECK(Small{std::numeric_limits<std::int64_t>::min()} == -Small{(std::uint64_t{1} << 63) % 431});
  CHECK(Small{1000}.to_words() == Small::Words{138});
  CHECK(*Small::from_words({138}) == Small{1000});
  CHECK(verdict(Small::from_words({431})) == "not_canonical");
}

TEST_CASE("Elements print in decimal", "[field]") {
  std::ostringstream out;
  out << Small2{190, 87} << ", " << Small2{} << ", " << Fp<primes::P182>{10}.pow(40);
  CHECK(out.str() == "87*i + 190, 0*i + 0, 1" + std::string(40, '0'));
}

TEST_CASE("Operators return the field type, and primes do not mix", "[field]") {
  STATIC_REQUIRE(std::is_same_v<decltype(Small2{} + Small2{}), Small2>);
  STATIC_REQUIRE(std::is_same_v<decltype(Small2{} - Small2{}), Small2>);
  STATIC_REQUIRE(can_multiply<Small2, Small>);
  STATIC_REQUIRE_FALSE(can_multiply<Small2, Fp2<primes::P182>>);
}

}  // namespace sidh::test
