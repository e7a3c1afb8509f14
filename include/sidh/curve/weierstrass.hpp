// Curves in Weierstrass form, and their Montgomery models. The formulas are those of Silverman's "Arithmetic
// of Elliptic Curves", section III.1. These curves are public.
#pragma once

#include <vector>

#include "../core/result.hpp"
#include "../field/concepts.hpp"
#include "../field/roots.hpp"
#include "full_point.hpp"
#include "isomorphism.hpp"

namespace sidh {

/// y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6, for p >= 5.
template <FiniteField F>
struct Weierstrass {
  F a1{};
  F a2{};
  F a3{};
  F a4{};
  F a6{};

  /// The curve that SageMath gives for this j.
  static Weierstrass from_j_invariant(const F& j) {
    const F k = j - F{1728U};
    if (j == F{}) return {.a6 = F::one()};
    if (k == F{}) return {.a4 = F::one()};
    return {.a4 = -detail::times<3, F>(j * k), .a6 = -detail::times<2, F>(j * k.square())};
  }

  /// The same curve with a1 = a3 = 0, by y -> y + (a1 x + a3)/2.
  [[nodiscard]] Weierstrass completed() const {
    if (a1 == F{} && a3 == F{}) return *this;
    const F half = F{2U}.inverse();
    return {.a2 = a2 + F{a1 * half}.square(), .a4 = a4 + a1 * a3 * half, .a6 = a6 + F{a3 * half}.square()};
  }

  /// The twist by the least non-square.
  [[nodiscard]] Weierstrass quadratic_twist() const {
    const Weierstrass e = completed();
    const F d = detail::least_nonsquare_vartime<F>();
    return {.a2 = e.a2 * d, .a4 = e.a4 * d.square(), .a6 = e.a6 * d.square() * d};
  }

  [[nodiscard]] F c4() const {
    const Weierstrass e = completed();
    return F{16U} * (e.a2.square() - F{3U} * e.a4);
  }

  [[nodiscard]] F c6() const {
    const Weierstrass e = completed();
    return F{32U} * (e.a2 * (F{9U} * e.a4 - F{2U} * e.a2.square()) - F{27U} * e.a6);
  }

  friend bool operator==(const Weierstrass&, const Weierstrass&) = default;
};

namespace detail {

/// The isomorphism (x, y) -> (x', y') with x = u^2 x' + r and y = u^3 y' + s u^2 x' + t.
template <FiniteField F>
struct CoordinateChange {
  /// The one that goes with this u, which must have u^4 = c4/c4' and u^6 = c6/c6'.
  static CoordinateChange between(const Weierstrass<F>& from, const Weierstrass<F>& to, const F& u) {
    const F sixth = F{6U}.inverse();
    const F s = (u * to.a1 - from.a1) * times<3>(sixth);
    const F r = (u.square() * to.a2 - from.a2 + s * (from.a1 + s)) * times<2>(sixth);
    return {u, r, s, (u.square() * u * to.a3 - from.a3 - r * from.a1) * times<3>(sixth)};
  }

  FullPoint<F> operator()(const FullPoint<F>& p) const {
    const F moved = p.x - r * p.z;
    return {moved * u, p.y - s * moved - t * p.z, p.z * u.square() * u};
  }

  [[nodiscard]] FullPoint<F> backwards(const FullPoint<F>& p) const {
    const F scaled = p.x * u.square();
    return {scaled + r * p.z, p.y * u.square() * u + s * scaled + t * p.z, p.z};
  }

