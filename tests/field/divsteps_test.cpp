// Inversion and the Jacobi symbol, which need no field: only a modulus, here of many sizes.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

#include <sidh/field/inversion.hpp>
#include <sidh/field/jacobi.hpp>

#include "backend/moduli.hpp"
#include "codegen/integer.hpp"
#include "support/big_field.hpp"
#include "support/catch.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::divsteps_test {
namespace {

using codegen::Integer;
using detail::Limb;

template <auto Words>
struct Odd {
  static constexpr unsigned format = 1;
  static constexpr int nonresidue = -1;  // never used as one
  static constexpr auto modulus = Words;
};

/// The prime C 2^E - K.
template <Limb C, std::size_t E, Limb K, std::size_t N = (std::bit_width(C - 1) + E + 63) / 64>
using Prime = Odd<detail::subtract(detail::scale(detail::power<N>(2, E), C), detail::Limbs<N>{K})>;

template <std::size_t N>
Integer integer_of(const detail::Limbs<N>& limbs) {
  Integer value;
  for (std::size_t i = N; i-- > 0;) value = (value << 64) + limbs[i];
  return value;
}

template <class P>
auto limbs_of(Integer value) {
  auto limbs = P::modulus;
  for (Limb& limb : limbs) {
    limb = static_cast<Limb>(value & ~Limb{0});
    value >>= 64;
  }
  return limbs;
}

/// The code under test, behind plain functions.
struct Subject {
  Integer p;
  Integer (*divide)(const Integer& numerator, const Integer& x);
  bool (*is_residue)(const Integer& x);
  bool (*is_residue_vartime)(const Integer& x);
};

template <class P>
Subject subject() {
  return {integer_of(P::modulus),
          [](const Integer& numerator, const Integer& x) {
            return integer_of(detail::divide_modulo<P>(limbs_of<P>(numerator), limbs_of<P>(x)));
          },
          [](const Integer& x) { return detail::is_residue<P>(limbs_of<P>(x)).reveal(); },
          [](const Integer& x) { return detail::is_residue_vartime<P>(limbs_of<P>(x)); }};
}

void check(const Subject& subject, const Integer& numerator, const Integer& x, bool is_square) {
  const Integer quotient = subject.divide(numerator, x);
  CAPTURE(subject.p, numerator, x, quotient, is_square);
  REQUIRE(quotient < subject.p);
  REQUIRE((x == 0 ? quotient == 0 : quotient * x % subject.p == numerator));
  REQUIRE(subject.is_residue(x) == is_square);
  REQUIRE(subject.is_residue_vartime(x) == is_square);
}

/// For each size from 1 to 32 limbs, moduli with no spare bit, one, two and many.
template <std::size_t... Index>
std::vector<Subject> subjects_of_every_size(std::index_sequence<Index...> /*indices*/) {
  return {subject<TestModulus<Index + 1, 0>>()..., subject<TestModulus<Index + 1, 1>>()...,
          subject<TestModulus<Index + 1, 3>>()..., subject<TestModulus<Index + 1, 7>>()...};
}

Integer draw_below(const Integer& limit, SeededRandom& random) {
  Integer value;
  for (std::size_t k = 0; k <= msb(limit); k += 64) value = (value << 64) + random.word();
  return value % limit;
}

bool is_square_by_euler(const Integer& x, const Integer& p) { return powm(x, p / 2, p) <= 1; }

/// The steps that reach g = 0, one at a time from the definition.
template <class Number>
std::size_t count_steps(Number f, Number g) {
  std::size_t count = 0;
  for (int twice_delta = 1; g != 0; twice_delta += 2, ++count) {
    if (twice_delta > 0 && g % 2 != 0) {
      twice_delta = -twice_delta;
      g = -std::exchange(f, g);
    }
    g = (g % 2 != 0 ? g + f : g) / 2;
  }
  return count;
}

}  // namespace

TEST_CASE("Division steps invert and classify every residue of small primes", "[field]") {
  // One of each class modulo 8, and 503 and 4057, on which some residues take unusually many steps.
  for (const Subject& small :
       {subject<Prime<1, 2, 1>>(), subject<Prime<1, 3, 3>>(), subject<Prime<1, 3, 1>>(),
        subject<Prime<1, 5, 15>>(), subject<Prime<1, 9, 9>>(), subject<Prime<1, 12, 39>>()}) {
    for (Integer x = 0; x < small.p; ++x) check(small, small.p - 1, x, is_square_by_euler(x, small.p));
  }
}

