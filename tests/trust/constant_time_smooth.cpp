// Chains of composite degree with a secret kernel, under Valgrind, with what each may disclose.
#include "support/taint.hpp"
// The library comes second.
#include <array>
#include <sidh/params/bsidh_253.hpp>
#include <sidh/sidh.hpp>

int main() {
  using namespace sidh;
  using namespace sidh::test;
  using F = Fp2<primes::Bsidh253>;
  SecretRandom random;
  const auto curve = *Curve<F>::from_coefficient(F{6});
  const auto secret_kernel = [&](const Factored& order) {
    std::array<std::uint8_t, 4> k{};
    random(k);
    return three_point_ladder(curve, *torsion_basis_vartime(curve, order), k);
  };
  const auto stays_secret = [](std::size_t verdicts, const char* name, auto operation) {
    expect(is_secret(disclosing({.verdicts = verdicts}, name, operation).to_bytes()), "the result is secret");
  };
  const auto image = [&](const Point<F>& kernel, const Factored& degree) {
    std::array points{Point<F>{F::random(random)}};
    return isogeny_chain(curve, kernel, degree, points)->four_c() * points[0].x;
  };

  // Steps of degree 4, 2 and 3, and both kinds of Velu.
  const Factored degree{{2, 3}, {3, 1}, {7, 2}, {311, 1}, {1321, 1}};
  const Point<F> kernel = secret_kernel(degree);
  stays_secret(1, "a smooth chain", [&] { return image(kernel, degree); });
  const auto refuses = [&] { return !isogeny_chain(curve, curve.tripled(kernel), degree); };
  expect(disclosing({.verdicts = 1}, "a wrong kernel", refuses), "a kernel of a smaller order is refused");

  const Factored lone_two{{2, 1}, {11, 2}};
  const Point<F> twisted = secret_kernel(lone_two);
  stays_secret(2, "a lone step of degree 2", [&] { return image(twisted, lone_two); });

  // The order; and two that never fail: a square has a root, and B is not zero.
  const FullCurve<F> group{curve};
  std::array points{*group.lift(torsion_basis_vartime<3>(curve, 1)->p)};
  stays_secret(3, "full points",
               [&] { return isogeny_chain(group, kernel, degree, points)->b() * points[0].y; });

  // Over Fp: the order, and whether the quotient has a model with B = 1. Here it has, by a secret change of
  // sign.
  using G = F::Base;
  const auto over_fp = *Curve<G>::from_coefficient(G{6});
  const Point<G> of_order_4{G::select(G::random(random).is_odd(), G{1}, G{-1})};
  stays_secret(2, "a chain over Fp",
               [&] { return isogeny_chain(over_fp, of_order_4, {{2, 2}})->coefficient(); });

  // Only far larger degrees take remainder trees by themselves.
  const Point<F> large = secret_kernel({{1321, 1}});
  stays_secret(0, "remainder trees", [&] {
    const detail::SqrtVeluIsogeny<F> isogeny{curve, large, {1321, 15, 16}};
    return isogeny.codomain().four_c() * isogeny(kernel).x;
  });
}
