// How quaternions and lattices cross into Python. Their algebra is that of the current prime.
#pragma once

#include <array>
#include <sidh/quaternion/lattice.hpp>

#include "wire.hpp"

namespace sidh::python {

inline QuaternionAlgebra current_algebra() { return {{}, detail::RuntimeFp::characteristic()}; }

/// Four numerators and a denominator.
template <>
struct Wire<Quaternion> {
  using Held = std::array<Integer, 5>;
  static Quaternion in(const Held& x) { return current_algebra()(x[0], x[1], x[2], x[3], x[4]); }
  static Held out(const Quaternion& x) {
    const auto [a, b, c, d] = x.numerators();
    return {a, b, c, d, x.denominator()};
  }
};

template <>
struct Wire<std::array<Quaternion, 4>> {
  using Held = std::array<Wire<Quaternion>::Held, 4>;
  static Held out(const std::array<Quaternion, 4>& basis) {
    Held held;
    std::ranges::transform(basis, held.begin(), Wire<Quaternion>::out);
    return held;
  }
};

/// Hermite's basis, so that equal lattices are equal values.
template <>
struct Wire<Lattice> {
  using Held = Wire<std::array<Quaternion, 4>>::Held;
  static Lattice in(const Held& basis) {
    const auto at = [&](std::size_t k) { return Wire<Quaternion>::in(basis[k]); };
    return value_of(Lattice::spanned_by(std::array{at(0), at(1), at(2), at(3)}));
  }
  static Held out(const Lattice& lattice) { return Wire<std::array<Quaternion, 4>>::out(lattice.basis()); }
};

template <>
struct Wire<Rational> {
  static std::array<Integer, 2> out(const Rational& x) { return {x.numerator, x.denominator}; }
};

}  // namespace sidh::python
