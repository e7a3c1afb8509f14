// Hilbert class polynomials: their roots are the j-invariants of the curves whose endomorphisms are the order
// of discriminant -d.
//
// Over the complex numbers, each reduced quadratic form (a, b, c) of that discriminant gives the root
// j((-b + sqrt(-d))/2a). The coefficients are integers, so approximations of the roots are enough (Cohen, "A
// Course in Computational Algebraic Number Theory", algorithm 7.6.1).
#pragma once

#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include "../core/gaussian.hpp"

namespace sidh::detail {

struct QuadraticForm {
  int a;
  int b;
};

/// For d = 0 or 3 modulo 4. Their number is the class number.
inline std::vector<QuadraticForm> reduced_forms(int d) {
  std::vector<QuadraticForm> forms;
  for (int a = 1; 3 * a * a <= d; ++a) {
    for (int b = 1 - a; b <= a; ++b) {
      const int c = (b * b + d) / (4 * a);
      if (4 * a * c - b * b == d && (c > a || (c == a && b >= 0)) && std::gcd(std::gcd(a, b), c) == 1)
        forms.push_back({a, b});
    }
  }
  return forms;
}

/// Complex numbers as pairs of integers, in units of 2^-precision.
class FixedPoint {
 public:
  using Number = Gaussian;

  explicit FixedPoint(std::size_t precision) : precision_{precision} {}

  [[nodiscard]] Number whole(int n) const { return {Integer{n} << precision_}; }

  /// The nearest integer to the real part.
  [[nodiscard]] Integer rounded(const Number& z) const { return nearest_quotient(z.re, whole(1).re); }

  [[nodiscard]] Number product(const Number& a, const Number& b) const {
    const Number exact = a * b;
    return {exact.re >> precision_, exact.im >> precision_};
  }

  [[nodiscard]] Number cube(const Number& z) const { return product(product(z, z), z); }

  /// z^(2^count).
  [[nodiscard]] Number squared(Number z, std::size_t count) const {
    for (; count > 0; --count) z = product(z, z);
    return z;
  }

  /// Taylor's series at z/2^32, squared 32 times.
  [[nodiscard]] Number exp(const Number& z) const {
    const Number small{z.re >> 32, z.im >> 32};
    Number sum;
    Number term = whole(1);
    for (unsigned n = 1; term != Number{}; ++n) {
      sum = sum + term;
      term = product(term, small);
      term = term / n;
    }
    return squared(sum, 32);
  }

  /// 16 arctan(1/5) - 4 arctan(1/239) (Machin).
  [[nodiscard]] Number pi() const {
    Integer sum;
    for (const auto& [factor, x] : {std::pair{16, 5}, {-4, 239}}) {
      Integer power = whole(factor).re / x;
      for (unsigned n = 1; power != 0; n += 2, power = -power / (x * x)) sum = sum + power / n;
    }
    return {sum};
  }

  [[nodiscard]] Integer sqrt(int n) const { return floor_root(Integer{n} << 2 * precision_); }

 private:
  std::size_t precision_;
};

/// j(tau) from z = -2 pi i tau. With q = exp(-z), it is (256f + 1)^3/f for Weber's f = q prod (1 + q^n)^24.
/// By Euler's identity, 1/f is exp(z) prod (1 - q^n)^24 over the odd n, so nothing is divided.
inline FixedPoint::Number j_function(const FixedPoint& numbers, const FixedPoint::Number& z) {
  using Number = FixedPoint::Number;
  const Number one = numbers.whole(1);
  const Number q = numbers.exp(Number{} - z);
  Number all = one;
  Number odd = one;
  Number power = q;
  for (unsigned n = 1; power != Number{}; ++n, power = numbers.product(power, q)) {
    all = numbers.product(all, one + power);
    if (n % 2 == 1) odd = numbers.product(odd, one - power);
  }
  const Number f = numbers.product(q, numbers.squared(numbers.cube(all), 3));
  const Number inverse = numbers.product(numbers.exp(z), numbers.squared(numbers.cube(odd), 3));
  return numbers.product(numbers.cube(numbers.product(numbers.whole(256), f) + one), inverse);
}

/// From the constant up.
inline std::vector<Integer> class_polynomial(int d) {
  using Number = FixedPoint::Number;
  const std::vector<QuadraticForm> forms = reduced_forms(d);
  // A root is below exp(pi sqrt(d)/a) + 2079, which bounds the coefficients. The squarings of exp() lose 32
  // bits, and all else far fewer than the 96 that are left.
  double bits = 128;
  for (const QuadraticForm& form : forms) bits += 4.54 * __builtin_sqrt(d) / form.a + 12;
  const FixedPoint numbers{static_cast<std::size_t>(bits)};

  const Number pi = numbers.pi();
  const Integer root = numbers.sqrt(d);
  std::vector<Number> product{numbers.whole(1)};
  for (const auto& [a, b] : forms) {
    const Number j = j_function(numbers, numbers.product(pi, {root / a, numbers.whole(b).re / a}));
    product.insert(product.begin(), Number{});
    for (std::size_t k = 0; k + 1 < product.size(); ++k)
      product[k] = product[k] - numbers.product(j, product[k + 1]);
  }
  std::vector<Integer> coefficients;
  coefficients.reserve(product.size());
  for (const Number& coefficient : product) coefficients.push_back(numbers.rounded(coefficient));
  return coefficients;
}

}  // namespace sidh::detail
