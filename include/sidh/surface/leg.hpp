// (2^e, 2^e)-isogenies between products of curves.
//
// A chain doubles its kernel on the curves (kernel.hpp), glues them (gluing.hpp), walks on theta surfaces
// (walk.hpp and step.hpp), and splits the last one (splitting.hpp). What goes wrong on the way is only
// recorded, so that the time shows the verdict and nothing else.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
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

/// What it takes to map more points through a chain of at least one step, after it has succeeded.
template <Field F>
struct ProductRecord {
  // NOLINTBEGIN(bugprone-unchecked-optional-access): value() throws
  std::array<Point<F>, 2> operator()(const ProductPoint<F>& point) const {
    Theta<F> p = gluing.value()(point);
    for (std::size_t k = 0; k < scales.size(); k += 4) {
      if (k > 0) p = next_unscaled_image(p);
      p = scaled(p, Theta<F>{scales[k], scales[k + 1], scales[k + 2], scales[k + 3]});
    }
    return splitting.value()(p);
  }
  // NOLINTEND(bugprone-unchecked-optional-access)

  std::optional<Gluing<F>> gluing;
  Packed<F> scales;
  std::optional<Splitting<F>> splitting;
};

/// One chain. Its arguments must outlive it.
template <Field F>
class ProductChain {
  using Image = Result<ProductImage<F>>;

 public:
  ProductChain(const Product<F>& domain, const Generators<F>& generators, std::size_t e,
               std::span<const ProductPoint<F>> points, Walker<F> walker, ProductRecord<F>* record = nullptr)
      : domain_{&domain},
        generators_{&generators},
        e_{e},
        points_{points},
        walker_{walker},
        record_{record} {}

  Image from_kernel() {
    if (const auto checked = check_input(); !checked) return checked.error();
    if (e_ == 0) return stay();
    const auto first = glue_and_walk();
    if (!first) return first.error();
    const auto i = roots_of<F, 1>({-F::one()}, is_sound_);
    if (!i || !(e_ == 1 ? take_only_step(*first) : take_last_two_steps())) return Error::not_square;
    auto image = split({(*i)[0]});
    if constexpr (PrimeField<F>) {
      if (image && !are_untwisted(image->curves)) return Error::not_square;
    }
    return image;
  }

  Image from_above() {
    height_ = 2;
    if (const auto checked = check_input(); !checked) return checked.error();
    if (e_ == 0) return stay();
    if (const auto first = glue_and_walk(); !first) return first.error();
    // An image (z : w : z : w) on the quadric x^2 + y^2 + z^2 + t^2 = 0 has (w/z)^2 = -1.
    return split({carried_.generators[1][1], carried_.generators[1][0]});
  }

 private:
  Result<void> check_input() const {
    if (!(all_lie_on(*generators_) & all_lie_on(points_)).reveal()) return Error::not_on_curve;
    if (exceeds_every_order<F>(static_cast<double>(e_))) return Error::wrong_order;
    return {};
  }

  Choice all_lie_on(std::span<const ProductPoint<F>> points) const {
    Choice all = Choice::from_bit(1);
    for (const auto& [first, second] : points)
      all = all & is_element(domain_->first, first) & is_element(domain_->second, second);
    return all;
  }

  [[nodiscard]] Generators<F> kernel() const { return Descent<F>{*domain_, *generators_}.go_down(height_); }

  /// The chain of degree 1.
  Image stay() const {
    const auto is_identity = [](const ProductPoint<F>& p) {
      return p.first.is_identity() & p.second.is_identity();
    };
    const Generators<F> t = kernel();
    if (!(is_identity(t[0]) & is_identity(t[1])).reveal()) return Error::wrong_order;
    return delivered(
        {domain_->first.kummer(), domain_->second.kummer()}, *generators_, points_,
        [](const ProductPoint<F>& p) { return std::array{p.first.kummer(), p.second.kummer()}; });
  }

  /// Takes each step that has points of order 8 above its kernel. If there is none, it leaves the unscaled
  /// images under the gluing.
  Result<FirstKernel<F>> glue_and_walk() {
    const std::size_t exponent = e_ + height_;
    const std::size_t steps = std::max<std::size_t>(exponent, 2) - 2;
    const Strategy strategy = Strategy::optimal(steps, 2, 1);  // a doubling costs two images
    const Splitter splitter = strategy.splitter({}, steps);

    // The first descent is on the curves, because the gluing needs its lowest points.
    HeapStack<Generators<F>> stack{steps == 0 ? 1 : survey(splitter, steps).depth, *generators_};
    Traversal<Generators<F>> traversal{splitter, stack};
    traversal.push(*generators_, steps);
    Descent<F> descent{*domain_, *generators_};
    traversal.descend([&](const Generators<F>& /*top*/, std::size_t first, std::size_t last) {
      return descent.go_down(last - first);
    });

    const FirstKernel<F> first{*domain_, traversal.top(), std::min<std::size_t>(exponent, 3) - 1};
    if (!first.has_rank_two().reveal()) return Error::wrong_order;
    is_sound_ = first.glues();

    const Gluing<F> glue{*domain_, first.s1, first.s2};
    if (record_ != nullptr) {
      record_->gluing = glue;
      record_->scales.reserve(4 * e_);
      carried_.scales = &record_->scales;
    }
    SecretVector<Multiples<F>> multiples;
    multiples.reserve(traversal.depth());
    for (std::size_t k = 0; k < traversal.depth(); ++k)
      multiples.push_back({{glue(stack.points[k][0]), glue(stack.points[k][1])}, stack.ends[k]});
    carried_.null = glue({FullPoint<F>::identity(), FullPoint<F>::identity()});
    carried_.generators = multiples.front().generators;
    for (const ProductPoint<F>& point : points_) carried_.points.push_back(glue(point));

    if (steps > 0) account_for(walker_.walk(carried_, multiples, splitter), steps);
    return first;
  }

