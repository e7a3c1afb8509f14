#include <array>
#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include <sidh/params/p182.hpp>
#include <sidh/surface.hpp>

#include "support/catch.hpp"
#include "support/outcome.hpp"
#include "support/portable_unit.hpp"
#include "support/surfaces.hpp"
#include "tight192.hpp"
#include "twist125.hpp"

namespace sidh::test::chain_test {
namespace {

using F = Fp2<primes::P182>;

/// A kernel of order 2^89 that splits, with four points.
SurfaceInput<F> good_input(bool from_above) { return {read_vectors("surfaces").front(), from_above}; }

std::string verdict_of(const SurfaceInput<F>& in, bool from_above) {
  return verdict(from_above ? product_chain_from_above(in.domain, in.first, in.second, in.e, in.points)
                            : product_chain(in.domain, in.first, in.second, in.e, in.points));
}

/// A long chain ends on a Jacobian, and not earlier with another error, only if each step's check has passed.
template <class Set, class Unit>
std::string verdict_in_lanes() {
  using G = Fp2<typename Set::Prime>;
  constexpr std::size_t e = 40;
  const FullCurve<G> first{starting_curve<Set>()};
  const Basis<G> basis = *entangled_basis_vartime(first.kummer(), e + 2);
  const FullPoint<G> p = *first.lift(basis.p);
  const FullPoint<G> q = first.partner(p, basis);
  std::array mapped{p, q};
  const Point<G> kernel{starting_basis<Set, Party::bob>().q};
  const FullCurve<G> second = *isogeny_chain<3>(first, kernel, Set::Bob::exponent, mapped);
  // The isogeny has raised the pairing to the power of its degree.
  const FullPoint<G> scaled = first.multiply(-q, Natural{3}.pow(Set::Bob::exponent));
  const Product<G> domain{first, second};
  const detail::Generators<G> above{{{p, mapped[0]}, {scaled, mapped[1]}}};
  using Layout = detail::VectorLayout<typename Set::Prime, Unit>;
  return verdict(detail::product_image<G>({domain, above, e, 2}, leg_in_layout<G, Layout>));
}

/// A field of a user's own, which has no square roots.
struct Rootless {
  static Rootless one() { return {F::one()}; }
  static Rootless select(Choice choice, const Rootless& a, const Rootless& b) {
    return {F::select(choice, a.x, b.x)};
  }
  friend Rootless operator+(const Rootless& a, const Rootless& b) { return {a.x + b.x}; }
  friend Rootless operator-(const Rootless& a, const Rootless& b) { return {a.x - b.x}; }
  friend Rootless operator-(const Rootless& a) { return {-a.x}; }
  friend Rootless operator*(const Rootless& a, const Rootless& b) { return {a.x * b.x}; }
  [[nodiscard]] Rootless square() const { return {x.square()}; }
  [[nodiscard]] Rootless inverse() const { return {x.inverse()}; }
  Choice is_zero() const { return x.is_zero(); }

