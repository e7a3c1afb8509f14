// Montgomery curves, y^2 = x^3 + Ax^2 + x, up to a quadratic twist.
#pragma once

#include <cstddef>

#include "../core/result.hpp"
#include "../core/unchecked.hpp"
#include "../field/field.hpp"
#include "point.hpp"

namespace sidh {

template <Field F>
class Curve;

namespace detail {

/// [2]P on the curve with (A + 2)/4 = a24/c24 (Costello-Longa-Naehrig 2016, section 3), but for its two
/// products with those constants, which a ladder takes beside others.
template <Field F>
struct Doubling {
  explicit Doubling(const Hadamard<F>& p)
      : squares{squares_as<HadamardSquares<F>>(p.sum, p.difference)},
        cross{lazy(squares.sum) - squares.difference} {}

  /// From c24 (X - Z)^2 and a24 4XZ.
  [[nodiscard]] Point<F> finish(const F& scaled, const F& scaled_cross) const {
    return products_as<Point<F>>(squares.sum, scaled, cross, scaled_cross + lazy(scaled));
  }

  HadamardSquares<F> squares;
  LazySum<F> cross;  // 4XZ
};

/// In 4M + 2S, or 3M + 2S if c24 is One.
template <Field F, class C24>
Point<F> doubled(const Hadamard<F>& p, const F& a24, const C24& c24) {
  const Doubling<F> doubling{p};
  const auto [scaled, scaled_cross] = products(c24, doubling.squares.difference, a24, doubling.cross);
  return doubling.finish(scaled, scaled_cross);
}

/// [3]P on the curve (A + 2C : A - 2C), in 7M + 5S (Costello and Hisil 2017).
template <Field F>
Point<F> tripled(const Point<F>& p, const F& plus, const F& minus) {
  const auto [sum, difference] = hadamard_squares(p.x, p.z);
  const auto [scaled_sum, scaled_difference] = products(plus, sum, minus, difference);
  const auto [low, four_xx] = product_and_square(scaled_difference, difference, lazy(p.x) + p.x);
  const auto mixed = lazy(four_xx) - (lazy(sum) + difference);  // 2(X^2 - Z^2)
  const auto [high, odd] = products(scaled_sum, sum, lazy(scaled_sum) - scaled_difference, mixed);
  const auto even = lazy(low) - high;
  const auto [above, below] = squares(even + odd, even - odd);
  return products_as<Point<F>>(p.x, above, p.z, below);
}

/// x^3 + Ax^2 + x.
template <Field F>
F cubic(const F& a, const F& x) {
  return x * (x * (lazy(x) + a) + F::one());
}

template <Field F>
Fraction<F> j_of(const Curve<F>& curve) {
  const F cc = curve.four_c().square();
  const F discriminant = times<16>(curve.a_plus_2c() * curve.a_minus_2c());  // (A^2 - 4) (4C)^2
  const F base = discriminant + cc;                                          // (A^2 - 3) (4C)^2
  return {times<256>(base.square() * base), discriminant * cc.square()};
}

}  // namespace detail

/// The curve with coefficient A/C, held projectively so that isogenies need no inversion.
template <Field F>
class Curve {
 public:
  /// From (A + 2C : A - 2C).
  [[gnu::noinline]] Curve(detail::Unchecked /*tag*/, const F& plus, const F& minus)
      : plus_{plus}, minus_{minus}, four_c_{plus - minus} {}

  /// Refuses A = ±2 as singular_curve.
  static Result<Curve> from_coefficient(const F& a) { return from_fraction(a, F::one()); }

  /// The curve with the coefficient a/c, in no inversion. Refuses c = 0 too.
  static Result<Curve> from_fraction(const F& a, const F& c) {
    Curve curve{detail::Unchecked{}, a + c + c, a - c - c};
    if ((curve.plus_ * curve.minus_ * c).is_zero().reveal()) return Error::singular_curve;
    return curve;
  }

  /// The one curve on which the three values are x(P), x(Q) and x(P - Q), or singular_curve
  /// (Costello-Longa-Naehrig 2016, remark 4).
  static Result<Curve> from_basis(const Basis<F>& basis) {
    const auto& [u, v, w] = basis;
    const F uv = u * v;
    const F c = detail::times<4>(uv * w);
    return from_fraction((F::one() - uv - (u + v) * w).square() - c * (u + v + w), c);
  }

  /// A curve with this j-invariant, always the same one, or not_square if none has a Montgomery model over F.
  /// It is for a public j. weierstrass.hpp defines it.
  static Result<Curve> from_j_invariant(const F& j);

  static Curve select(Choice choice, const Curve& if_set, const Curve& otherwise) {
    return {detail::Unchecked{}, F::select(choice, if_set.plus_, otherwise.plus_),
            F::select(choice, if_set.minus_, otherwise.minus_)};
  }

