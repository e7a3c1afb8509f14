// The Gaussian integers Z[i].
#pragma once

#include "euclid.hpp"

namespace sidh::detail {

struct Gaussian {
  [[nodiscard]] Gaussian conjugate() const { return {re, -im}; }
  [[nodiscard]] Integer norm() const { return dot(*this); }

  /// The real part of its product with the other's conjugate.
  [[nodiscard]] Integer dot(const Gaussian& other) const { return re * other.re + im * other.im; }

  friend Gaussian operator-(const Gaussian& a) { return {-a.re, -a.im}; }
  friend Gaussian operator+(const Gaussian& a, const Gaussian& b) { return {a.re + b.re, a.im + b.im}; }
  friend Gaussian operator-(const Gaussian& a, const Gaussian& b) { return {a.re - b.re, a.im - b.im}; }
  friend Gaussian operator*(const Gaussian& a, const Gaussian& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend Gaussian operator*(const Gaussian& a, const Integer& k) { return {a.re * k, a.im * k}; }

  /// Each part rounds towards zero.
  friend Gaussian operator/(const Gaussian& a, const Integer& k) { return {a.re / k, a.im / k}; }

  friend bool operator==(const Gaussian&, const Gaussian&) = default;

  Integer re = 0;
  Integer im = 0;
};

/// The one nearest to a/m, for m > 0.
inline Gaussian nearest_quotient(const Gaussian& a, const Integer& m) {
  return {nearest_quotient(a.re, m), nearest_quotient(a.im, m)};
}

}  // namespace sidh::detail
