// Kummer surfaces in theta coordinates of level 2 (Gaudry 2007; Dartois, Maino, Pope and Robert 2024).
//
// A point of an abelian surface, up to its sign, has four projective coordinates. Those of the identity, the
// null point (a : b : c : d), determine the surface. Their Hadamard transform H gives the dual coordinates.
// Translation by a point of order 2 only permutes the coordinates and changes their signs.
//
// The coordinates single out one (2, 2)-isogeny f: the one whose kernel only changes signs. If P has the
// coordinates p, and the codomain has the dual null point (A : B : C : D), then coordinate by coordinate
//
//     (the dual coordinates of f(P)) * (A : B : C : D) = H(p^2).
//
// So H(p^2) is the image of P but for four constants. These files call it the unscaled image, and call the
// constants (1/A : 1/B : 1/C : 1/D) the scale. Every formula begins with p^2, so a chain keeps its points as
// squares, and a point that is both doubled and mapped is squared only once.
#pragma once

#include <array>
#include <cstddef>

#include "../field/paired_field.hpp"

namespace sidh::detail {

/// T is a field, or an unreduced sum in one.
template <class T>
using Theta = std::array<T, 4>;

/// (x + y + z + t : x - y + z - t : x + y - z - t : x - y - z + t). It is its own projective inverse.
template <Field F>
auto hadamard(const Theta<F>& p) {
  const auto a = lazy_if_roomy(p[0]) + p[1];
  const auto b = lazy_if_roomy(p[0]) - p[1];
  const auto c = lazy_if_roomy(p[2]) + p[3];
  const auto d = lazy_if_roomy(p[2]) - p[3];
  return std::array{lazy(a) + c, lazy(b) + d, lazy(a) - c, lazy(b) - d};
}

template <Field F, class T>
Theta<F> reduced(const Theta<T>& p) {
  return {p[0], p[1], p[2], p[3]};
}

/// {ab, cd, ef, gh}. A paired field takes them two at a time, and any other writes each where it belongs.
template <Field F, class A, class B>
[[gnu::always_inline]] inline Theta<F> four_products(const A& a, const B& b, const A& c, const B& d,
                                                     const A& e, const B& f, const A& g, const B& h) {
  if constexpr (Paired<F>) {
    const auto [ab, cd] = products(a, b, c, d);
    const auto [ef, gh] = products(e, f, g, h);
    return {ab, cd, ef, gh};
  } else {
    return {lazy(a) * b, lazy(c) * d, lazy(e) * f, lazy(g) * h};
  }
}

template <class T>
auto squared(const Theta<T>& p) {
  if constexpr (Paired<T>) {
    const auto [x, y] = squares(p[0], p[1]);
    const auto [z, t] = squares(p[2], p[3]);
    return std::array{x, y, z, t};
  } else {
    return std::array{p[0].square(), p[1].square(), p[2].square(), p[3].square()};
  }
}

template <class T, Field F>
Theta<F> scaled(const Theta<T>& p, const Theta<F>& scale) {
  return four_products<F>(p[0], scale[0], p[1], scale[1], p[2], scale[2], p[3], scale[3]);
}

/// (1/x : 1/y : 1/z : 1/t), in 6M.
template <Field F, class T>
Theta<F> reciprocal(const Theta<T>& p) {
  const auto [low, high] = products(p[0], p[1], p[2], p[3]);
  return four_products<F>(high, p[1], high, p[0], low, p[3], low, p[2]);
}

/// Whether the point of which this is the reciprocal has no coordinate zero.
template <Field F>
Choice has_no_zero(const Theta<F>& reciprocal) {
  return !(reciprocal[2].is_zero() | reciprocal[3].is_zero());
}

template <Field F>
Theta<F> select(Choice choice, const Theta<F>& if_set, const Theta<F>& otherwise) {
  const auto at = [&](std::size_t i) -> F { return F::select(choice, if_set[i], otherwise[i]); };
  return {at(0), at(1), at(2), at(3)};
}

/// The unscaled image under the next step, from dual coordinates.
template <Field F>
Theta<F> next_unscaled_image(const Theta<F>& dual) {
  return reduced<F>(hadamard(squared(hadamard(dual))));
}

// The two formulas on which a chain spends its time. They take and give squares. A Block is a Theta, or
// several points in vector lanes (lanes.hpp).

/// f(P), in 4M + 4S.
template <class Block>
void map_in_place(Block& p, const Block& scale) {
  const auto dual = hadamard(scaled(hadamard(p), scale));
  rebuild(p, [&] { return squared(dual); });
}

/// The reciprocals of the null point's squares, and of their transform (A^2 : B^2 : C^2 : D^2).
template <class Block>
struct DoublingConstants {
  Block null;
  Block dual;
};

/// [2]P, which is f and then its dual, in 8M + 8S.
template <class Block>
void double_in_place(Block& p, const DoublingConstants<Block>& constants) {
  const Block squares = squared(hadamard(scaled(squared(hadamard(p)), constants.dual)));
  rebuild(p, [&] { return scaled(squares, constants.null); });
}

}  // namespace sidh::detail
