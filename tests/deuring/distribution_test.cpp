// What no verifier can see: that SQIsign's random choices are uniform. On a toy prime each can be counted.
// Each test has a control, which is a plausible way to get it wrong.
#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <sidh/quaternion/response.hpp>

#include "support/catch.hpp"
#include "support/chi_square.hpp"

namespace sidh::test::distribution_test {
namespace {

using detail::CyclicIdeals;
using detail::RandomStream;

/// It has 8 supersingular curves, among them those with j = 0 and j = 1728.
const QuaternionAlgebra& toy() {
  static const QuaternionAlgebra algebra = *QuaternionAlgebra::ramified_at(83);
  return algebra;
}

/// Every element up to that reduced norm, from all coefficients that are small enough. It needs no reduction.
std::vector<Quaternion> elements_up_to(const Lattice& lattice, int norm) {
  const auto basis = lattice.basis();
  std::vector<Quaternion> found{toy()(0)};
  // Hermite's element k is the last to change the coefficient k, whose share of the norm is then known.
  for (std::size_t k = 4; k-- > 0;) {
    std::vector<Quaternion> longer;
    const auto share = [&](const Quaternion& x) {
      auto parts = x.numerators();
      std::fill_n(parts.begin(), k, 0);
      return toy()(parts[0], parts[1], parts[2], parts[3], x.denominator()).reduced_norm();
    };
    for (const Quaternion& x : found) {
      const Integer middle =
          -x.numerators()[k] * basis[k].denominator() / (basis[k].numerators()[k] * x.denominator());
      for (const int sign : {1, -1}) {
        for (int step = sign == 1 ? 0 : 1, misses = 0; misses < 2; ++step) {
          const Quaternion y = x + basis[k] * (middle + sign * step);
          if (const Rational own = share(y); own.numerator <= norm * own.denominator) {
            longer.push_back(y);
          } else {
            ++misses;
          }
        }
      }
    }
    found = longer;
  }
  return found;
}

/// Whether draw() gives each of these names equally often, and no other.
template <class Draw>
bool is_uniform(std::map<std::string, double> counts, std::size_t size, Draw draw) {
  for (std::size_t k = 0; k < 40 * size; ++k) ++counts[draw()];
  std::vector<double> values;
  values.reserve(counts.size());
  for (const auto& entry : counts) values.push_back(entry.second);
  return counts.size() == size && fits_distribution(values);
}

std::string name_of(const Lattice& lattice) {
  std::string name;
  for (const Quaternion& x : lattice.basis()) name += x.to_string();
  return name;
}

}  // namespace

TEST_CASE("A response is uniform among the elements of odd degree in a ball", "[deuring]") {
  RandomStream random;
  for (const int bound : {18, 32}) {
    const Lattice lattice = detail::cyclic_ideal_vartime(toy(), 7, random)->conjugate() *
                            *detail::cyclic_ideal_vartime(toy(), 15, random);
    std::map<std::string, double> ball;
    for (const Quaternion& x : elements_up_to(lattice, 105 * (bound - 1))) {
      if (detail::degree_of(x).is_odd()) ball[x.to_string()] = 0;
    }
    const auto draw = [&] {
      return detail::random_odd_element_vartime(lattice, bound, random).value();
    };  // NOLINT(*-optional-access)
    REQUIRE(ball.size() > 20);
    CHECK(is_uniform(ball, ball.size(), [&] { return draw().element.to_string(); }));

    // The shorter of two.
    CHECK_FALSE(is_uniform(ball, ball.size(), [&] {
      return std::ranges::min({draw(), draw()}, {}, &detail::OddElement::degree).element.to_string();
    }));
  }
}

TEST_CASE("An auxiliary ideal is uniform among the cyclic ones of its norm", "[deuring]") {
  RandomStream random;
  // There are n (1 + 1/l) (1 + 1/l') ... of them, for the primes l, l', ... of n.
  for (const auto& [n, count] : {std::pair{15, 24U}, {45, 72U}, {49, 56U}, {12, 24U}, {2, 3U}}) {
    CAPTURE(n);
    const auto ideals = CyclicIdeals::of_norm_vartime(toy(), n);
    CHECK(is_uniform({}, count, [&] { return name_of(ideals.random_vartime(random)); }));
  }
  // That of an element whose norm is a multiple of 15, with no random unit after it.
  CHECK_FALSE(is_uniform({}, 24, [&] {
    return name_of(
        *left_ideal(standard_order(toy()), *detail::represent_vartime(toy(), 15 * 29, random), 15));
  }));
}

TEST_CASE("A secret key or a commitment leads to each curve in inverse proportion to its automorphisms",
          "[deuring]") {
  RandomStream random;
  const auto is_mixed = [&](const Integer& norm) {
    const auto ideals = CyclicIdeals::of_prime_norm_vartime(toy(), norm);
    std::vector<Lattice> classes;
    std::vector<double> counts(8);
    std::map<std::string, std::size_t> known;
    for (int k = 0; k < 2000; ++k) {
      const auto is_odd = [](const Integer& n) { return n.is_odd(); };
      const Lattice ideal =
          detail::ReducedIdeal{ideals.random_vartime(random)}.equivalent_vartime(random, is_odd).ideal;
      const auto [entry, is_new] = known.try_emplace(name_of(ideal));
      if (is_new) {
        const auto same =
            std::ranges::find_if(classes, [&](const Lattice& other) { return are_equivalent(other, ideal); });
        entry->second = static_cast<std::size_t>(same - classes.begin());
        if (same == classes.end()) classes.push_back(ideal);
      }
      ++counts.at(entry->second);
    }
    std::vector<double> weights;
    weights.reserve(classes.size());
    for (const Lattice& ideal : classes)
      weights.push_back(1 / static_cast<double>(elements_up_to(ideal.right_order(), 1).size() - 1));
    return classes.size() == 8 && fits_distribution(counts, weights);
  };
  CHECK(is_mixed(5439509));   // the first prime after p 2^16
  CHECK_FALSE(is_mixed(89));  // the first after p
}

}  // namespace sidh::test::distribution_test
