// The right twist for a codomain over Fp.
//
// An isogeny x -> f(x) from the curve with B = 1 ends on By^2 = x^3 + A'x^2 + x, where B is the leading
// coefficient of f. For an odd degree that is a square, and B = 1 will do. For an even degree it may not be,
// and then A' names the twist of the quotient. So the codomain takes a change of model that makes B a square.
//
// Over Fp2 nothing is changed, because there all supersingular curves with B = 1 are of one kind.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>

#include "../field/concepts.hpp"
#include "../field/lane_choice.hpp"
#include "isomorphism.hpp"

namespace sidh::detail {

/// The factor of B that a chain has gathered, up to a square.
template <Field F>
struct FollowedTwist {
  void follow(const auto& isogeny) { b = b * isogeny.twist(); }

  F b = F::one();
};

struct IgnoredTwist {
  static void follow(const auto& /*isogeny*/) {}
};

/// A chain on abscissas follows it only over Fp.
template <Field F>
using Twist = std::conditional_t<PrimeField<Single<F>>, FollowedTwist<F>, IgnoredTwist>;

/// The change of model, over Fp.
template <Field F>
struct Untwist {
  /// For the curve with this B. Dividing x by s divides B by s, up to a square. It takes constant time.
  Untwist(const Curve<F>& twist, const F& b) : curve{twist}, exists{b.is_square()} {
    const F one = F::one();
    if (F::characteristic().words()[0] % 4 == 3) {  // -1 is no square, and x -> -x exchanges A and -A
      take_if(!exists, {F{}, -one}, twist.a_minus_2c(), twist.a_plus_2c());
      return;
    }
    // It may help to move another point of order 2 to the origin, if there is one.
    const F a = twist.coefficient();
    const auto root_if_any = [&](const F& x) { return F{*F::select(x.is_square(), x, one).sqrt()}; };
    const F discriminant = a.square() - times<4>(one);
    const F root = (root_if_any(discriminant) - a) * times<2>(one).inverse();
    for (const F& shift : {root, F{-a - root}}) {
      const Recentred<F> moved{a, one, shift};
      const F scale = root_if_any(moved.a4);
      const Choice helps = discriminant.is_square() & moved.a4.is_square() & !scale.is_square();
      take_if(helps & !exists, {shift, scale}, moved.a2 + scale + scale, moved.a2 - scale - scale);
    }
  }

  /// The codomain, with image(k) mapped to it and written to each points[k]; or not_square, which leaves
  /// those alone.
  template <class Image>
  Result<Curve<F>> deliver(Image image, std::span<Point<F>> points) const {
    if (!exists.reveal()) return Error::not_square;
    for (std::size_t k = 0; k < points.size(); ++k) points[k] = map(image(k));
    return curve;
  }

  // Where no model of the quotient has B = 1, which needs p = 1 mod 4, these two are the identity.
  Isomorphism<F> map{F{}, F::one()};
  Curve<F> curve;
  Choice exists;

 private:
  void take_if(Choice choice, const Isomorphism<F>& other, const F& plus, const F& minus) {
    map = {F::select(choice, other.shift, map.shift), F::select(choice, other.scale, map.scale)};
    curve = {Unchecked{}, F::select(choice, plus, curve.a_plus_2c()),
             F::select(choice, minus, curve.a_minus_2c())};
    exists = exists | choice;
  }
};

}  // namespace sidh::detail
