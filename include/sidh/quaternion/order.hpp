// The maximal order O0 = <1, i, (i + j)/2, (1 + k)/2>, and left ideals.
//
// O0 is the endomorphism ring of y^2 = x^3 + x. With omega = (i + j)/2, it is Z[i] + Z[i] omega. So each of
// its left ideals has a basis of two elements over Z[i].
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>

#include "lattice.hpp"

namespace sidh {

inline Lattice standard_order(const QuaternionAlgebra& algebra) {
  detail::Hermite<4> twice;
  twice.add({2, 0, 0, 0});
  twice.add({0, 2, 0, 0});
  twice.add({0, 1, 1, 0});
  twice.add({1, 0, 0, 1});
  return {{}, algebra, twice, 2};
}

namespace detail {

/// The g and h of g + h omega, or not_in_order.
inline Result<std::array<Gaussian, 2>> gaussian_coordinates(const Quaternion& x) {
  if (x.denominator() > 2) return Error::not_in_order;
  const Gaussian h = x.w({}) * (2 / x.denominator());
  const Gaussian twice_g = x.z({}) * (2 / x.denominator()) - h * Gaussian{0, 1};
  if (twice_g.re.is_odd() || twice_g.im.is_odd()) return Error::not_in_order;
  return std::array{twice_g / 2, h};
}

/// The left ideal that n and some elements of the order generate, for n > 0.
inline Lattice generated_ideal(const Lattice& order, const Integer& n,
                               std::initializer_list<Quaternion> generators) {
  const Integer& denominator = order.denominator({});
  const std::array basis = order.basis();
  Hermite<4> numerators;
  for (const Quaternion& x : basis) numerators.add(over(x * n, denominator));
  for (const Quaternion& generator : generators) {
    for (const Quaternion& x : basis) numerators.add(over(x * generator, denominator));
  }
  return {{}, order.algebra(), numerators, denominator};
}

inline bool is_left_ideal(const Lattice& order, const Lattice& ideal) {
  return order.contains(ideal) && order * ideal == ideal;
}

/// The norm of an ideal that lies in an order.
inline Integer degree_of(const Lattice& ideal) { return ideal.norm().numerator; }

/// The ideal of O0 that kills a point, from what 1, i, omega and i omega make of that point: their
/// coordinates in any basis of the n-torsion.
inline Lattice annihilator(const QuaternionAlgebra& algebra, std::span<const Row<2>, 4> images,
                           const Integer& n) {
  Hermite<6> graph;  // of the map from twice O0 to those coordinates
  graph.add({2 * n, 0, 0, 0, 0, 0});
  graph.add({0, 2 * n, 0, 0, 0, 0});
  graph.add({0, n, n, 0, 0, 0});
  graph.add({n, 0, 0, n, 0, 0});
  graph.add({0, 0, 0, 0, n, 0});
  graph.add({0, 0, 0, 0, 0, n});
  graph.add({2, 0, 0, 0, images[0][0], images[0][1]});
  graph.add({0, 2, 0, 0, images[1][0], images[1][1]});
  graph.add({0, 1, 1, 0, images[2][0], images[2][1]});
  graph.add({-1, 0, 0, 1, images[3][0], images[3][1]});
  return {{}, algebra, graph, 2};
}

}  // namespace detail

/// O alpha + O n. The errors are out_of_range unless n is positive, and not_in_order unless O is an order
/// that holds alpha.
inline Result<Lattice> left_ideal(const Lattice& order, const Quaternion& alpha, const Integer& n) {
  if (n < 1) return Error::out_of_range;
  if (!order.contains(alpha) || !order.contains(order.algebra()(1)) || order * order != order)
    return Error::not_in_order;
  return detail::generated_ideal(order, n, {alpha});
}

}  // namespace sidh