  /// After `count` more steps, of which this is the last. If any remain, their kernel must be isotropic.
  void account_for(const SurfaceStep<F>& step, std::size_t count) {
    taken_ += count;
    is_sound_ = is_sound_ & step.is_sound;
    if (taken_ < e_) is_sound_ = is_sound_ & step.is_isotropic;
  }

  // The next three are false if a root is missing.

  bool take(const Result<SurfaceStep<F>>& step) {
    if (!step) return false;
    carried_.apply([&](const Theta<F>& p) { return scaled(p, step->scale); });
    carried_.note(step->scale);
    account_for(*step, 1);
    return true;
  }

  bool take_only_step(const FirstKernel<F>& first) {
    const Gluing<F> glue{*domain_, first.s1, first.s2};
    const auto h1 = image_of_half(*domain_, glue, first.s1, is_sound_);
    const auto h2 = image_of_half(*domain_, glue, first.s2, is_sound_);
    return h1 && h2 && take(step_from_order_4(carried_.null, *h1, *h2, is_sound_));
  }

  bool take_last_two_steps() {
    if (taken_ > 0) carried_.apply(next_unscaled_image<F>);
    const auto& [t1, t2] = carried_.generators;
    if (!take(step_from_order_4(carried_.null, t1, t2, is_sound_))) return false;
    carried_.apply(next_unscaled_image<F>);
    return take(step_from_order_2(carried_.null, is_sound_));
  }

  Image split(const Fraction<F>& i) const {
    if (!(is_sound_ & !came_from_product(carried_.null)).reveal())
      return is_isotropic(*domain_, kernel(), e_).reveal() ? Error::splits_early : Error::not_isotropic;
    const Splitting<F> splitting{carried_.null, i};
    if (!splitting.splits().reveal()) return Error::not_split;
    if (record_ != nullptr) record_->splitting = splitting;
    return delivered(splitting.curves(), carried_.generators, carried_.points, splitting);
  }

  /// Over Fp, whether the factors are known not to be the twists of the true ones. The dual chain begins with
  /// a gluing, so each true factor has all its points of order 2^e over Fp. If (1, y) is one, its B is A + 2
  /// up to a square, and if that point is a double, B is a square.
  [[nodiscard]] bool are_untwisted(const std::array<Curve<F>, 2>& curves) const {
    const auto has_point = [](const Curve<F>& curve) {
      return F{curve.a_plus_2c() * curve.four_c()}.is_square();
    };
    return e_ > 2 || (e_ == 2 && (has_point(curves[0]) & has_point(curves[1])).reveal());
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
  std::span<const ProductPoint<F>> points_;
  Walker<F> walker_;
  ProductRecord<F>* record_;

  std::size_t height_ = 0;  // the doublings from the generators down to those of the kernel
  std::size_t taken_ = 0;
  Carried<F> carried_;
  Choice is_sound_;
};

}  // namespace detail

inline namespace SIDH_DETAIL_BUILD {

/// The (2^e, 2^e)-isogeny with the kernel <t1, t2>, and the images of `points`. The errors, in this order:
///
///   not_on_curve    one of the points is not on the product
///   wrong_order     the kernel is not (Z/2^e)^2
///   not_square      a root is missing, which does not happen on supersingular curves over Fp2 with one B
///   not_isotropic   the Weil pairing of t1 and t2 is not 1
///   splits_early    the first step is one isogeny on each curve, or a product lies inside the chain
///   not_split       the codomain is a Jacobian
///
/// Over Fp, a chain with e <= 2 is also not_square if it cannot tell a factor from its twist.
/// The time depends on e, on the number of points and on the verdict.
template <FieldWithRoots F>
Result<ProductImage<F>> product_chain(const Product<F>& domain, const ProductPoint<F>& t1,
                                      const ProductPoint<F>& t2, std::size_t e,
                                      detail::ProductPoints<F> points = {}) {
  return detail::ProductChain<F>{domain, {t1, t2}, e, points, detail::best_walker(std::type_identity<F>{})}
      .from_kernel();
}

/// The same for the kernel <[4]u1, [4]u2>, with no root and no inversion. Only the kernel need be isotropic.
template <Field F>
Result<ProductImage<F>> product_chain_from_above(const Product<F>& domain, const ProductPoint<F>& u1,
                                                 const ProductPoint<F>& u2, std::size_t e,
                                                 detail::ProductPoints<F> points = {}) {
  return detail::ProductChain<F>{domain, {u1, u2}, e, points, detail::best_walker(std::type_identity<F>{})}
      .from_above();
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh
