// The parts of CTIDH, each against a plainer way to do its job.
#include <array>
#include <cmath>
#include <map>
#include <sidh/ctidh.hpp>
#include <sidh/isogeny/smooth_chain.hpp>
#include <sidh/params/ctidh_2048.hpp>
#include <stdexcept>
#include <vector>

#include "ctidh113.hpp"
#include "support/catch.hpp"
#include "support/chi_square.hpp"
#include "support/portable_unit.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::ctidh_parts_test {
namespace {

namespace inside = detail::ctidh;
using F = Fp<primes::Ctidh113>;

Curve<F> start() { return *Curve<F>::from_fraction(F{18}, F{3}); }

Point<F> point_of_order(unsigned ell, SeededRandom& random) {
  while (true) {
    const Point<F> p = ladder(start(), {F::random(random)}, (F::characteristic() + 1) / ell);
    if (!p.is_identity().reveal()) return p;
  }
}

TEST_CASE("A padded addition chain multiplies by its prime, or keeps a point of small order", "[ctidh]") {
  SeededRandom random;
  const Point<F> p = point_of_order(65537, random);
  const Point<F> small = point_of_order(3, random);
  std::vector<std::uint32_t> degrees(params::Ctidh2048::degrees.begin(), params::Ctidh2048::degrees.end());
  degrees.insert(degrees.end(), {5, 65521});
  for (const std::uint32_t ell : degrees) {
    const auto chain = detail::AdditionChain::for_prime_vartime(ell);
    const auto length = static_cast<std::size_t>(chain.length);
    CAPTURE(ell);
    CHECK(static_cast<double>(length) < 1.5 * std::log2(ell));
    CHECK(detail::without_prime(start(), p, {chain, length, length}) == ladder(start(), p, ell));
    CHECK(detail::without_prime(start(), p, {chain, length / 2, length + 2}) == ladder(start(), p, ell));
    CHECK(detail::without_prime(start(), small, {chain, 0, length + 1}) ==
          (ell == 3 ? Point<F>::identity() : small));
    CHECK(detail::without_prime(start(), Point<F>::identity(), {chain, 0, length}).is_identity().reveal());
  }
}

template <class G>
void check_isogenies(const std::vector<std::uint32_t>& degrees) {
  SeededRandom random;
  const auto spread = [](const Point<F>& p) { return Point<G>{G{p.x}, G{p.z}}; };
  const auto gathered = [](const Point<G>& p, std::size_t lane) {
    const auto [x, z] = inside::repeated(p, lane);
    return Point<F>{detail::in_lane(x, 0), detail::in_lane(z, 0)};
  };
  const inside::Batch batch{degrees, 0, detail::lanes_in<G>};
  for (std::size_t k = 0; k < degrees.size(); ++k) {
    const inside::Degree degree = batch.pick(k, 0, degrees.size());
    const Point<F> kernel = point_of_order(degrees[k], random);
    const std::array points{Point<F>{F::random(random)}, kernel};
    std::array images = points;
    const Curve<F> expected = *isogeny_chain(start(), kernel, Factored{{degrees[k], 1}}, images);

    const Curve<G> domain{detail::Unchecked{}, G{start().a_plus_2c()}, G{start().a_minus_2c()}};
    const inside::Matryoshka<G> isogeny{domain, spread(kernel), batch.grid(), degree.terms};
    const Curve<G> codomain = isogeny.codomain(batch.padded(degree.ell));
    CAPTURE(degrees, k, batch.grid().baby_steps);
    CHECK(expected == detail::in_lane(codomain, 0));
    CHECK(gathered(isogeny.image(spread(points[0]), true), 1) == images[0]);
    const Point<G> both = isogeny.image(inside::filling_lanes(spread(points[0]), spread(points[1])), false);
    CHECK((gathered(both, 0) == images[0] && gathered(both, 1) == images[detail::lanes_in<G> - 1]));
  }
}

TEST_CASE("A matryoshka isogeny is the isogeny of its secret degree", "[ctidh]") {
  // In the last, the least primes use no giant step, and some of the baby steps are the identity.
  for (const std::vector<std::uint32_t>& degrees : {std::vector<std::uint32_t>{3},
                                                    {5, 7, 11, 13},
                                                    {101, 103, 107},
                                                    {389, 401, 409},
                                                    {3, 5, 13, 101, 1009}}) {
    check_isogenies<F>(degrees);
    check_isogenies<detail::PairedField<primes::Ctidh113, PortableUnit<true>>>(degrees);
  }
}

TEST_CASE("The coin passes with just the chance that hides the prime", "[ctidh]") {
  const std::vector<std::uint32_t> degrees{3, 5, 389, 65521};
  const inside::Batch batch{degrees, 0, 1};
  for (const std::uint64_t ell : degrees) {
    // The last fraction below (2/3)/(1 - 1/ell).
    const Natural last = ((Natural{2 * ell} << 128) - 1) / (3 * (ell - 1));
    const auto passes = [&](const Natural& fraction) {
      return batch.coin(ell, {detail::extract_bits(fraction, 0, 64), detail::extract_bits(fraction, 64, 64)})
          .reveal();
    };
    CHECK((passes(0) && passes(last) && (ell == 3 ? last + 1 == Natural{1} << 128 : !passes(last + 1))));
  }
}

TEST_CASE("The exponents of a batch are uniform among all within the bound", "[ctidh]") {
  SeededRandom random;
  // Each has 25 keys.
  for (const auto& [size, bound] : {std::pair<std::size_t, std::size_t>{2, 3}, {3, 2}, {12, 1}}) {
    std::map<std::vector<std::uint8_t>, double> seen;
    for (int draw = 0; draw < 1000; ++draw) {
      std::vector<std::uint8_t> batch(size);
      inside::draw_exponents(batch, bound, random);
      ++seen[batch];
    }
    std::vector<double> counts;
    for (const auto& [batch, count] : seen) {
      CHECK(inside::is_within(batch, bound).reveal());
      counts.push_back(count);
    }
    CHECK((counts.size() == 25 && fits_distribution(counts)));
  }
  std::vector<std::uint8_t> batch(3);
  auto zeros = [](std::span<std::uint8_t> out) { std::ranges::fill(out, 0); };
  CHECK_THROWS_AS(inside::draw_exponents(batch, 2, zeros), std::runtime_error);
}

}  // namespace
}  // namespace sidh::test::ctidh_parts_test
