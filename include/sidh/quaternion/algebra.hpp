// The quaternion algebra with i^2 = -1, j^2 = -p and k = ij = -ji.
//
// For a prime p = 3 mod 4, its maximal orders are the endomorphism rings of the supersingular curves in that
// characteristic (Deuring 1941). All of quaternion/ takes a time that depends on its values.
#pragma once

#include <array>
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "../core/gaussian.hpp"
#include "../core/large_primes.hpp"

namespace sidh {

/// A norm or a trace. The library returns it in lowest terms, with a positive denominator.
struct Rational {
  friend bool operator==(const Rational& a, const Rational& b) {
    return a.numerator * b.denominator == b.numerator * a.denominator;
  }

  Integer numerator;
  Integer denominator = 1;
};

namespace detail {

/// For a positive denominator.
inline Rational lowest_terms(const Integer& numerator, const Integer& denominator) {
  const Integer common = gcd(numerator, denominator);
  return {numerator / common, denominator / common};
}

}  // namespace detail

class Quaternion;

class QuaternionAlgebra {
 public:
  QuaternionAlgebra(detail::Unchecked /*tag*/, const Integer& p) : p_{std::make_shared<const Integer>(p)} {}

  // It has no moves, which would leave a value without its prime.
  QuaternionAlgebra(const QuaternionAlgebra&) = default;
  QuaternionAlgebra& operator=(const QuaternionAlgebra&) = default;
  ~QuaternionAlgebra() = default;

  /// It is unsupported_prime unless p is a prime that is 3 mod 4.
  static Result<QuaternionAlgebra> ramified_at(const Integer& p) {
    if (p % 4 != 3 || !detail::is_probable_prime_vartime(p)) return Error::unsupported_prime;
    return QuaternionAlgebra{{}, p};
  }

  [[nodiscard]] const Integer& prime() const SIDH_DETAIL_VIEWED { return *p_; }

  /// (a + bi + cj + dk)/denominator. The denominator 0 throws std::invalid_argument.
  Quaternion operator()(const Integer& a, const Integer& b = 0, const Integer& c = 0, const Integer& d = 0,
                        const Integer& denominator = 1) const;

  friend bool operator==(const QuaternionAlgebra& a, const QuaternionAlgebra& b) {
    return a.p_ == b.p_ || *a.p_ == *b.p_;
  }

 private:
  std::shared_ptr<const Integer> p_;
};

namespace detail {

inline const QuaternionAlgebra& common_algebra(const QuaternionAlgebra& a SIDH_DETAIL_VIEWED,
                                               const QuaternionAlgebra& b) {
  if (a != b) fail<std::invalid_argument>("Quaternions of two algebras do not mix.");
  return a;
}

}  // namespace detail

/// (z + wj)/denominator, for two Gaussian integers z and w, in lowest terms. To mix two algebras, or to
/// divide by zero, throws std::invalid_argument.
class Quaternion {
  using Gaussian = detail::Gaussian;

 public:
  Quaternion(detail::Unchecked /*tag*/, const QuaternionAlgebra& algebra, const Gaussian& z,
             const Gaussian& w, const Integer& denominator)
      : algebra_{algebra}, z_{z}, w_{w}, denominator_{denominator} {
    if (denominator == 0) detail::fail<std::invalid_argument>("A quaternion cannot be divided by zero.");
    Integer common = denominator;
    for (const Integer* part : {&w_.re, &w_.im, &z_.re, &z_.im}) common = detail::gcd(*part, common);
    if (denominator.is_negative()) common = -common;
    if (common == 1) return;
    z_ = z_ / common;
    w_ = w_ / common;
    denominator_ /= common;
  }

  [[nodiscard]] const QuaternionAlgebra& algebra() const SIDH_DETAIL_VIEWED { return algebra_; }

  /// Of 1, i, j and k.
  [[nodiscard]] std::array<Integer, 4> numerators() const { return {z_.re, z_.im, w_.re, w_.im}; }
  [[nodiscard]] const Integer& denominator() const SIDH_DETAIL_VIEWED { return denominator_; }

