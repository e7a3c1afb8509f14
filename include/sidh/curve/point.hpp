// Points of the Kummer line: a curve point up to sign, known by its abscissa.
#pragma once

#include <array>

#include "../core/result.hpp"
#include "../field/field.hpp"
#include "../field/fraction.hpp"

namespace sidh {

template <Field F>
struct Point;

namespace detail {

/// Whether P is not (0 : 0).
template <Field F>
Choice is_point(const Point<F>& p) {
  return !(p.x.is_zero() & p.z.is_zero());
}

/// P if the arguments that it came from were valid, and otherwise (0 : 0).
template <Field F>
Point<F> point_if(Choice valid, const Point<F>& p) {
  return Point<F>::select(valid, p, {F{}, F{}});
}

/// Whether two points, neither of them (0 : 0), have one abscissa.
template <Field F>
Choice same_point(const Point<F>& p, const Point<F>& q) {
  return equal<F>(p.x * q.z, q.x * p.z);
}

}  // namespace detail

/// The abscissa x/z. The identity has z = 0. A formula that is given points outside its domain
/// returns (0 : 0), which is no point: it has no abscissa, equals nothing and is no kernel.
template <Field F>
struct Point {
  F x;
  F z = F::one();

  static Point identity() { return {F::one(), F{}}; }

  Choice is_identity() const { return z.is_zero() & !x.is_zero(); }

  /// x/z, or point_at_infinity.
  Result<F> abscissa() const {
    if (z.is_zero().reveal()) return Error::point_at_infinity;
    return x * z.inverse();
  }

  static Point select(Choice choice, const Point& if_set, const Point& otherwise) {
    return {F::select(choice, if_set.x, otherwise.x), F::select(choice, if_set.z, otherwise.z)};
  }

  friend bool operator==(const Point& p, const Point& q) {
    return (detail::same_point(p, q) & detail::is_point(p) & detail::is_point(q)).reveal();
  }
};

/// Two points by the abscissas x(P), x(Q) and x(P - Q), which fix them up to a common sign.
template <Field F>
struct Basis {
  F p;
  F q;
  F difference;
};

namespace detail {

/// The Hadamard transform of a point, (X + Z, X - Z), with which most formulas begin.
template <Field F>
struct Hadamard {
  Hadamard() = default;
  explicit Hadamard(const Point<F>& p) : sum{lazy(p.x) + p.z}, difference{lazy(p.x) - p.z} {}

  LazySum<F> sum;
  LazySum<F> difference;
};

/// p = formula(Hadamard{p}), with no copy.
template <Field F, class Formula>
[[gnu::always_inline]] inline void apply_in_place(Point<F>& p, const Formula& formula) {
  const Hadamard hadamard{p};
  rebuild(p, [&] { return formula(hadamard); });
}

template <Field F>
struct HadamardSquares {
  F sum;         // (u + v)^2
  F difference;  // (u - v)^2
};

/// Most formulas end with this.
template <Field F, class V>
HadamardSquares<F> hadamard_squares(const F& u, const V& v) {
  return squares_as<HadamardSquares<F>>(lazy(u) + v, lazy(u) - v);
}

/// The factors by which P + Q differs from the reciprocal of P - Q, in 2M + 2S (Montgomery 1987).
template <Field F>
HadamardSquares<F> differential_factors(const Hadamard<F>& p, const Hadamard<F>& q) {
  const auto [u, v] = products(p.difference, q.sum, p.sum, q.difference);
  return hadamard_squares<F>(u, v);
}

/// P + Q from P - Q = (x : z), in 4M + 2S, or 3M + 2S if x or z is One.
template <Field F, class X, class Z>
Point<F> differential_sum(const Hadamard<F>& p, const Hadamard<F>& q, const X& x, const Z& z) {
  const auto [sum, difference] = differential_factors(p, q);
  return products_as<Point<F>>(z, sum, x, difference);
}

/// In one inversion. If one of the three is the identity, all their abscissas come out as zero.
template <InvertibleField F>
Basis<F> to_basis(const std::array<Point<F>, 3>& points) {
  const auto inverses = invert_all(std::array{points[0].z, points[1].z, points[2].z});
  return {points[0].x * inverses[0], points[1].x * inverses[1], points[2].x * inverses[2]};
}

/// The same, or point_at_infinity.
template <InvertibleField F>
Result<Basis<F>> checked_basis(const std::array<Point<F>, 3>& points) {
  if ((points[0].z.is_zero() | points[1].z.is_zero() | points[2].z.is_zero()).reveal())
    return Error::point_at_infinity;
  return to_basis(points);
}

template <Field F>
void swap_if(Choice choice, Point<F>& p, Point<F>& q) {
  swap_if(choice, p.x, q.x);
  swap_if(choice, p.z, q.z);
}

}  // namespace detail

/// P + Q from P, Q and P - Q, or (0 : 0) if P - Q is the identity or (0, 0). Any three abscissas are
/// those of P, Q and P - Q on some curve, so it cannot notice a wrong one; Curve::from_basis() can.
template <Field F>
Point<F> differential_add(const Point<F>& p, const Point<F>& q, const Point<F>& difference) {
  return detail::differential_sum(detail::Hadamard{p}, detail::Hadamard{q}, difference.x, difference.z);
}

}  // namespace sidh
