// Curves, points and bases as text. Printing is not constant time.
//
// Each operator is generic in the character type, which gives way to one that a program has written for
// std::ostream.
#pragma once

#include <iosfwd>

#include "curve.hpp"
#include "full_point.hpp"
#include "point.hpp"

namespace sidh {

/// "y^2 = x^3 + (A)*x^2 + x".
template <class Char, class Traits, InvertibleField F>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Curve<F>& curve) {
  return out << "y^2 = x^3 + (" << curve.coefficient() << ")*x^2 + x";
}

/// The same, after "(B)*" unless B = 1.
template <class Char, class Traits, InvertibleField F>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const FullCurve<F>& curve) {
  if (!detail::equal(curve.b(), F::one()).reveal()) out << "(" << curve.b() << ")*";
  return out << curve.kummer();
}

/// The abscissa, "identity", or "undefined" for (0 : 0).
template <class Char, class Traits, InvertibleField F>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Point<F>& p) {
  if (const auto x = p.abscissa()) return out << *x;
  return out << (p.is_identity().reveal() ? "identity" : "undefined");
}

/// "(x, y)", "identity" or "undefined".
template <class Char, class Traits, InvertibleField F>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const FullPoint<F>& p) {
  if (const auto affine = p.normalized()) return out << "(" << affine->x << ", " << affine->y << ")";
  return out << p.kummer();
}

/// "[p, q, difference]".
template <class Char, class Traits, Field F>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Basis<F>& basis) {
  return out << "[" << basis.p << ", " << basis.q << ", " << basis.difference << "]";
}

}  // namespace sidh
