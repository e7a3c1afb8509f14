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

namespace sidh::test::field_test {
namespace {

using Small = Fp<primes::P431>;
using Small2 = Fp2<primes::P431>;

template <std::uint64_t P, int Nonresidue>
struct Toy {
  static constexpr unsigned format = 1;
  static constexpr int nonresidue = Nonresidue;
  static constexpr std::array<std::uint64_t, 1> modulus{P};
  static constexpr std::array<std::uint64_t, 1> radix{(0 - P) % P};
  static constexpr std::array<std::uint64_t, 1> radix_squared{radix[0] * radix[0] % P};
};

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

// p + 1 is a power of two for 7, and has only two factors of 2 for 11. 13 and 97 are 1 modulo 4.
TEMPLATE_TEST_CASE("Every element of a small Fp2 has its inverse, and its even root if it is a square",
                   "[field]", (Toy<7, -1>), (Toy<11, -1>), (Toy<13, 2>), (Toy<97, 5>), primes::P431) {
  using F = Fp2<TestType>;
  constexpr int p = TestType::modulus[0];
  int inverses = 0;
  int roots = 0;
  int refusals = 0;
  int agreements = 0;
  for (int real = 0; real < p; ++real) {
    for (int imaginary = 0; imaginary < p; ++imaginary) {
      const F a{real, imaginary};
      if (a * a.inverse() == F::one()) ++inverses;
      const auto root = a.sqrt();
      if (root && root->square() == a && !root->is_odd().reveal()) ++roots;
      if (!root && root.error() == Error::not_square) ++refusals;
      if (a.is_square().reveal() == root.has_value() && a.is_square_vartime() == root.has_value())
        ++agreements;
    }
    const Fp<TestType> base{real};
    CHECK(base.is_square().reveal() == base.sqrt().has_value());
    CHECK(base.square().sqrt()->to_words()[0] == static_cast<std::uint64_t>(real % 2 == 0 ? real : p - real));
  }
  CHECK(inverses == p * p - 1);
  CHECK(roots == (p * p + 1) / 2);
  CHECK(refusals == (p * p - 1) / 2);
  CHECK(agreements == p * p);
  CHECK(F{}.inverse() == F{});
  CHECK_THROWS_AS(F{1} / F{0}, std::invalid_argument);
  CHECK_THROWS_AS(1 / typename F::Base{}, std::invalid_argument);
  CHECK_THROWS_AS(typename F::Base{1} / typename F::Base{}, std::invalid_argument);
  CHECK_THROWS_AS(F{1} / p, std::invalid_argument);
  CHECK_THROWS_AS(Counting<F>{1} / Counting<F>{}, std::invalid_argument);
}

TEST_CASE("A fixed power is the power, however its exponent ends", "[field]") {
  using F = Fp<primes::P182>;
  const F x = F::random(SeededRandom{});
  const auto check = [&]<std::uint64_t... Words>() {
    constexpr std::array exponent{Words...};
    CAPTURE(exponent);
    CHECK(detail::fixed_power<primes::P182>(x, detail::slice<3>(exponent)) == x.pow(exponent));
  };
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  check.operator()<0>();
  check.operator()<1>();
  check.operator()<2>();
  check.operator()<0b1011'0111>();
  check.operator()<ones>();
  check.operator()<ones, 0b1001>();
  check.operator()<0, 0b1010>();
  check.operator()<0x0123456789abcdef, 0xfedcba9876543210>();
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

}  // namespace sidh::test::field_test