  [[nodiscard]] const Gaussian& z(detail::Unchecked /*tag*/) const SIDH_DETAIL_VIEWED { return z_; }
  [[nodiscard]] const Gaussian& w(detail::Unchecked /*tag*/) const SIDH_DETAIL_VIEWED { return w_; }

  [[nodiscard]] bool is_zero() const { return z_ == Gaussian{} && w_ == Gaussian{}; }
  [[nodiscard]] Quaternion conjugate() const { return {{}, algebra_, z_.conjugate(), -w_, denominator_}; }

  /// Its product with its conjugate, which is the degree of an endomorphism.
  [[nodiscard]] Rational reduced_norm() const {
    return detail::lowest_terms(z_.norm() + algebra_.prime() * w_.norm(), denominator_ * denominator_);
  }

  /// Its sum with its conjugate.
  [[nodiscard]] Rational reduced_trace() const { return detail::lowest_terms(2 * z_.re, denominator_); }

  [[nodiscard]] Quaternion inverse() const {
    const Rational norm = reduced_norm();
    return conjugate() * norm.denominator / norm.numerator;
  }

  friend Quaternion operator+(const Quaternion& a, const Quaternion& b) {
    const QuaternionAlgebra& algebra = detail::common_algebra(a.algebra_, b.algebra_);
    if (a.denominator_ == b.denominator_) return {{}, algebra, a.z_ + b.z_, a.w_ + b.w_, a.denominator_};
    return {{},
            algebra,
            a.z_ * b.denominator_ + b.z_ * a.denominator_,
            a.w_ * b.denominator_ + b.w_ * a.denominator_,
            a.denominator_ * b.denominator_};
  }
  friend Quaternion operator-(const Quaternion& a) { return a * -1; }
  friend Quaternion operator-(const Quaternion& a, const Quaternion& b) { return a + -b; }

  /// Moving j past a Gaussian integer conjugates it.
  friend Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    const QuaternionAlgebra& algebra = detail::common_algebra(a.algebra_, b.algebra_);
    return {{},
            algebra,
            a.z_ * b.z_ - a.w_ * b.w_.conjugate() * algebra.prime(),
            a.z_ * b.w_ + a.w_ * b.z_.conjugate(),
            a.denominator_ * b.denominator_};
  }

  friend Quaternion operator*(const Quaternion& a, const Integer& k) {
    return {{}, a.algebra_, a.z_ * k, a.w_ * k, a.denominator_};
  }
  friend Quaternion operator*(const Integer& k, const Quaternion& a) { return a * k; }
  friend Quaternion operator/(const Quaternion& a, const Integer& k) {
    return {{}, a.algebra_, a.z_, a.w_, a.denominator_ * k};
  }

  friend bool operator==(const Quaternion&, const Quaternion&) = default;

  /// As in "(1 + 0*i - 3*j + 1*k)/2".
  [[nodiscard]] std::string to_string() const {
    const auto term = [](const Integer& n, const char* unit) {
      return (n.is_negative() ? " - " : " + ") + n.magnitude().to_string() + unit;
    };
    const std::string sum = z_.re.to_string() + term(z_.im, "*i") + term(w_.re, "*j") + term(w_.im, "*k");
    return denominator_ == 1 ? sum : '(' + sum + ")/" + denominator_.to_string();
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const Quaternion& a) {
    return out << a.to_string();
  }

 private:
  QuaternionAlgebra algebra_;
  Gaussian z_;
  Gaussian w_;
  Integer denominator_;
};

inline Quaternion QuaternionAlgebra::operator()(const Integer& a, const Integer& b, const Integer& c,
                                                const Integer& d, const Integer& denominator) const {
  return {{}, *this, {a, b}, {c, d}, denominator};
}

namespace detail {

inline Quaternion operator*(const Gaussian& g, const Quaternion& a) {
  return {{}, a.algebra(), g * a.z({}), g * a.w({}), a.denominator()};
}

/// The norm of an element of an order.
inline Integer degree_of(const Quaternion& a) { return a.reduced_norm().numerator; }

}  // namespace detail
}  // namespace sidh