  F u = F::one();
  F r{};
  F s{};
  F t{};
};

/// The u of each isomorphism over F between two curves that are not singular.
template <FiniteField F>
std::vector<F> isomorphism_scales_vartime(const Weierstrass<F>& from, const Weierstrass<F>& to) {
  const F c4 = from.c4();
  const F c6 = from.c6();
  if ((c4 == F{}) != (to.c4() == F{}) || (c6 == F{}) != (to.c6() == F{})) return {};
  const F fourth = c4 * to.c4().inverse();
  const F sixth = c6 * to.c6().inverse();
  if (c4 == F{}) return roots_vartime<F>({-sixth, F{}, F{}, F{}, F{}, F{}, F::one()});  // j = 0
  if (c6 == F{}) return roots_vartime<F>({-fourth, F{}, F{}, F{}, F::one()});           // j = 1728
  const F square = sixth * fourth.inverse();
  const auto u = square.sqrt();
  if (!u || square.square() != fourth) return {};
  return {*u, -*u};
}

}  // namespace detail

/// A curve in both forms, and the isomorphism between them.
template <FiniteField F>
class MontgomeryModel {
 public:
  /// With B folded in: (x, y) becomes (Bx, B^2 y), on y^2 = x^3 + ABx^2 + B^2 x.
  explicit MontgomeryModel(const FullCurve<F>& curve)
      : MontgomeryModel{{}, {.a2 = curve.a() * curve.b(), .a4 = curve.b().square()}, curve, {}} {}

  MontgomeryModel(detail::Unchecked /*tag*/, const Weierstrass<F>& equation, const FullCurve<F>& curve,
                  const detail::CoordinateChange<F>& to_folded)
      : equation_{equation}, curve_{curve}, to_folded_{to_folded} {}

  /// The same equation always gets the same model, and y^2 = x^3 + Ax^2 + x is its own. The errors are
  /// singular_curve, and not_square if there is no model over F. There is one if some point (r, 0) of order 2
  /// has a square for the slope of the cubic at r, as on every supersingular curve with (p ± 1)^2 points.
  static Result<MontgomeryModel> of_vartime(const Weierstrass<F>& equation) {
    const Weierstrass<F> e = equation.completed();
    if (e.a6 == F{}) {
      if (const auto model = with_origin(equation, e, F{}); model || model.error() != Error::not_square)
        return model;
    }
    if (const F c4 = e.c4(); c4.square() * c4 == e.c6().square()) return Error::singular_curve;
    for (const F& root : detail::roots_vartime<F>({e.a6, e.a4, e.a2, F::one()})) {
      if (const auto model = with_origin(equation, e, root)) return model;
    }
    return Error::not_square;
  }

  [[nodiscard]] const Weierstrass<F>& equation() const SIDH_DETAIL_VIEWED { return equation_; }
  [[nodiscard]] const FullCurve<F>& curve() const SIDH_DETAIL_VIEWED { return curve_; }

  // Neither checks its point. One that is off its curve stays off the other.

  [[nodiscard]] FullPoint<F> to_montgomery(const FullPoint<F>& p) const {
    const auto [x, y, z] = to_folded_(p);
    return {x * curve_.b(), y, z * curve_.b().square()};
  }

  [[nodiscard]] FullPoint<F> to_weierstrass(const FullPoint<F>& p) const {
    return to_folded_.backwards({p.x * curve_.b(), p.y * curve_.b().square(), p.z});
  }

  [[nodiscard]] const detail::CoordinateChange<F>& to_folded(detail::Unchecked /*tag*/) const {
    return to_folded_;
  }

 private:
  static Result<MontgomeryModel> with_origin(const Weierstrass<F>& equation, const Weierstrass<F>& completed,
                                             const F& root) {
    const detail::Recentred<F> moved{completed.a2, completed.a4, root};
    if (moved.a4 == F{}) return Error::singular_curve;
    const bool is_monic = moved.a4 == F::one();
    const auto b = is_monic ? Result<F>{moved.a4} : moved.a4.sqrt();
    if (!b) return Error::not_square;
    const auto line = Curve<F>::from_coefficient(is_monic ? moved.a2 : F{moved.a2 * b->inverse()});
    if (!line) return line.error();
    const FullCurve<F> curve = *FullCurve<F>::twisted(*line, *b);
    const MontgomeryModel folded{curve};
    if (folded.equation_ == equation) return folded;
    return MontgomeryModel{
        {}, equation, curve, detail::CoordinateChange<F>::between(equation, folded.equation_, F::one())};
  }

  Weierstrass<F> equation_;
  FullCurve<F> curve_;
  detail::CoordinateChange<F> to_folded_;
};

template <Field F>
Result<Curve<F>> Curve<F>::from_j_invariant(const F& j) {
  const auto model = MontgomeryModel<F>::of_vartime(Weierstrass<F>::from_j_invariant(j));
  if (!model) return model.error();
  return model->curve().kummer();
}

}  // namespace sidh
