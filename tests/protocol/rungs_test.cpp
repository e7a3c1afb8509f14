// Keys from the tables, against the public building blocks.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <sidh/params/p182.hpp>
#include <sidh/params/p217.hpp>
#include <sidh/sidh.hpp>

#include "support/catch.hpp"

namespace sidh::test::rungs_test {
namespace {

/// Tries each value of the bits that choose a correction, with zeros and with ones between them.
template <class Set>
void check_alices_extreme_secrets() {
  using Secret = SecretKey<Set, Party::alice>;
  constexpr std::size_t e = Set::Alice::exponent;
  static_assert(!Set::Alice::substitute.empty());
  const auto curve = starting_curve<Set>();
  const auto [p, q, difference] = starting_basis<Set, Party::bob>();

  for (unsigned pattern = 0; pattern < 16; ++pattern) {
    std::array<std::uint8_t, Secret::size> k{};
    for (std::size_t bit = 0; bit < e; ++bit) {
      const std::size_t source = bit + 2 < e ? std::min<std::size_t>(bit, 1) : bit + 4 - e;
      k[bit / 8] |= static_cast<std::uint8_t>(((pattern >> source) & 1) << (bit % 8));
    }
    std::array images{Point{p}, Point{q}, Point{difference}};
    const auto kernel = three_point_ladder(curve, starting_basis<Set, Party::alice>(), k);
    REQUIRE(isogeny_chain<2>(curve, kernel, e, images));

    CAPTURE(Set::name, pattern);
    const auto key = Exchange<Set>::public_key(*Secret::from_bytes(k)).basis();
    CHECK(Point{key.p} == images[0]);
    CHECK(Point{key.q} == images[1]);
    CHECK(Point{key.difference} == images[2]);
  }
}

}  // namespace

TEST_CASE("A substitute for Q gives the isogeny of P + [k]Q", "[protocol]") {
  check_alices_extreme_secrets<params::P182>();
  check_alices_extreme_secrets<params::P217>();
}

}  // namespace sidh::test::rungs_test
