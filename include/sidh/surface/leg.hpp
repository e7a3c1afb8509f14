// A leg of a chain: the (2, 2)-isogenies from a product of curves to the next product, or to the chain's end.
//
// It doubles its kernel on the curves (kernel.hpp), glues them (gluing.hpp), and walks on theta surfaces
// (walk.hpp and step.hpp). What goes wrong on the way is only noted, so that the time shows the verdict and
// nothing else. route.hpp joins the legs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

#include "kernel.hpp"
#include "lanes.hpp"
#include "splitting.hpp"
#include "strategy.hpp"
#include "walk.hpp"

namespace sidh::detail {

template <Field F>
using ProductPoints = std::type_identity_t<std::span<const ProductPoint<F>>>;

/// What is asked of a chain. All the points lie on the product.
template <Field F>
struct ChainInput {
  Product<F> domain;
  Generators<F> generators;
  std::size_t e;
  std::size_t height;  // the doublings from the generators down to those of the kernel: 0 or 2
  ProductPoints<F> points = {};
};

template <Field F>
struct Leg {
  [[nodiscard]] std::size_t steps_taken() const { return carried.scales.size() / 4; }

  /// Takes the unscaled image under the gluing through the steps again, and calls visit(dual coordinates)
  /// after each, for as long as that is true.
  template <class Visit>
  Theta<F> replay(Theta<F> p, Visit visit) const {
    const Packed<F>& scales = carried.scales;
    for (std::size_t k = 0; k < scales.size(); k += 4) {
      if (k > 0) p = next_unscaled_image(p);
      p = scaled(p, Theta<F>{scales[k], scales[k + 1], scales[k + 2], scales[k + 3]});
      if (!visit(p)) break;
    }
    return p;
  }

  /// What it makes of the carried points, if it is sound and its codomain splits.
  [[nodiscard]] Splitting<F> splitting() const { return {carried.null, i}; }

  FirstKernel<F> first;
  Carried<F> carried = {};  // in dual coordinates on the codomain
  Fraction<F> i = {};       // a root of -1

  /// Whether its kernel is isotropic, begins with a gluing, and meets no product before its end.
  Choice is_sound = Choice::from_bit(0);
};

/// Its arguments must outlive it.
template <Field F>
class LegWalk {
 public:
  /// For e > 0. The errors are wrong_order and not_square.
  static Result<Leg<F>> run(const ChainInput<F>& in, Walker<F> walker) {
    const std::size_t exponent = in.e + in.height;
    const std::size_t steps = std::max<std::size_t>(exponent, 2) - 2;  // those with points of order 8
    const Strategy strategy = theta_strategy(steps);
    const Splitter splitter = strategy.splitter({}, steps);

    // The first descent is on the curves, because the gluing needs its lowest points.
    HeapStack<Generators<F>> stack{steps == 0 ? 1 : survey(splitter, steps).depth, in.generators};
    Traversal<Generators<F>> traversal{splitter, stack};
    traversal.push(in.generators, steps);
    Descent<F> descent{in.domain, in.generators};
    traversal.descend([&](const Generators<F>& /*top*/, std::size_t first, std::size_t last) {
      return descent.go_down(last - first, walker.double_each);
    });

    const auto first =
        FirstKernel<F>::below(in.domain, traversal.top(), std::min<std::size_t>(exponent, 3) - 1);
    if (!first) return first.error();
    Leg<F> leg{*first};
    if (!(in.e == 1 ? first->glues() : first->glues() & !first->glues_to_product(in.domain)).reveal())
      return leg;

    LegWalk walk{in, leg};
    SecretVector<Multiples<F>> glued;
    glued.reserve(traversal.depth());
    for (std::size_t k = 0; k < traversal.depth(); ++k)
      glued.push_back({{walk.glue_(stack.points[k][0]), walk.glue_(stack.points[k][1])}, stack.ends[k]});
    leg.carried.generators = glued.front().generators;
    if (steps > 0) walk.account_for(walker.walk(leg.carried, glued, splitter));

    // An image (z : w : z : w) of order 4, on the quadric x^2 + y^2 + z^2 + t^2 = 0, has (w/z)^2 = -1.
    leg.i = {leg.carried.generators[1][1], leg.carried.generators[1][0]};
    if constexpr (FieldWithRoots<F>) {
      if (in.height == 0 && !walk.finish_by_roots()) return Error::not_square;
    }
    leg.is_sound = leg.is_sound & !came_from_product(leg.carried.null);
    return leg;
  }

 private:
  /// It leaves the unscaled images under the gluing.
  LegWalk(const ChainInput<F>& in, Leg<F>& leg)
      : in_{&in}, leg_{&leg}, glue_{in.domain, leg.first.s1, leg.first.s2} {
    leg.is_sound = Choice::from_bit(1);
    leg.carried.scales.reserve(4 * in.e);
    leg.carried.null = glue_({FullPoint<F>::identity(), FullPoint<F>::identity()});
    for (const ProductPoint<F>& point : in.points) leg.carried.points.push_back(glue_(point));
  }

  /// If any steps remain after this one, their kernel must be isotropic.
  void account_for(const SurfaceStep<F>& step) {
    leg_->is_sound = leg_->is_sound & step.is_sound;
    if (leg_->steps_taken() < in_->e) leg_->is_sound = leg_->is_sound & step.is_isotropic;
  }

  // The rest are false if a root is missing.

  bool finish_by_roots() {
    const auto i = roots_of<F, 1>({-F::one()}, leg_->is_sound);
    if (!i) return false;
    leg_->i = {(*i)[0]};
    return in_->e == 1 ? take_only_step() : take_last_two_steps();
  }

  bool take(const Result<SurfaceStep<F>>& step) {
    if (!step) return false;
    leg_->carried.apply([&](const Theta<F>& p) { return scaled(p, step->scale); });
    leg_->carried.note(step->scale);
    account_for(*step);
    return true;
  }

  bool take_only_step() {
    const auto h1 = image_of_half(in_->domain, glue_, leg_->first.s1, leg_->is_sound);
    const auto h2 = image_of_half(in_->domain, glue_, leg_->first.s2, leg_->is_sound);
    return h1 && h2 && take(step_from_order_4(leg_->carried.null, *h1, *h2, leg_->is_sound));
  }

  bool take_last_two_steps() {
    Carried<F>& carried = leg_->carried;
    if (leg_->steps_taken() > 0) carried.apply(next_unscaled_image<F>);
    const auto& [t1, t2] = carried.generators;
    if (!take(step_from_order_4(carried.null, t1, t2, leg_->is_sound))) return false;
    carried.apply(next_unscaled_image<F>);
    return take(step_from_order_2(carried.null, leg_->is_sound));
  }

  const ChainInput<F>* in_;
  Leg<F>* leg_;
  Gluing<F> glue_;
};

/// The code above a leg takes it as a function, so that the Python package can pass one that is compiled for
/// the shape of its prime.
template <Field F>
using LegFunction = Result<Leg<F>> (*)(const ChainInput<F>& in);

inline namespace SIDH_DETAIL_BUILD {

template <Field F>
Result<Leg<F>> fastest_leg(const ChainInput<F>& in) {
  return LegWalk<F>::run(in, best_walker(std::type_identity<F>{}));
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh::detail
