// The way through a product that lies inside a chain.
//
// Theta coordinates on a product do not tell (P1, P2) from (P1, -P2), but the next gluing does. So a chain
// goes back to the curves there, and gives each point its signs again.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>

#include "../curve/isomorphism.hpp"
#include "leg.hpp"

namespace sidh::detail {

/// A sound leg that ends on a product, as a map that gives the abscissas.
template <Field F>
class SplitLeg {
 public:
  SplitLeg(const Product<F>& domain, Leg<F>&& leg)
      : leg_{std::move(leg)}, gluing_{domain, leg_.first.s1, leg_.first.s2}, splitting_{leg_.splitting()} {}

  [[nodiscard]] std::size_t length() const { return leg_.steps_taken(); }
  [[nodiscard]] std::array<Curve<F>, 2> curves() const { return splitting_.curves(); }

  std::array<Point<F>, 2> operator()(const ProductPoint<F>& p) const {
    return splitting_(leg_.replay(gluing_(p), [](const Theta<F>& /*image*/) { return true; }));
  }

 private:
  Leg<F> leg_;
  Gluing<F> gluing_;
  Splitting<F> splitting_;
};

/// Fix the signs in the image of one point T. Then the abscissas of the images of P and of P + T decide the
/// signs for P, and the map is a homomorphism.
template <InvertibleField F>
struct SignReference {
  /// It costs two images of abscissas.
  template <class Map>
  ProductPoint<F> signed_image(const Map& map, const ProductPoint<F>& p) const {
    const auto plain = map(p);
    const auto moved = map({unchecked_sum(domain.first, p.first, point.first),
                            unchecked_sum(domain.second, p.second, point.second)});
    return {*codomain.first.recover_y(image.first, plain[0], moved[0]),
            *codomain.second.recover_y(image.second, plain[1], moved[1])};
  }

  Product<F> domain;
  Product<F> codomain;
  ProductPoint<F> point;
  ProductPoint<F> image;  // of an order above 2 on each factor
};

/// Vélu's isogeny of degree 2, by one formula for any kernel. With that at the origin of By^2 = x^3 + ax^2 +
/// bx, it is (x + a + b/x, y(1 - b/x^2)), onto the curve with -2a and a^2 - 4b. A root s of the latter makes
/// it Montgomery's.
template <FieldWithRoots F>
class FullTwoIsogeny {
 public:
  /// It is not_square unless all three points of order 2 are rational.
  static Result<FullTwoIsogeny> from_kernel(const FullCurve<F>& curve, const Point<F>& kernel) {
    const F root = kernel.x * kernel.z.inverse();
    const Recentred<F> moved{curve.a(), F::one(), root};
    const auto s = F{moved.a2.square() - times<4>(moved.a4)}.sqrt();
    if (!s) return Error::not_square;
    const Curve<F> line{Unchecked{}, *s - moved.a2, -*s - moved.a2};
    return FullTwoIsogeny{root, moved, *s, {Unchecked{}, to_affine(line), curve.b() * *s}};
  }

  [[nodiscard]] const FullCurve<F>& codomain() const { return codomain_; }

  FullPoint<F> operator()(const FullPoint<F>& p) const {
    const F x = p.x - root_ * p.z;
    const F scaled = s_ * x;
    const F b = moved_.a4 * p.z.square();
    const FullPoint<F> image{scaled * (x * (x + moved_.a2 * p.z) + b), p.y * (x.square() - b),
                             scaled.square() * p.z};
    return FullPoint<F>::select(image.z.is_zero(), FullPoint<F>::identity(), image);
  }

 private:
  FullTwoIsogeny(const F& root, const Recentred<F>& moved, const F& s, const FullCurve<F>& codomain)
      : root_{root}, moved_{moved}, s_{s}, codomain_{codomain} {}