TEST_CASE("Division steps agree with big integers on primes of many sizes", "[field]") {
  // The sizes lie on either side of a new round (24 and 49 bits), and of a new limb.
  for (const Subject& large :
       {subject<Prime<1, 24, 3>>(), subject<Prime<1, 25, 39>>(), subject<Prime<1, 49, 81>>(),
        subject<Prime<1, 50, 27>>(), subject<Prime<1, 64, 59>>(), subject<Prime<1, 65, 49>>(),
        subject<Prime<1, 128, 159>>(), subject<Prime<5, 248, 1>>(), subject<Prime<1, 255, 19>>(),
        subject<Prime<65, 376, 1>>(), subject<Prime<1, 521, 1>>(), subject<Prime<1, 1024, 105>>(),
        subject<Prime<1, 2203, 1>>()}) {
    const Integer& p = large.p;
    const std::size_t bits = msb(p) + 1;

    // Euler's criterion is slow, so it runs on three values, and the rest are products of those
    // with squares. Powers of two give the longest runs without a swap, and so the largest matrices.
    const bool minus_one_is_square = is_square_by_euler(p - 1, p);
    const bool two_is_square = is_square_by_euler(2, p);
    Integer nonsquare = 2;
    while (is_square_by_euler(nonsquare, p)) ++nonsquare;

    check(large, 1, 0, true);
    check(large, 0, 1, true);
    for (std::size_t k = 0; k < bits; k += 1 + k / 64) {
      const bool is_square = two_is_square || k % 2 == 0;
      check(large, p - 1, Integer{1} << k, is_square);
      check(large, p - 1, p - (Integer{1} << k), is_square == minus_one_is_square);
    }

    SeededRandom random;
    const auto draw = [&]() -> Integer { return 1 + draw_below(p - 1, random); };
    for (int round = 0; round < 100; ++round) {
      const Integer root = draw() >> (round % 2 == 0 ? 0 : random.word() % bits) | 1;
      if (root == p) continue;
      check(large, draw(), root * root % p, true);
      check(large, draw(), root * root * nonsquare % p, false);
    }
  }
}

TEST_CASE("Division steps agree with big integers for every count of limbs and of spare bits", "[field]") {
  SeededRandom random;
  for (const Subject& odd : subjects_of_every_size(std::make_index_sequence<32>{})) {
    const Integer& p = odd.p;
    const Integer top_bit = Integer{1} << msb(p);
    std::vector<Integer> values{1, 2, p / 2, p / 2 + 1, top_bit - 1, top_bit, p - top_bit, p - 2, p - 1};
    for (int k = 0; k < 4; ++k) values.push_back(draw_below(p, random));

    check(odd, p - 1, 0, true);
    for (const Integer& x : values) {
      // These moduli are not prime: an x that shares a factor with one has the symbol 0, and no inverse.
      const int symbol = jacobi(x, p);
      if (symbol != 0) check(odd, p - 1, x, symbol == 1);
    }
  }
}

TEST_CASE("The bound on division steps holds for all small inputs, and is reached", "[field]") {
  std::size_t longest = 0;
  for (std::size_t bits = 1; bits <= 9; ++bits) {
    for (int f = (1 << (bits - 1)) | 1; f < 1 << bits; f += 2) {
      for (int g = 0; g <= f; ++g) longest = std::max<std::size_t>(longest, count_steps(f, g));
    }
    CHECK(longest <= detail::divsteps_needed(bits));
  }
  CHECK(longest == detail::divsteps_needed(9));
}

TEST_CASE("An input that needs the last round of division steps gets it", "[field]") {
  // Random inputs take about 2 steps a bit. This pair, which takes 2.24, came from running the steps
  // backwards from (1, 0) and keeping the smallest pairs. Its modulus need not be a prime.
  using Hard =
      Odd<detail::Limbs<4>{0x30b5c522f413e4f3, 0xa1d52e42c808979f, 0x22dea930ecea759b, 0x0398aa0853ccd2ab}>;
  using Steps = detail::Divsteps<Hard>;
  const detail::Limbs<4> x{0x9b8dee99afef9279, 0x4d5f753fac81be63, 0x1c162dca73b332f5, 0x0325c42af354f92c};
  const Subject hard = subject<Hard>();
  REQUIRE(count_steps(hard.p, integer_of(x)) > (Steps::rounds - 1) * Steps::width);
  CHECK(hard.divide(1, integer_of(x)) * integer_of(x) % hard.p == 1);

  Steps steps{x};
  for (std::size_t round = 0; round < Steps::rounds; ++round) {
    CHECK_FALSE(steps.is_finished_vartime());
    steps.advance();
  }
  CHECK(steps.is_finished_vartime());
}

}  // namespace sidh::test::divsteps_test
