// (2^e, 2^e)-isogenies between products of curves.
//
// A chain doubles its kernel on the curves (kernel.hpp), glues them (gluing.hpp), walks on theta surfaces
// (walk.hpp and step.hpp), and splits the last one (splitting.hpp). What goes wrong on the way is only
// recorded, so that the time shows the verdict and nothing else.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

#include "../isogeny/smooth_chain.hpp"
#include "kernel.hpp"
#include "lanes.hpp"
#include "splitting.hpp"
#include "walk.hpp"

namespace sidh {
namespace detail {

template <Field F>
using ProductPoints = std::type_identity_t<std::span<const ProductPoint<F>>>;

/// Extra is the number of doublings from the generators down to those of the kernel: 0 or 2.
template <Field F, std::size_t Extra>
class ProductChain {
 public:
  static Result<ProductImage<F>> run(const Product<F>& domain, const Generators<F>& generators, std::size_t e,
                                     std::span<const ProductPoint<F>> points) {
    if (!(all_lie_on(domain, generators) & all_lie_on(domain, points)).reveal()) return Error::not_on_curve;
    if (exceeds_every_order<F>(static_cast<double>(e))) return Error::wrong_order;
    ProductChain chain{domain, generators, e};
    return e == 0 ? chain.stay(points) : chain.go(points);
  }

 private:
  ProductChain(const Product<F>& domain, const Generators<F>& generators, std::size_t e)
      : domain_{&domain}, generators_{&generators}, e_{e}, steps_{std::max<std::size_t>(e + Extra, 2) - 2} {}

  static Choice all_lie_on(const Product<F>& domain, std::span<const ProductPoint<F>> points) {
    Choice all = Choice::from_bit(1);
    for (const auto& [first, second] : points)
      all = all & domain.first.accepts({}, first) & domain.second.accepts({}, second);
    return all;
  }

  [[nodiscard]] Generators<F> kernel() const { return Descent<F>{*domain_, *generators_}.go_down(Extra); }

  /// The chain of degree 1.
  Result<ProductImage<F>> stay(std::span<const ProductPoint<F>> points) const {
    const auto [t1, t2] = kernel();
    if (!(t1.first.is_identity() & t1.second.is_identity() & t2.first.is_identity() & t2.second.is_identity())
             .reveal())
      return Error::wrong_order;
    return delivered(
        {domain_->first.kummer(), domain_->second.kummer()}, *generators_, points,
        [](const ProductPoint<F>& p) { return std::array{p.first.kummer(), p.second.kummer()}; });
  }

  Result<ProductImage<F>> go(std::span<const ProductPoint<F>> points) {
    const Strategy strategy = Strategy::optimal(steps_, 2, 1);
    const Splitter splitter = strategy.splitter({}, steps_);

    // The first descent is on the curves, because the gluing needs its lowest points.
    HeapStack<Generators<F>> stack{steps_ == 0 ? 1 : survey(splitter, steps_).depth, *generators_};
    Traversal<Generators<F>> traversal{splitter, stack};
    traversal.push(*generators_, steps_);
    Descent<F> descent{*domain_, *generators_};
    traversal.descend([&](const Generators<F>& /*top*/, std::size_t first, std::size_t last) {
      return descent.go_down(last - first);
    });

    const FirstKernel<F> first{*domain_, traversal.top(), std::min<std::size_t>(e_ + Extra, 3) - 1};
    if (!first.has_rank_two().reveal()) return Error::wrong_order;
    is_sound_ = first.glues();

    const Gluing<F> glue{*domain_, first.s1, first.s2};
    SecretVector<Multiples<F>> multiples;
    for (std::size_t k = 0; k < traversal.depth(); ++k)
      multiples.push_back({{glue(stack.points[k][0]), glue(stack.points[k][1])}, stack.ends[k]});
    carried_.null = glue({FullPoint<F>::identity(), FullPoint<F>::identity()});
    carried_.generators = multiples.front().generators;
    for (const ProductPoint<F>& point : points) carried_.points.push_back(glue(point));

    if (steps_ > 0) {
      BestLayout<F>::call([&]<class Layout>(Layout) {
        record(ThetaWalk<F, Layout>::run(carried_, multiples, splitter), steps_);
      });
    }
    if constexpr (Extra == 0) {
      const auto i = roots_of<F, 1>({-F::one()}, is_sound_);
      if (!i || !take_steps_with_roots(glue, first)) return Error::not_square;
      return split(Point<F>{(*i)[0]});
    } else {
      // An image (z : w : z : w) on the quadric x^2 + y^2 + z^2 + t^2 = 0 has (w/z)^2 = -1.
      return split({carried_.generators[1][1], carried_.generators[1][0]});
    }
  }

