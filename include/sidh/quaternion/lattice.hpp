// Lattices of quaternions. Orders and ideals are lattices.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <stdexcept>

#include "algebra.hpp"
#include "hermite.hpp"

namespace sidh {
namespace detail {

/// The numerators of x over a multiple of its denominator.
inline Row<4> over(const Quaternion& x, const Integer& denominator) {
  Row<4> row = x.numerators();
  if (const Integer factor = denominator / x.denominator(); factor != 1) {
    for (Integer& entry : row) entry *= factor;
  }
  return row;
}

}  // namespace detail

/// A subgroup of rank 4. It is held as Hermite's basis over the least denominator, so equal lattices are
/// equal values. To mix two algebras, or to multiply by zero, throws std::invalid_argument.
class Lattice {
  using Row = detail::Row<4>;
  using Rows = std::array<Row, 4>;

 public:
  /// Of rank 4, from the first four rows and columns of a normal form.
  template <std::size_t N>
  Lattice(detail::Unchecked /*tag*/, const QuaternionAlgebra& algebra, detail::Hermite<N>& numerators,
          const Integer& denominator)
      : algebra_{algebra} {
    const auto& rows = numerators.rows(4);
    Integer common = denominator;
    for (std::size_t k = 4; k-- > 0;) {
      for (const Integer& entry : rows[k]) common = detail::gcd(entry, common);
    }
    for (std::size_t k = 0; k < 4; ++k) {
      for (std::size_t column = 0; column <= k; ++column) rows_[k][column] = rows[k][column] / common;
    }
    denominator_ = denominator / common;
  }

  /// It is out_of_range unless they span the whole algebra.
  static Result<Lattice> spanned_by(std::span<const Quaternion> generators) {
    if (generators.empty()) return Error::out_of_range;
    const QuaternionAlgebra& algebra = generators[0].algebra();
    Integer denominator = 1;
    for (const Quaternion& x : generators) {
      detail::common_algebra(algebra, x.algebra());
      denominator *= x.denominator() / detail::gcd(x.denominator(), denominator);
    }
    detail::Hermite<4> numerators;
    for (const Quaternion& x : generators) numerators.add(detail::over(x, denominator));
    if (std::ranges::count(numerators.rows(0), Row{}) > 0) return Error::out_of_range;
    return Lattice{{}, algebra, numerators, denominator};
  }

  [[nodiscard]] const QuaternionAlgebra& algebra() const SIDH_DETAIL_VIEWED { return algebra_; }

  /// Hermite's: the first element is rational, the second lies in Q(i), and the third has no k.
  [[nodiscard]] std::array<Quaternion, 4> basis() const {
    return {element(0), element(1), element(2), element(3)};
  }

  [[nodiscard]] const Rows& rows(detail::Unchecked /*tag*/) const SIDH_DETAIL_VIEWED { return rows_; }
  [[nodiscard]] const Integer& denominator(detail::Unchecked /*tag*/) const SIDH_DETAIL_VIEWED {
    return denominator_;
  }

  /// The greatest common divisor of its elements' reduced norms. For an ideal, it is the degree of its
  /// isogeny.
  [[nodiscard]] Rational norm() const {
    Integer common;
    for (std::size_t k = 0; k < 4; ++k) {
      for (std::size_t l = 0; l <= k; ++l)
        common = detail::gcd(dot({}, rows_[k], rows_[l]) * (l < k ? 2 : 1), common);
    }
    return detail::lowest_terms(common, denominator_ * denominator_);
  }

  /// The bilinear form of the reduced norm, on numerators.
  [[nodiscard]] Integer dot(detail::Unchecked /*tag*/, const Row& x, const Row& y) const {
    return x[0] * y[0] + x[1] * y[1] + algebra_.prime() * (x[2] * y[2] + x[3] * y[3]);
  }

