// Isomorphisms between Montgomery curves.
#pragma once

#include <initializer_list>

#include "../core/result.hpp"
#include "../field/concepts.hpp"
#include "curve.hpp"
#include "point.hpp"

namespace sidh {

/// The map x -> (x - shift)/scale between two Kummer lines.
template <Field F>
struct Isomorphism {
  F shift;
  F scale;

  Point<F> operator()(const Point<F>& p) const { return {p.x - shift * p.z, scale * p.z}; }
};

namespace detail {

/// y^2 = x^3 + a2 x^2 + a4 x with its point (root, 0) moved to the origin. Dividing x by a square
/// root of the new a4 then gives the Montgomery curve with A = a2/sqrt(a4).
template <Field F>
struct Recentred {
  Recentred(const F& old_a2, const F& old_a4, const F& root)
      : a2{old_a2 + times<3>(root)}, a4{old_a4 + root * (old_a2 + a2)} {}

  F a2;
  F a4;
};

}  // namespace detail

/// An isomorphism from one curve to another, or not_isomorphic. From a curve to itself it is the identity.
/// Over Fp it keeps y in Fp, so there a curve is not isomorphic to its twist.
template <Field F>
Result<Isomorphism<F>> isomorphism_vartime(const Curve<F>& from, const Curve<F>& to) {
  const F a = from.coefficient();
  const F target = to.coefficient();
  if (detail::equal(a, target).reveal()) return Isomorphism<F>{F{}, F::one()};
  const F two = detail::times<2>(F::one());
  const auto discriminant_root = (a.square() - two - two).sqrt();
  const F other_root = discriminant_root ? (*discriminant_root - a) * two.inverse() : F{};
  for (const F& root : {F{}, other_root, other_root.inverse()}) {
    const detail::Recentred<F> moved{a, F::one(), root};
    const auto scale = moved.a4.sqrt();
    if (!scale) continue;
    for (const F& signed_scale : {*scale, -*scale}) {
      if constexpr (detail::PrimeField<F>) {
        if (!signed_scale.sqrt()) continue;  // y is divided by scale^(3/2)
      }
      if (detail::equal<F>(target * signed_scale, moved.a2).reveal())
        return Isomorphism<F>{root, signed_scale};
    }
  }
  return Error::not_isomorphic;
}

}  // namespace sidh
