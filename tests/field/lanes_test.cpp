// The lane kernels for pairs, against Fp, at the edges of their bounds.
#include <sidh/params/csidh_512.hpp>
#include <sidh/params/ctidh_1024.hpp>
#include <sidh/params/ctidh_2048.hpp>
#include <sidh/params/p434.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/paired_units.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::paired_test {
namespace {

/// Reduced values whose digits are all the least, all the greatest, or each by turns, with the highest digit
/// at either end of its range. Then zero, and random values.
template <class G>
std::vector<G> extreme_values() {
  using Layout = typename detail::PairedValue<G>::Ring::Layout;
  using detail::Limb;
  const Limb least = 0 - Layout::half;
  const Limb greatest = Layout::digit_mask - Layout::half;
  std::size_t top = Layout::digits - 1;
  while (Layout::p()[top] < 2) --top;
  const Limb highest = (Layout::half == 0 ? 2 : 1) * (Layout::p()[top] - 1);

  std::vector<G> values;
  for (const auto& [even, odd] : {std::pair{least, least}, {greatest, greatest}, {least, greatest}}) {
    auto& words = values.emplace_back().raw(detail::RawKey{}).words;
    for (std::size_t k = 0; k < top; ++k) words[2 * k] = words[2 * k + 1] = k % 2 == 0 ? even : odd;
    words[2 * top] = highest;
    words[2 * top + 1] = 0 - (Layout::p()[top] - 1);
  }
  values.emplace_back();
  SeededRandom random;
  values.emplace_back(G::Single::random(random)).set(1, 2, G::Single::random(random));
  return values;
}

template <class G>
void check_pair(const G& a, const G& b) {
  using detail::lazy;
  using F = typename G::Single;
  const auto twice = lazy(a) + a;
  const G negated = -b;
  const auto [heavy, balanced] = detail::products(twice + twice, b, twice, lazy(negated) - b);
  const auto [aa, differences] = detail::squares(twice, lazy(a) - b);
  for (std::size_t lane = 0; lane < 2; ++lane) {
    const F x = a.lane(lane);
    const F y = b.lane(lane);
    CHECK((heavy.lane(lane) == F{4} * x * y && balanced.lane(lane) == F{-4} * x * y));
    CHECK((aa.lane(lane) == F{4} * x * x && differences.lane(lane) == (x - y).square()));
    CHECK(((a + b).lane(lane) == x + y && (a * b).lane(lane) == x * y));
    CHECK((heavy.is_zero().mask() >> lane & 1) == ((x * y).is_zero().mask() & 1));
    CHECK(((a - b).is_zero().mask() >> lane & 1) == ((x - y).is_zero().mask() & 1));
  }
  const G crossed = detail::mixed<1, 0>(a, b);
  CHECK((crossed.lane(0) == a.lane(1) && crossed.lane(1) == b.lane(0)));
}

TEMPLATE_TEST_CASE("Pairs agree with Fp on extreme digits", "[field]", primes::P434, primes::Csidh512,
                   primes::Ctidh1024, primes::Ctidh2048) {
  for_each_paired_field<TestType>([]<class G>(std::type_identity<G>) {
    const std::vector<G> values = extreme_values<G>();
    for (const G& a : values) {
      for (const G& b : values) check_pair(a, b);
    }
  });
}

}  // namespace
}  // namespace sidh::test::paired_test
