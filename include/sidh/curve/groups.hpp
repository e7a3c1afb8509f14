// The points of a curve as the Group of core/order.hpp and of pairing/pohlig_hellman.hpp. They are public.
#pragma once

#include <cstddef>
#include <functional>

#include "../core/natural.hpp"
#include "full_point.hpp"
#include "torsion_order.hpp"

namespace sidh::detail {

/// Up to their signs, which is enough for orders.
template <Field F>
struct KummerLine {
  using Element = Point<F>;

  static bool is_one(const Element& p) { return p.is_identity().reveal(); }
  [[nodiscard]] Element power(const Element& p, const Natural& k) const {
    return k == 0 ? Element::identity() : smooth_multiple(curve, p, Smooth{k.words()});
  }
  [[nodiscard]] Element repeated_power(const Element& p, unsigned ell, std::size_t count) const {
    return repeated_multiple(curve, p, ell, count);
  }

  Curve<F> curve;
};

template <InvertibleField F>
struct PointGroup {
  using Element = FullPoint<F>;

  static bool is_one(const Element& p) { return p.is_identity().reveal(); }
  [[nodiscard]] Element power(const Element& p, const Natural& k) const {
    return curve.multiply(p, Scalar{k}.trimmed_vartime());
  }
  [[nodiscard]] Element repeated_power(const Element& p, unsigned ell, std::size_t count) const {
    return power(p, Natural{ell}.pow(count));
  }

  [[nodiscard]] bool contains(const Element& p) const { return curve.contains(p); }
  [[nodiscard]] Element product(const Element& p, const Element& q) const {
    return unchecked_sum(curve, p, q);
  }
  static Element inverse(const Element& p) { return -p; }
  static std::size_t hash(const Element& p) { return std::hash<F>{}(p.y * p.z.inverse()); }

  FullCurve<F> curve;
};

}  // namespace sidh::detail