  F root_;
  Recentred<F> moved_;
  F s_;
  FullCurve<F> codomain_;
};

/// For a leg that was not sound: the steps from its domain to the first product before its end. It is 0 if
/// there is none, which means that the kernel is not isotropic.
template <Field F>
std::size_t steps_to_product(const ChainInput<F>& in, const Leg<F>& leg) {
  if (leg.steps_taken() == 0) return (leg.first.glues() | leg.first.is_diagonal()).reveal() ? 1 : 0;
  // From a Jacobian, the next surface is a product exactly if the null point has a coordinate zero. The
  // scales up to that Jacobian are right, whatever came after.
  const Gluing<F> glue{in.domain, leg.first.s1, leg.first.s2};
  std::size_t steps = 1;
  bool is_found = false;
  leg.replay(glue({FullPoint<F>::identity(), FullPoint<F>::identity()}), [&](const Theta<F>& dual) {
    is_found = ++steps < in.e && !has_no_zero(reciprocal<F>(hadamard(dual))).reveal();
    return !is_found;
  });
  return is_found ? steps : 0;
}

/// The steps of a chain from one product to the next, on points with their signs.
///
/// Elements of the run-time field are large, so its data lie on the heap, and its two kinds have frames of
/// their own.
template <FieldWithRoots F>
class Passage {
 public:
  /// For a chain whose first leg was not sound. The errors are not_isotropic and not_square.
  static Result<Passage> begin(const ChainInput<F>& in, const Leg<F>& failed, LegFunction<F> run_leg) {
    if (failed.first.is_diagonal().reveal()) return diagonal(in.domain, failed.first);
    const std::size_t length = steps_to_product(in, failed);
    if (length == 0) return Error::not_isotropic;
    return glued(in, length, run_leg);
  }

  [[nodiscard]] std::size_t length() const { return glued_ ? glued_->map.length() : 1; }
  [[nodiscard]] const Product<F>& codomain() const {
    return glued_ ? glued_->signs.codomain : diagonal_->codomain;
  }

  [[gnu::noinline]] ProductPoint<F> operator()(const ProductPoint<F>& p) const {
    if (glued_) return glued_->signs.signed_image(glued_->map, p);
    return {diagonal_->first(p.first), diagonal_->second(p.second)};
  }

 private:
  struct Diagonal {
    Diagonal(const FullTwoIsogeny<F>& on_first, const FullTwoIsogeny<F>& on_second)
        : first{on_first}, second{on_second} {}

    FullTwoIsogeny<F> first;
    FullTwoIsogeny<F> second;
    Product<F> codomain{first.codomain(), second.codomain()};
  };

  struct Glued {
    /// On one curve, a leg is two isogenies of odd degrees. So the image of (T, 0) has the order of T on both
    /// factors.
    [[gnu::noinline]] Glued(const Product<F>& domain, Leg<F>&& leg, const FullPoint<F>& t)
        : map{domain, std::move(leg)}, signs{domain, domain, {t, FullPoint<F>::identity()}, {}} {
      const auto curves = map.curves();
      const auto abscissas = map(signs.point);
      // Each factor gets the twist on which that image has y = 1.
      const auto lift = [&](std::size_t k, FullCurve<F>& curve, FullPoint<F>& image) {
        const AffineCurve<F> line = to_affine(curves[k]);
        image = {abscissas[k].x * abscissas[k].z.inverse(), F::one()};
        curve = {Unchecked{}, line, cubic(line.coefficient(), image.x)};
      };
      lift(0, signs.codomain.first, signs.image.first);
      lift(1, signs.codomain.second, signs.image.second);
    }

    SplitLeg<F> map;
    SignReference<F> signs;
  };

  Passage(std::shared_ptr<const Glued> as_glued, std::shared_ptr<const Diagonal> as_diagonal)
      : glued_{std::move(as_glued)}, diagonal_{std::move(as_diagonal)} {}

  [[gnu::noinline]] static Result<Passage> diagonal(const Product<F>& domain, const FirstKernel<F>& kernel) {
    const auto either = [](const Point<F>& p, const Point<F>& q) {
      return Point<F>::select(p.z.is_zero(), q, p);
    };
    const auto first = FullTwoIsogeny<F>::from_kernel(domain.first, either(kernel.s1.first, kernel.s2.first));
    const auto second =
        FullTwoIsogeny<F>::from_kernel(domain.second, either(kernel.s1.second, kernel.s2.second));
    if (!first || !second) return Error::not_square;
    return Passage{nullptr, make_secret_shared<Diagonal>(*first, *second)};
  }

  [[gnu::noinline]] static Result<Passage> glued(const ChainInput<F>& in, std::size_t length,
                                                 LegFunction<F> run_leg) {
    const std::size_t room = in.e + in.height - length;
    const std::size_t height = room >= 2 ? 2 : 0;
    auto leg = run_leg({in.domain, multiples(in.domain, in.generators, room - height), length, height});
    if (!leg) return leg.error();
    if (!(leg->is_sound & leg->splitting().splits()).reveal()) return Error::not_isotropic;
    return Passage{make_secret_shared<Glued>(in.domain, std::move(*leg), in.generators[0].first), nullptr};
  }

  std::shared_ptr<const Glued> glued_;  // or else
  std::shared_ptr<const Diagonal> diagonal_;
};

}  // namespace sidh::detail
