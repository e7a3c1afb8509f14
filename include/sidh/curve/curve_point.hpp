// Points that know their curve, for arithmetic as on paper: P + Q and k * P.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "../core/result.hpp"
#include "../core/scalar.hpp"
#include "full_point.hpp"

namespace sidh {

/// It holds its own copy of the curve, and always lies on it. The arithmetic takes constant time. Points of
/// two curves are never equal, and their sum throws std::invalid_argument.
template <InvertibleField F>
class CurvePoint {
 public:
  /// The identity.
  explicit CurvePoint(const FullCurve<F>& curve) : CurvePoint{curve, FullPoint<F>::identity()} {}

  /// Or not_on_curve.
  static Result<CurvePoint> on(const FullCurve<F>& curve, const FullPoint<F>& point) {
    if (!detail::is_element(curve, point).reveal()) return Error::not_on_curve;
    return CurvePoint{curve, point};
  }

  [[nodiscard]] const FullCurve<F>& curve() const SIDH_DETAIL_VIEWED { return curve_; }
  [[nodiscard]] const FullPoint<F>& point() const SIDH_DETAIL_VIEWED { return point_; }

  friend CurvePoint operator+(const CurvePoint& p, const CurvePoint& q) {
    if (!p.shares_curve_with(q)) detail::fail<std::invalid_argument>("Points of two curves cannot be added.");
    return {p.curve_, detail::unchecked_sum(p.curve_, p.point_, q.point_)};
  }
  friend CurvePoint operator-(const CurvePoint& p) { return {p.curve_, -p.point_}; }
  friend CurvePoint operator-(const CurvePoint& p, const CurvePoint& q) { return p + -q; }
  friend CurvePoint& operator+=(CurvePoint& p, const CurvePoint& q) { return p = p + q; }
  friend CurvePoint& operator-=(CurvePoint& p, const CurvePoint& q) { return p = p - q; }

  friend CurvePoint operator*(const Scalar& k, const CurvePoint& p) {
    return {p.curve_, p.curve_.multiply(p.point_, k)};
  }

  /// A machine integer may be negative.
  template <std::signed_integral Integer>
  friend CurvePoint operator*(Integer k, const CurvePoint& p) {
    using Unsigned = std::make_unsigned_t<Integer>;
    const auto word = static_cast<std::uint64_t>(std::int64_t{k});
    const Choice negative = Choice::from_bit(word >> 63);
    const auto magnitude = static_cast<Unsigned>((word ^ negative.mask()) - negative.mask());
    return Scalar{magnitude} * CurvePoint{p.curve_, FullPoint<F>::select(negative, -p.point_, p.point_)};
  }

  friend bool operator==(const CurvePoint& p, const CurvePoint& q) {
    return p.shares_curve_with(q) && p.point_ == q.point_;
  }

 private:
  CurvePoint(const FullCurve<F>& curve, const FullPoint<F>& point) : curve_{curve}, point_{point} {}

  [[nodiscard]] bool shares_curve_with(const CurvePoint& other) const {
    return (detail::equal(curve_.a(), other.curve_.a()) & detail::equal(curve_.b(), other.curve_.b()))
        .reveal();
  }

  FullCurve<F> curve_;
  FullPoint<F> point_;
};

}  // namespace sidh