  F x;
};

}  // namespace

TEST_CASE("Over a field with no roots, only a chain that meets a product gets another verdict", "[surface]") {
  const auto curve = [](const FullCurve<F>& c) {
    return FullCurve<Rootless>{*Curve<Rootless>::from_coefficient({c.a()})};
  };
  const auto part = [](const FullPoint<F>& p) { return FullPoint<Rootless>{{p.x}, {p.y}, {p.z}}; };
  const auto point = [&](const ProductPoint<F>& p) {
    return ProductPoint<Rootless>{part(p.first), part(p.second)};
  };
  const auto rootless = [&](const SurfaceInput<F>& in) {
    return verdict(product_chain_from_above<Rootless>({curve(in.domain.first), curve(in.domain.second)},
                                                      point(in.first), point(in.second), in.e));
  };
  auto in = good_input(true);
  CHECK(rootless(in) == "ok");
  in.second.second = -in.second.second;
  CHECK(rootless(in) == "not_isotropic");
  in.first.second = in.second.first = FullPoint<F>::identity();
  CHECK((rootless(in) == "splits_early" && verdict_of(in, true) == "ok"));
}

TEST_CASE("Theta points in lanes serve a prime with no spare bit, and one where i^2 is not -1", "[surface]") {
  CHECK(verdict_in_lanes<params::Tight192, PortableUnit<false>>() == "not_split");
  CHECK(verdict_in_lanes<params::Twist125, PortableUnit<true, 8>>() == "not_split");
}

TEST_CASE("A chain between products refuses any point that is off its curve", "[surface]") {
  for (const bool from_above : {false, true}) {
    auto in = good_input(from_above);
    REQUIRE(verdict_of(in, from_above) == "ok");
    for (ProductPoint<F>* point : {&in.first, &in.second, &in.points[2]}) {
      for (FullPoint<F>* part : {&point->first, &point->second}) {
        const FullPoint<F> good = *part;
        for (const FullPoint<F>& bad : {FullPoint<F>{good.x, good.y + 1}, FullPoint<F>{F{}, F{}, F{}}}) {
          *part = bad;
          CHECK(verdict_of(in, from_above) == "not_on_curve");
        }
        *part = good;
      }
    }
  }
}

TEST_CASE("A chain between products refuses every kernel that is not (Z/2^e)^2", "[surface]") {
  for (const bool from_above : {false, true}) {
    const auto good = good_input(from_above);
    const auto with = [&](auto change) {
      auto in = good;
      change(in);
      return verdict_of(in, from_above);
    };
    constexpr std::size_t largest = std::numeric_limits<std::size_t>::max();
    for (const std::size_t e : {std::size_t{0}, std::size_t{1}, good.e - 1, good.e + 1, largest - 1, largest})
      CHECK(with([&](auto& in) { in.e = e; }) == "wrong_order");
    CHECK(with([](auto& in) { in.second = in.first; }) == "wrong_order");
    CHECK(with([](auto& in) { in.second = {FullPoint<F>::identity(), FullPoint<F>::identity()}; }) ==
          "wrong_order");
    // This has the right part of order 2^e, and a part of order 3.
    CHECK(with([](auto& in) {
            const auto& group = in.domain.first;
            const auto three = *group.lift(torsion_basis_vartime<3>(group.kummer(), 1)->p);
            in.first.first = group.add(in.first.first, three);
          }) == "wrong_order");
  }
}

TEST_CASE("A chain between products takes any projective form of a point, and any B", "[surface]") {
  const auto in = good_input(true);
  const auto image = *product_chain_from_above(in.domain, in.first, in.second, in.e, in.points);

  const F root{3, 5};
  const auto moved = [&](const ProductPoint<F>& p) {
    const F scale{7, 2};
    const FullPoint<F> second = p.second.is_identity().reveal() ? FullPoint<F>{F{9}, F{4}, F{}} : p.second;
    return ProductPoint<F>{{p.first.x * scale, p.first.y * scale, p.first.z * scale},
                           {second.x, second.y / root, second.z}};
  };
  const Product<F> twisted{in.domain.first, *FullCurve<F>::twisted(in.domain.second.kummer(), root.square())};
  std::vector<ProductPoint<F>> points;
  points.reserve(in.points.size());
  for (const ProductPoint<F>& point : in.points) points.push_back(moved(point));
  const auto same = *product_chain_from_above(twisted, moved(in.first), moved(in.second), in.e, points);
  CHECK(same.curves == image.curves);
  CHECK(same.points == image.points);
}

TEST_CASE("The chain of degree 1 between products changes nothing", "[surface]") {
  const auto in = good_input(false);
  const ProductPoint<F> zero{FullPoint<F>::identity(), FullPoint<F>::identity()};
  const auto image = *product_chain(in.domain, zero, zero, 0, in.points);
  CHECK(image.curves == std::array{in.domain.first.kummer(), in.domain.second.kummer()});
  CHECK(image.points[2] == std::array{in.points[2].first.kummer(), in.points[2].second.kummer()});
}

TEST_CASE("A gluing of a curve and the twist of another lacks a root", "[surface]") {
  const auto curve = *Curve<F>::from_coefficient(F{0});
  const FullPoint<F> origin{F{}, F{}};
  const FullPoint<F> other{F::i(), F{}};
  const auto glued_to = [&](const F& b) {
    const Product<F> domain{FullCurve<F>{curve}, *FullCurve<F>::twisted(curve, b)};
    return verdict(product_chain(domain, {origin, origin}, {other, other}, 1));
  };
  F nonsquare = F::i();
  while (nonsquare.is_square_vartime()) nonsquare += F::one();
  CHECK(glued_to(F::one()) == "ok");
  CHECK(glued_to(nonsquare) == "not_square");
}

TEST_CASE("A chain from above takes no root and no inversion, and the other takes five roots and i",
          "[surface]") {
  using C = Counting<F>;
  const auto cost = [](bool from_above) {
    const auto in = good_input(from_above);
    const auto curve = [](const FullCurve<F>& group) {
      return FullCurve<C>{*Curve<C>::from_coefficient(C{group.a()})};
    };
    const auto point = [](const ProductPoint<F>& p) {
      return ProductPoint<C>{{C{p.first.x}, C{p.first.y}}, {C{p.second.x}, C{p.second.y}}};
    };
    const Product<C> domain{curve(in.domain.first), curve(in.domain.second)};
    const auto chain = from_above ? product_chain_from_above<C> : product_chain<C>;
    return C::cost_of([&] { return chain(domain, point(in.first), point(in.second), in.e, {}).value(); });
  };
  CHECK(cost(true).roots == 0);
  CHECK(cost(true).inversions == 0);
  CHECK(cost(false).roots == 6);
}

}  // namespace sidh::test::chain_test
