// Every lane kernel against the scalar field, at the edges of its bounds.
#include <algorithm>
#include <array>
#include <cstddef>
#include <sidh/field/lane_choice.hpp>
#include <sidh/params/csidh_512.hpp>
#include <sidh/params/ctidh_1024.hpp>
#include <sidh/params/ctidh_2048.hpp>
#include <sidh/params/p434.hpp>
#include <sidh/params/p751.hpp>
#include <sidh/params/sqisign_664.hpp>
#include <sidh/surface/lanes.hpp>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/paired_units.hpp"
#include "support/primes.hpp"
#include "support/seeded_random.hpp"

namespace sidh::test::lanes_test {
namespace {

using detail::lazy;
using detail::Limb;

template <class G>
inline constexpr std::size_t degree_of = std::is_same_v<typename G::Single, Fp<typename G::Prime>> ? 1 : 2;

/// Reduced values whose digits are all the least, all the greatest, or each by turns, with the highest digit
/// at either end of its range: the lanes take every choice of signs. Then p - 1, zero, and random values.
template <class G>
std::vector<G> extreme_values() {
  using Layout = detail::LayoutOn<typename G::Prime, typename G::Unit>;
  using F = typename G::Single;
  const Limb least = 0 - Layout::half;
  const Limb greatest = Layout::digit_mask - Layout::half;
  std::size_t top = Layout::digits - 1;
  while (Layout::p()[top] < 2) --top;

  std::vector<G> values;
  for (const auto& [even, odd] : {std::pair{least, least}, {greatest, greatest}, {least, greatest}}) {
    for (std::size_t signs = 0; signs < detail::divide_rounding_up(4, G::lanes); ++signs) {
      auto& words = values.emplace_back().raw(detail::RawKey{}).words;
      for (std::size_t i = 0; i < G::lanes * degree_of<G>; ++i) {
        const std::size_t lane = i / degree_of<G>;
        const std::size_t part = i % degree_of<G>;
        const Limb highest = Layout::p()[top] - 1;
        for (std::size_t k = 0; k < top; ++k) words[G::Ring::place(part, k, lane)] = k % 2 == 0 ? even : odd;
        words[G::Ring::place(part, top, lane)] =
            ((signs * G::lanes + lane) >> part) % 2 == 0 ? highest : 0 - highest;
      }
    }
  }
  F last{Fp<typename G::Prime>{detail::RawKey{}, detail::subtract(G::Prime::modulus, {1})}};
  if constexpr (degree_of<G> == 2) last = {last.real(), last.real()};
  values.push_back(G::scaled(last));
  values.emplace_back();
  SeededRandom random;
  G& mixed = values.emplace_back();
  for (std::size_t lane = 0; lane < G::lanes; ++lane) mixed.set(lane, lane + 1, F::random(random));
  return values;
}

/// A value of the bound N.
template <unsigned N, class G>
auto repeated(const G& a) {
  if constexpr (N == 1) {
    return lazy(a);
  } else {
    return repeated<N - 1>(a) + a;
  }
}

/// Whether the result has the formula's value in each lane, and knows whether that is zero.
template <class G, class Formula>
bool agrees(const G& result, const G& a, const G& b, Formula formula) {
  bool is_right = true;
  for (std::size_t lane = 0; lane < G::lanes; ++lane) {
    const typename G::Single expected = formula(a.lane(lane), b.lane(lane));
    is_right = is_right && result.lane(lane) == expected &&
               detail::in_lane(result.is_zero(), lane).reveal() == expected.is_zero().reveal();
  }
  return is_right;
}

template <class G>
void check_values(const G& a, const G& b) {
  using F = typename G::Single;
  // The heaviest factors that the kernels take.
  constexpr unsigned most = G::Ring::operand_limit;
  constexpr unsigned other = std::min<unsigned>(most, G::Ring::weight_limit / most);
  constexpr unsigned root = other == most ? most : 2;
  const auto product = [](const F& x, const F& y) { return F{most * other} * x * y; };
  const auto square_of_first = [](const F& x, const F& /*y*/) { return F{root * root} * x * x; };
  const auto square_of_difference = [](const F& x, const F& y) { return (x - y).square(); };

  CHECK(agrees<G>(repeated<most>(a) * repeated<other>(b), a, b, product));
  CHECK(agrees<G>(repeated<root>(a).square(), a, b, square_of_first));
  CHECK(
      agrees<G>(repeated<most - 1>(a) - b, a, b, [](const F& x, const F& y) { return F{most - 1} * x - y; }));
  CHECK(agrees<G>(a - b, a, b, [](const F& x, const F& y) { return x - y; }));
  if constexpr (detail::Paired<G>) {
    const auto [heavy, light] =
        detail::products(repeated<most>(a), repeated<other>(b), lazy(a) - b, lazy(a) - b);
    CHECK((agrees(heavy, a, b, product) && agrees(light, a, b, square_of_difference)));
    const auto [first, second] = detail::squares(repeated<root>(a), lazy(a) - b);
    CHECK((agrees(first, a, b, square_of_first) && agrees(second, a, b, square_of_difference)));
  }
  if constexpr (detail::Narrow<G>) {
    using Twos = detail::Twos<G>;
    const auto both = Twos::joined(a, b);
    CHECK((both.lane(0) == a.lane(0) && both.lane(1) == b.lane(0)));
    CHECK((Twos::template taken<0>(both).lane(0) == a.lane(0) &&
           Twos::template taken<1>(both).lane(0) == b.lane(0)));
  }
}

template <class G>
void check_field(std::type_identity<G> /*field*/ = {}) {
  const std::vector<G> values = extreme_values<G>();
  for (const G& a : values) {
    for (const G& b : values) check_values(a, b);
  }
}

template <class Prime, class Unit>
void check_fused_fields() {
  using Long = typename Unit::Long;
  if (!present_or_skipped(Unit::name, Unit::is_available())) return;
  check_field<detail::PairedField<Prime, Unit, 2>>();
  check_field<detail::PairedField<Prime, Long, 2>>();
  check_field<detail::LaneField<Prime, Long, 1>>();
  check_field<detail::LaneField<Prime, Long, 2>>();
}

template <class Prime, template <class> class Adapted>
void check_unfused_fields() {
  check_field<detail::LaneField<Prime, Adapted<PortableUnit<false>>>>();
#if SIDH_DETAIL_X86_64
  using detail::Avx2Unit;
  if (present_or_skipped(Avx2Unit::name, Avx2Unit::is_available()))
    check_field<detail::LaneField<Prime, Adapted<Avx2Unit>>>();
#endif
}

using LongTwin = PortableUnit<true, 8>;
using OneBand = TwoAdic<5, 248>;
using ThreeTerms = TwoAdic<70368744177771, 330>;

// 192 times the first is just below 2^260, which five digits of IFMA hold.
using Snug = TwoAdic<21777, 238>;
using Dense = PseudoMersenne<1024, 105>;

}  // namespace

TEMPLATE_TEST_CASE("Pairs agree with Fp on extreme digits", "[field]", primes::P434, primes::Csidh512,
                   primes::Ctidh1024, primes::Ctidh2048) {
  for_each_paired_field<TestType>([](auto field) { check_field(field); });
}

TEMPLATE_TEST_CASE("IFMA's lanes agree with Fp and Fp2 on extreme digits", "[field]", Snug, primes::Csidh512,
                   primes::Sqisign664, primes::P751, Dense) {
  check_fused_fields<TestType, PortableUnit<true>>();
#if SIDH_DETAIL_X86_64
  check_fused_fields<TestType, detail::ShortIfmaUnit>();
#endif
}

TEMPLATE_TEST_CASE("The lanes of 32 bits agree with Fp2 on extreme digits", "[field]", primes::Csidh512,
                   primes::P751) {
  check_unfused_fields<TestType, std::type_identity_t>();
}

TEMPLATE_TEST_CASE("So does their kernel for c 2^e - 1, with room for theta points", "[field]", OneBand,
                   ThreeTerms, primes::Sqisign664) {
  static_assert(detail::SparseLanes<TestType, detail::ThetaUnit<PortableUnit<false>>>::serves);
  check_unfused_fields<TestType, detail::ThetaUnit>();
}

TEMPLATE_TEST_CASE("Cutting all lanes into digits at once is cutting each", "[field]", PortableUnit<false>,
                   LongTwin) {
  using Prime = primes::Csidh512;
  using G = detail::LaneField<Prime, TestType, 1>;
  SeededRandom random;
  std::array<detail::Limbs<8>, G::lanes> residues{detail::subtract(Prime::modulus, {1}), {}};
  residues[2].fill(~Limb{0});
  residues[2].back() = Prime::modulus.back() - 1;
  residues[3] = detail::LimbRing<Prime, 1>::canonical(Fp<Prime>::random(random).raw(detail::RawKey{}));
  G all;
  detail::LaneConversion<Prime, TestType>::to_digits(all.raw(detail::RawKey{}).at(), residues);
  for (std::size_t lane = 0; lane < G::lanes; ++lane) {
    const auto digits = detail::LayoutOn<Prime, TestType>::to_digits(residues[lane]);
    for (std::size_t k = 0; k < digits.size(); ++k)
      CHECK(all.raw(detail::RawKey{}).words[G::Ring::place(0, k, lane)] == digits[k]);
  }
}

}  // namespace sidh::test::lanes_test