  [[nodiscard]] bool contains(const Quaternion& x) const {
    if (x.algebra() != algebra_ || denominator_ % x.denominator() != 0) return false;
    Row rest = detail::over(x, denominator_);
    for (std::size_t k = 4; k-- > 0;) detail::subtract_multiple(rest, rest[k] / rows_[k][k], rows_[k]);
    return rest == Row{};
  }

  [[nodiscard]] bool contains(const Lattice& other) const {
    return std::ranges::all_of(other.basis(), [&](const Quaternion& x) { return contains(x); });
  }

  [[nodiscard]] Lattice conjugate() const {
    return image(denominator_, [](const Quaternion& x) { return x.conjugate(); });
  }

  /// Of the pairs (x, x + y), with x in one lattice and y in the other, those that end in 0 (Zassenhaus).
  [[nodiscard]] Lattice intersection(const Lattice& other) const {
    const Integer denominator = denominator_ * other.denominator_;
    detail::Hermite<8> pairs;
    for (std::size_t k = 0; k < 4; ++k) {
      const auto [a, b, c, d] = detail::over(element(k), denominator);
      const auto [e, f, g, h] = detail::over(other.element(k), denominator);
      pairs.add({0, 0, 0, 0, e, f, g, h});
      pairs.add({a, b, c, d, a, b, c, d});
    }
    return {{}, detail::common_algebra(algebra_, other.algebra_), pairs, denominator};
  }

  /// The x with Lx in L. For a left ideal of O0, it is the endomorphism ring of the isogeny's codomain.
  [[nodiscard]] Lattice right_order() const {
    Lattice order = element(0).inverse() * *this;
    for (std::size_t k = 1; k < 4; ++k) order = order.intersection(element(k).inverse() * *this);
    return order;
  }

  /// The x with xL in L.
  [[nodiscard]] Lattice left_order() const { return conjugate().right_order(); }

  friend Lattice operator+(const Lattice& a, const Lattice& b) {
    const Integer denominator = a.denominator_ * b.denominator_;
    detail::Hermite<4> numerators;
    for (std::size_t k = 0; k < 4; ++k) {
      for (const Lattice* term : {&a, &b}) numerators.add(detail::over(term->element(k), denominator));
    }
    return {{}, detail::common_algebra(a.algebra_, b.algebra_), numerators, denominator};
  }

  friend Lattice operator*(const Lattice& a, const Lattice& b) {
    const Integer denominator = a.denominator_ * b.denominator_;
    const std::array right = b.basis();
    detail::Hermite<4> numerators;
    for (const Quaternion& x : a.basis()) {
      for (const Quaternion& y : right) numerators.add(detail::over(x * y, denominator));
    }
    return {{}, a.algebra_, numerators, denominator};
  }

  friend Lattice operator*(const Lattice& a, const Quaternion& y) {
    return a.image(a.denominator_ * y.denominator(), [&](const Quaternion& x) { return x * y; });
  }
  friend Lattice operator*(const Quaternion& y, const Lattice& a) {
    return a.image(a.denominator_ * y.denominator(), [&](const Quaternion& x) { return y * x; });
  }

  friend bool operator==(const Lattice&, const Lattice&) = default;

 private:
  [[nodiscard]] Quaternion element(std::size_t k) const {
    const auto& [a, b, c, d] = rows_[k];
    return algebra_(a, b, c, d, denominator_);
  }

  template <class Linear>
  [[nodiscard]] Lattice image(const Integer& denominator, Linear map) const {
    detail::Hermite<4> numerators;
    for (std::size_t k = 0; k < 4; ++k) {
      const Quaternion x = map(element(k));
      if (x.is_zero()) detail::fail<std::invalid_argument>("A lattice cannot be multiplied by zero.");
      numerators.add(detail::over(x, denominator));
    }
    return {{}, algebra_, numerators, denominator};
  }

  QuaternionAlgebra algebra_;
  Rows rows_;
  Integer denominator_;
};

}  // namespace sidh
