#include "group.hpp"

#include <sidh/field/roots.hpp>

namespace sidh::codegen {
namespace {

/// The B of By^2 = f(x). With B = 1, a supersingular Montgomery curve has all its 4-torsion over
/// Fp2, so its exponent is whichever of p + 1 and p - 1 is a multiple of 4.
RuntimeFp2 twist_with_exponent(const Integer& exponent) {
  return exponent % 4 == 0 ? RuntimeFp2::one() : detail::least_nonsquare_vartime<RuntimeFp2>();
}

}  // namespace

Group::Group(const BigCurve& curve, const Integer& exponent)
    : FullCurve{*twisted(curve, twist_with_exponent(exponent))}, exponent_{exponent} {}

Integer Group::real_exponent() const {
  // Each twist has p + 1 points over Fp, and is cyclic unless all of its 2-torsion is among them.
  return (a().real().square() - RuntimeFp{4}).is_square_vartime() ? exponent_ / 2 : exponent_;
}

BigPoint Group::times(const Integer& k, const BigPoint& p) const {
  return *multiply(p, Scalar{to_words(k)}.trimmed_vartime()).normalized();
}

Point<RuntimeFp2> Group::times(const Integer& k, const RuntimeFp2& x) const {
  return ladder(kummer(), Point<RuntimeFp2>{x}, Scalar{to_words(k)}.trimmed_vartime());
}

std::optional<Point<RuntimeFp2>> Group::bottom(const RuntimeFp2& x, const Torsion& torsion,
                                               const Integer& cofactor) const {
  const BigCurve curve = kummer();
  auto low = detail::repeated_multiple(curve, times(cofactor, x), torsion.degree, torsion.exponent - 1);
  if (!detail::has_order(curve, low, torsion.degree).reveal()) return std::nullopt;
  return low;
}

std::optional<BigPoint> Group::find(Candidates candidates,
                                    const std::function<bool(const RuntimeFp2&)>& accept) const {
  // One row may not do: on y^2 = x^3 + x, the points with x = c + i all lie above one 2-torsion point.
  constexpr int row = 64;
  // The small ones give the published generators, but on some primes they are all squares, and so all
  // behave alike (sidh/field/scattered.hpp). Pseudo-random ones follow.
  constexpr int small_ones = 16 * row;
  const bool on_the_axis = candidates != Candidates::off_the_axis;
  Engine engine{small_ones};
  const auto scattered = [&] { return real_of(random_below(FieldScope::prime(), engine)); };
  const auto candidate = [&](int n) {
    if (n < small_ones) return on_the_axis ? RuntimeFp2{n} : RuntimeFp2{n % row, 1 + n / row};
    return on_the_axis ? RuntimeFp2{scattered()} : RuntimeFp2{scattered(), scattered()};
  };
  for (int n = 0; n < small_ones + 512; ++n) {
    const RuntimeFp2 x = candidate(n);
    const RuntimeFp2 by_squared = b() * detail::cubic(a(), x);
    const bool eligible = on_the_axis
                              ? by_squared.real().is_square_vartime() == (candidates == Candidates::real)
                              : by_squared.is_square_vartime();
    if (eligible && accept(x)) return *lift(x);
  }
  return std::nullopt;
}

BigBasis Group::abscissas(const BigPoint& p, const BigPoint& q) const {
  return {*p.kummer().abscissa(), *q.kummer().abscissa(), *subtract(p, q).kummer().abscissa()};
}

}  // namespace sidh::codegen