  /// The kernel of the steps after the first `taken` must be isotropic, if there are any.
  void record(const SurfaceStep<F>& step, std::size_t taken) {
    is_sound_ = is_sound_ & step.is_sound;
    if (taken < e_) is_sound_ = is_sound_ & step.is_isotropic;
  }

  /// The last two, or the only one. It is false if a root is missing.
  bool take_steps_with_roots(const Gluing<F>& glue, const FirstKernel<F>& first) {
    std::size_t taken = steps_;
    const auto take = [&](auto make_step) {
      if (taken > 0)
        carried_.apply([](const Theta<F>& p) { return reduced<F>(hadamard(squared(hadamard(p)))); });
      const Result<SurfaceStep<F>> step = make_step(carried_.null);
      if (!step) return false;
      carried_.apply([&](const Theta<F>& p) { return scaled(p, step->scale); });
      record(*step, ++taken);
      return true;
    };
    if (e_ == 1) {
      const auto h1 = image_of_half(*domain_, glue, first.s1, is_sound_);
      const auto h2 = image_of_half(*domain_, glue, first.s2, is_sound_);
      return h1 && h2 &&
             take([&](const Theta<F>& null) { return step_from_order_4(null, *h1, *h2, is_sound_); });
    }
    const auto& [t1, t2] = carried_.generators;
    return take([&](const Theta<F>& null) { return step_from_order_4(null, t1, t2, is_sound_); }) &&
           take([&](const Theta<F>& null) { return step_from_order_2(null, is_sound_); });
  }

  Result<ProductImage<F>> split(const Point<F>& i) const {
    if (!(is_sound_ & !came_from_product(carried_.null)).reveal())
      return is_isotropic(*domain_, kernel(), e_).reveal() ? Error::splits_early : Error::not_isotropic;
    const Splitting<F> splitting{carried_.null, i};
    if (!splitting.splits().reveal()) return Error::not_split;
    return delivered(splitting.curves(), carried_.generators, carried_.points, splitting);
  }

  static ProductImage<F> delivered(const std::array<Curve<F>, 2>& curves, const auto& generators,
                                   const auto& points, const auto& on_factors) {
    ProductImage<F> image{curves, {}, {on_factors(generators[0]), on_factors(generators[1])}};
    image.points.reserve(points.size());
    for (const auto& point : points) image.points.push_back(on_factors(point));
    return image;
  }

  const Product<F>* domain_;
  const Generators<F>* generators_;
  std::size_t e_;
  std::size_t steps_;  // those with points of order 8 above their kernels
  Carried<F> carried_;
  Choice is_sound_;
};

}  // namespace detail

/// The (2^e, 2^e)-isogeny with the kernel <t1, t2>, and the images of `points`. The errors, in this order:
///
///   not_on_curve    one of the points is not on the product
///   wrong_order     the kernel is not (Z/2^e)^2
///   not_square      a root is missing, which does not happen on supersingular curves over Fp2 with one B
///   not_isotropic   the Weil pairing of t1 and t2 is not 1
///   splits_early    the first step is one isogeny on each curve, or a product lies inside the chain
///   not_split       the codomain is a Jacobian
///
/// The time depends on e, on the number of points and on the verdict.
template <FieldWithRoots F>
Result<ProductImage<F>> product_chain(const Product<F>& domain, const ProductPoint<F>& t1,
                                      const ProductPoint<F>& t2, std::size_t e,
                                      detail::ProductPoints<F> points = {}) {
  return detail::ProductChain<F, 0>::run(domain, {t1, t2}, e, points);
}

/// The same for the kernel <[4]u1, [4]u2>, with no root and no inversion. Only the kernel need be isotropic.
template <Field F>
Result<ProductImage<F>> product_chain_from_above(const Product<F>& domain, const ProductPoint<F>& u1,
                                                 const ProductPoint<F>& u2, std::size_t e,
                                                 detail::ProductPoints<F> points = {}) {
  return detail::ProductChain<F, 2>::run(domain, {u1, u2}, e, points);
}

}  // namespace sidh