  /// The curve with the coefficient -A, which has -x for each abscissa x. Where -1 is no square, as over Fp
  /// for p = 3 mod 4, it is the quadratic twist.
  [[nodiscard]] Curve twist() const { return {detail::Unchecked{}, minus_, plus_}; }

  /// The affine A. It costs an inversion.
  [[nodiscard]] F coefficient() const { return detail::times<2>(plus_ + minus_) * four_c_.inverse(); }

  /// 256 (A^2 - 3)^3 / (A^2 - 4).
  [[nodiscard]] F j_invariant() const { return detail::j_of(*this).value(); }

  /// The j-invariant as x/z, which saves the inversion. This Point is no point of the curve.
  [[nodiscard]] Point<F> j_fraction() const {
    const auto [numerator, denominator] = detail::j_of(*this);
    return {numerator, denominator};
  }

  [[nodiscard]] const F& a_plus_2c() const SIDH_DETAIL_VIEWED { return plus_; }
  [[nodiscard]] const F& a_minus_2c() const SIDH_DETAIL_VIEWED { return minus_; }
  [[nodiscard]] const F& four_c() const SIDH_DETAIL_VIEWED { return four_c_; }

  /// [2]P, in 4M + 2S.
  [[nodiscard]] Point<F> doubled(const Point<F>& p) const { return doubled(detail::Hadamard{p}); }
  [[nodiscard]] Point<F> doubled(const detail::Hadamard<F>& p) const {
    return detail::doubled(p, plus_, four_c_);
  }

  /// [2^count]P. A long run begins with an inversion, which saves a multiplication in each doubling.
  [[nodiscard]] Point<F> doubled(const Point<F>& p, std::size_t count) const
    requires InvertibleField<F>;

  /// [3]P, in 7M + 5S.
  [[nodiscard]] Point<F> tripled(const Point<F>& p) const { return detail::tripled(p, plus_, minus_); }

  /// Whether the two have one coefficient. Isomorphic curves may differ.
  friend bool operator==(const Curve& a, const Curve& b) {
    return detail::equal<F>(a.plus_ * b.minus_, b.plus_ * a.minus_).reveal();
  }

 private:
  F plus_;
  F minus_;
  F four_c_;
};

namespace detail {

/// A curve whose coefficient is affine, which makes its points cheaper to multiply.
template <Field F>
struct AffineCurve {
  F a24;  // (A + 2)/4

  [[nodiscard]] F coefficient() const { return times<4>(a24) - times<2>(F::one()); }

  [[gnu::noinline, nodiscard]] Curve<F> projective() const { return {Unchecked{}, a24, a24 - F::one()}; }

  /// [2]P, in 3M + 2S.
  [[nodiscard]] Point<F> doubled(const Point<F>& p) const { return doubled(Hadamard{p}); }
  [[nodiscard]] Point<F> doubled(const Hadamard<F>& p) const { return detail::doubled(p, a24, One{}); }

  /// [3]P, in 5M + 6S (Zanon et al. 2018, algorithm 7.1, with the 4 that its line 3 lacks).
  [[nodiscard]] Point<F> tripled(const Point<F>& p) const {
    const F xx = p.x.square();
    const F zz = p.z.square();
    const auto squares = lazy(xx) + zz;
    const F difference = (lazy(p.x) - p.z).square();
    const auto twice_xz = squares - difference;
    const auto quadratic =
        Small<4>{} * (Small<2>{} * lazy(a24 * twice_xz) + difference);  // 4(X^2 + AXZ + Z^2)
    const F quartic = (lazy(xx) - zz).square();
    return {p.x * (lazy(zz * quadratic) - quartic).square(), p.z * (lazy(xx * quadratic) - quartic).square()};
  }
};

template <Field F>
const Curve<F>& projective(const Curve<F>& curve SIDH_DETAIL_VIEWED) {
  return curve;
}

template <Field F>
Curve<F> projective(const AffineCurve<F>& curve) {
  return curve.projective();
}

/// a24 and c24.
template <Field F>
Both<const F&, const F&> doubling_constants(const Curve<F>& curve SIDH_DETAIL_VIEWED) {
  return {curve.a_plus_2c(), curve.four_c()};
}

template <Field F>
Both<const F&, One> doubling_constants(const AffineCurve<F>& curve SIDH_DETAIL_VIEWED) {
  return {curve.a24, {}};
}

inline constexpr std::size_t products_per_inversion = 48;

/// It costs an inversion.
template <Field F>
AffineCurve<F> to_affine(const Curve<F>& curve) {
  return {curve.a_plus_2c() * curve.four_c().inverse()};
}

}  // namespace detail

template <Field F>
Point<F> Curve<F>::doubled(const Point<F>& p, std::size_t count) const
  requires InvertibleField<F>
{
  const auto repeat = [&](const auto& model) {
    Point<F> multiple = p;
    for (std::size_t k = 0; k < count; ++k) multiple = model.doubled(multiple);
    return multiple;
  };
  return count > detail::products_per_inversion ? repeat(detail::to_affine(*this)) : repeat(*this);
}

}  // namespace sidh
