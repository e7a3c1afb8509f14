#include "compressed_sike.hpp"

#include <algorithm>
#include <array>
#include <sidh/isogeny/two.hpp>
#include <utility>
#include <vector>

#include "basis.hpp"
#include "refusal.hpp"

namespace sidh::codegen {
namespace {

constexpr std::array<CompressedChoices, 4> published_choices{{
    {216, 137, 2, false, 215},
    {250, 159, 0, true, 250},
    {305, 192, 0, true, 299},
    {372, 239, 0, false, 376},
}};

/// The abscissas of the four points whose double has abscissa x, by real and then imaginary part.
std::vector<RuntimeFp2> sorted_halves(const RuntimeFp2& a, const RuntimeFp2& x) {
  // For a half h, the mean m = (h + 1/h)/2 satisfies (m - x)^2 = x^2 + Ax + 1.
  const RuntimeFp2 offset = *(x * (x + a) + RuntimeFp2::one()).sqrt();
  std::vector<RuntimeFp2> halves;
  for (const RuntimeFp2& mean : {x + offset, x - offset}) {
    const RuntimeFp2 spread = *(mean.square() - RuntimeFp2::one()).sqrt();
    halves.insert(halves.end(), {mean + spread, mean - spread});
  }
  std::ranges::sort(
      halves, {}, [](const RuntimeFp2& h) { return std::pair{value_of(h.real()), value_of(h.imaginary())}; });
  return halves;
}

}  // namespace

const CompressedChoices& compressed_choices(const Integer& p) {
  for (const CompressedChoices& choices : published_choices) {
    if (p + 1 == power(2, choices.twos) * power(3, choices.threes)) return choices;
  }
  refuse(
      "--generators compressed is defined for the four SIKE primes only. Key compression works with the "
      "standard generators too.");
}

BigBasis compressed_alice_basis(const Group& group, const Shape& shape, const CompressedChoices& choices) {
  const auto half = [&](Candidates candidates, bool above_origin, std::size_t rank) {
    const BigPoint twice = first_generator(
        group, {2, shape.alice.exponent - 1}, shape.bob.order(), candidates,
        [&](const Point<RuntimeFp2>& bottom) { return bottom.x.is_zero().reveal() == above_origin; });
    return *group.lift(sorted_halves(group.a(), twice.x)[rank]);
  };
  const BigPoint p = half(Candidates::twisted, false, 0);
  return group.abscissas(choices.p_has_even_ordinate ? p : -p,
                         half(Candidates::real, true, choices.half_for_q));
}

BigBasis compressed_bob_basis(const Shape& shape) {
  const BigBasis before = distortion_basis({*BigCurve::from_coefficient(RuntimeFp2{}), shape}, shape.bob);
  const detail::TwoIsogeny<RuntimeFp2> isogeny{Point<RuntimeFp2>{RuntimeFp2::i()}};
  const auto image = [&](const RuntimeFp2& x) { return *isogeny(Point<RuntimeFp2>{x}).abscissa(); };
  return {image(before.p), image(before.q), image(before.difference)};
}

}  // namespace sidh::codegen
