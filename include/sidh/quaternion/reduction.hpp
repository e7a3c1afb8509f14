// Short vectors of any lattice, under the reduced norm.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "lattice.hpp"

namespace sidh {
namespace detail {

/// A basis after the algorithm of Lenstra, Lenstra and Lovász, in de Weger's form, which has only integers
/// (Cohen, algorithm 2.6.7). Lengths are measured by the trace form over the lattice's norm. So the square of
/// a length is twice the *degree* nrd(x)/nrd(L), which is that of the isogeny that x stands for.
///
/// With b*(k) for the part of b(k) orthogonal to those before it, d[k + 1] = d[k] |b*(k)|^2, and the
/// coefficient of b*(l) in b(k) is lambda[k][l]/d[l + 1].
class ReducedLattice {
 public:
  explicit ReducedLattice(const Lattice& lattice)
      : algebra_{lattice.algebra()}, denominator_{lattice.denominator({})}, basis_{lattice.rows({})} {
    const Rational norm = lattice.norm();
    const Integer unit = norm.numerator * denominator_ * denominator_ / norm.denominator;
    for (std::size_t k = 0; k < 4; ++k) {
      for (std::size_t l = 0; l <= k; ++l) {
        Integer entry = 2 * lattice.dot({}, basis_[k], basis_[l]) / unit;
        for (std::size_t m = 0; m < l; ++m)
          entry = (d_[m + 1] * entry - lambda_[k][m] * lambda_[l][m]) / d_[m];
        (l < k ? lambda_[k][l] : d_[k + 1]) = entry;
      }
    }
    for (std::size_t k = 1; k < 4;) {
      shorten(k, k - 1);
      if (exchange_if_shorter(k)) {
        k = std::max<std::size_t>(k - 1, 1);
        continue;
      }
      for (std::size_t l = k - 1; l-- > 0;) shorten(k, l);
      ++k;
    }
  }

  [[nodiscard]] Quaternion element(const Row<4>& coefficients) const {
    Row<4> sum;
    for (std::size_t k = 0; k < 4; ++k) subtract_multiple(sum, -coefficients[k], basis_[k]);
    return algebra_(sum[0], sum[1], sum[2], sum[3], denominator_);
  }

  /// A box of lattice points that holds all those up to some degree. Its edges follow the b*(k), so that
  /// about three tenths of it lie in that ball. Each point has one offset below each width.
  class Box {
   public:
    Box(const ReducedLattice& lattice SIDH_DETAIL_VIEWED, const Integer& degree) : lattice_{&lattice} {
      for (std::size_t k = 0; k < 4; ++k) {
        radii_[k] = floor_root(2 * degree * lattice.d_[k] * lattice.d_[k + 1]);
        widths_[k] = 2 * radii_[k] / lattice.d_[k + 1] + 1;
      }
    }

    [[nodiscard]] const Row<4>& widths() const SIDH_DETAIL_VIEWED { return widths_; }

    [[nodiscard]] Quaternion at(Row<4> offsets) const {
      // Each coefficient starts where the later ones leave the face of the box.
      for (std::size_t k = 4; k-- > 0;) {
        Integer reach = radii_[k];
        for (std::size_t l = k + 1; l < 4; ++l) reach += lattice_->lambda_[l][k] * offsets[l];
        offsets[k] -= floor_quotient(reach, lattice_->d_[k + 1]);
      }
      return lattice_->element(offsets);
    }

   private:
    const ReducedLattice* lattice_;
    Row<4> radii_;
    Row<4> widths_;
  };

 private:
  /// Takes the nearest multiple of b(l) off b(k).
  void shorten(std::size_t k, std::size_t l) {
    const Integer q = nearest_quotient(lambda_[k][l], d_[l + 1]);
    if (q == 0) return;
    subtract_multiple(basis_[k], q, basis_[l]);
    subtract_multiple(lambda_[k], q, lambda_[l]);
    lambda_[k][l] -= q * d_[l + 1];
  }

  /// Exchanges b(k - 1) and b(k), if that takes a hundredth off d[k].
  bool exchange_if_shorter(std::size_t k) {
    const Integer& lambda = lambda_[k][k - 1];
    const Integer shorter = (d_[k - 1] * d_[k + 1] + lambda * lambda) / d_[k];
    if (100 * shorter >= 99 * d_[k]) return false;
    std::swap(basis_[k], basis_[k - 1]);
    for (std::size_t l = 0; l + 1 < k; ++l) std::swap(lambda_[k][l], lambda_[k - 1][l]);
    for (std::size_t m = k + 1; m < 4; ++m) {
      const Integer old = lambda_[m][k];
      lambda_[m][k] = (d_[k + 1] * lambda_[m][k - 1] - lambda * old) / d_[k];
      lambda_[m][k - 1] = (shorter * old + lambda * lambda_[m][k]) / d_[k + 1];
    }
    d_[k] = shorter;
    return true;
  }

  QuaternionAlgebra algebra_;
  Integer denominator_;
  std::array<Row<4>, 4> basis_;
  std::array<Row<3>, 4> lambda_;
  Row<5> d_{1};
};

}  // namespace detail

/// An LLL-reduced basis. The norm of its first element is less than 2.5 times the least.
inline std::array<Quaternion, 4> reduced_basis(const Lattice& lattice) {
  const detail::ReducedLattice reduced{lattice};
  return {reduced.element({1}), reduced.element({0, 1}), reduced.element({0, 0, 1}),
          reduced.element({0, 0, 0, 1})};
}

/// Whether b is a times some quaternion. Two left ideals of O0 are if their isogenies end on isomorphic
/// curves.
inline bool are_equivalent(const Lattice& a, const Lattice& b) {
  // At each prime, any lattice is one of its elements times a part of a maximal order that holds 1. So
  // conj(a) a/nrd(a) holds 1 and has the norm 1, and that quaternion has the degree 1 in conj(a) b/nrd(a).
  const Rational norm = a.norm();
  const detail::ReducedLattice reduced{a.conjugate() * b *
                                       a.algebra()(norm.denominator, 0, 0, 0, norm.numerator)};
  const detail::ReducedLattice::Box box{reduced, 1};
  for (detail::Row<4> offsets; offsets[3] < box.widths()[3];) {
    const Quaternion x = box.at(offsets);
    if (!x.is_zero() && a * x == b) return true;
    for (std::size_t k = 0; (offsets[k] += 1) == box.widths()[k] && k < 3; ++k) offsets[k] = 0;
  }
  return false;
}

}  // namespace sidh
