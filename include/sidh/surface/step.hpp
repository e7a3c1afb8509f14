// The scale of one (2, 2)-isogeny (theta.hpp), from the points of order 8, 4 or 2 in or above its kernel.
//
// Each of A, B, C and D is known up to its sign, and the signs decide which isogeny comes next. They are
// right if the next kernel's two generators translate (x : y : z : t) to (y : x : t : z) and (z : t : x : y),
// in dual coordinates. The arguments below are unscaled images.
//
// A coordinate of the scale is zero only if the domain is a product. Then the step is not sound, and what
// follows it is junk. Nothing here branches on that.
#pragma once

#include <array>

#include "../core/result.hpp"
#include "theta.hpp"

namespace sidh::detail {

template <Field F>
struct SurfaceStep {
  Theta<F> scale;
  Choice is_sound;

  /// Whether the points of order 4 are isotropic, so that the next kernel is. The last step may ignore it.
  Choice is_isotropic;
};

/// In 8M. The image of a point of order 8 is fixed by its own double, so the two are (x : x : y : y) and
/// (z : w : z : w). Three of those four equations give the scale, and the last is the check.
template <Field F, class T>
SurfaceStep<F> step_from_order_8(const Theta<T>& first, const Theta<T>& second) {
  const auto [even, odd] = products(first[1], second[3], first[0], second[2]);
  const Theta<F> scale = four_products<F>(even, second[2], odd, second[3], even, second[0], odd, second[1]);
  const auto [left, right] = products(first[2], scale[2], first[3], scale[3]);
  return {scale, has_no_zero(scale), equal<F>(left, right)};
}

/// The dual null point of that step's codomain, in 3M more. The domain must be no product.
template <Field F, class T>
Theta<F> codomain_from_order_8(const Theta<T>& first, const Theta<T>& second, const Theta<F>& scale) {
  const F common = lazy(second[0]) * second[1];
  const auto [a, b] = products(common, first[0], common, first[1]);
  return {a, b, scale[3], scale[2]};
}

/// The roots of all the values, or not_square. On a supersingular surface over Fp2 they exist. Junk may have
/// none, which the time would show, so it is replaced.
template <FieldWithRoots F, std::size_t Count>
Result<std::array<F, Count>> roots_of(std::array<F, Count> values, Choice is_sound) {
  for (F& value : values) {
    const auto root = F::select(is_sound, value, F::one()).sqrt();
    if (!root) return Error::not_square;
    value = *root;
  }
  return values;
}

/// In two roots. The images of the points of order 4 are the null point's translates, (B : A : D : C) and
/// (C : D : A : B). This does not use null[3], which is zero in a gluing.
template <FieldWithRoots F>
Result<SurfaceStep<F>> step_from_order_4(const Theta<F>& null, const Theta<F>& first, const Theta<F>& second,
                                         Choice was_sound) {
  const F by_first = null[1] * first[1];
  const F by_second = null[2] * second[2];
  const auto roots =
      roots_of<F, 2>({null[0] * first[0] * by_first, null[0] * second[0] * by_second}, was_sound);
  if (!roots) return roots.error();
  const auto& [r, s] = *roots;
  const auto inverses = invert_all(std::array<F, 3>{by_first, by_second, r * second[2] * first[3]});
  const Theta<F> scale{F::one(), r * inverses[0], s * inverses[1], s * first[0] * first[1] * inverses[2]};
  return SurfaceStep<F>{scale, was_sound & !scale[3].is_zero(),
                        equal<F>(scale[3] * second[3] * scale[2] * null[2], second[0] * scale[1] * null[1])};
}

/// In three roots, for the last step of a chain, where any signs will do.
template <FieldWithRoots F>
Result<SurfaceStep<F>> step_from_order_2(const Theta<F>& null, Choice was_sound) {
  const auto roots = roots_of<F, 3>({null[0] * null[1], null[0] * null[2], null[0] * null[3]}, was_sound);
  if (!roots) return roots.error();
  const Theta<F> scale = reciprocal<F>(Theta<F>{null[0], (*roots)[0], (*roots)[1], (*roots)[2]});
  return SurfaceStep<F>{scale, was_sound & has_no_zero(scale), Choice::from_bit(1)};
}

}  // namespace sidh::detail
