// Curves, points and bases as text. Printing is not constant time.
#pragma once

#include <iosfwd>

#include "curve.hpp"
#include "full_point.hpp"
#include "point.hpp"

namespace sidh {

/// "y^2 = x^3 + (A)*x^2 + x".
template <class Traits, InvertibleField F>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Curve<F>& curve) {
  return out << "y^2 = x^3 + (" << curve.coefficient() << ")*x^2 + x";
}

/// The same, after "(B)*" unless B = 1.
template <class Traits, InvertibleField F>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const FullCurve<F>& curve) {
  if (!detail::equal(curve.b(), F::one()).reveal()) out << "(" << curve.b() << ")*";
  return out << curve.kummer();
}

/// The abscissa, "identity", or "undefined" for (0 : 0).
template <class Traits, InvertibleField F>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Point<F>& p) {
  if (const auto x = p.abscissa()) return out << *x;
  return out << (p.is_identity().reveal() ? "identity" : "undefined");
}

/// "(x, y)", "identity" or "undefined".
template <class Traits, InvertibleField F>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const FullPoint<F>& p) {
  if (const auto affine = p.normalized()) return out << "(" << affine->x << ", " << affine->y << ")";
  return out << p.kummer();
}

/// "[p, q, difference]".
template <class Traits, Field F>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Basis<F>& basis) {
  return out << "[" << basis.p << ", " << basis.q << ", " << basis.difference << "]";
}

}  // namespace sidh
