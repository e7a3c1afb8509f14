// Fp and Fp2 on Boost's integers. They meet the library's concepts, so its curves and isogenies run on them,
// and they share no arithmetic with sidh::Fp, so they can test it.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <sidh/core/choice.hpp>
#include <sidh/core/result.hpp>
#include <sidh/field/concepts.hpp>
#include <utility>
#include <vector>

#include "codegen/integer.hpp"

namespace sidh::test {

using codegen::Integer;

/// The Jacobi symbol (a/n), for an odd n > 0.
int jacobi(Integer a, Integer n);

/// Sets this thread's prime for as long as it lives. Scopes nest. An element has a meaning only
/// under the prime that it was made with.
class ModulusScope {
 public:
  /// For an odd prime.
  explicit ModulusScope(Integer p);
  ~ModulusScope();
  ModulusScope(const ModulusScope&) = delete;
  ModulusScope& operator=(const ModulusScope&) = delete;

  /// The innermost scope. Throws std::logic_error if there is none.
  static const ModulusScope& current();

  [[nodiscard]] const Integer& prime() const { return prime_; }

  /// i^2: -1 if p = 3 mod 4, and otherwise the least positive non-residue.
  [[nodiscard]] int nonresidue() const { return nonresidue_; }

 private:
  Integer prime_;
  int nonresidue_ = -1;
  const ModulusScope* outer_;
};

class BigFp {
 public:
  BigFp() = default;

  /// Any integer, reduced.
  explicit BigFp(const Integer& value);

  static BigFp one() { return BigFp{1}; }
  static Natural characteristic() { return codegen::to_natural(ModulusScope::current().prime()); }

  /// Uniform, to within 2^-64.
  template <RandomSource Random>
  static BigFp random(Random&& source) {
    std::vector<std::uint8_t> bytes(codegen::bit_length(ModulusScope::current().prime()) / 8 + 9);
    detail::draw(source, bytes);
    Integer value;
    import_bits(value, bytes.begin(), bytes.end());
    return BigFp{value};
  }

  static BigFp select(Choice choice, const BigFp& if_set, const BigFp& otherwise) {
    return choice.reveal() ? if_set : otherwise;
  }

  /// In [0, p).
  [[nodiscard]] const Integer& value() const { return value_; }

  Choice is_zero() const { return Choice::from_bit(value_.is_zero() ? 1 : 0); }
  Choice is_square() const { return Choice::from_bit(is_square_vartime() ? 1 : 0); }
  [[nodiscard]] bool is_square_vartime() const;
  [[nodiscard]] BigFp square() const { return *this * *this; }

  /// For an exponent >= 0.
  [[nodiscard]] BigFp pow(const Integer& exponent) const;

  /// Zero gives zero.
  [[nodiscard]] BigFp inverse() const;

  /// The even root, or not_square.
  Result<BigFp> sqrt() const;

  friend BigFp operator+(const BigFp& a, const BigFp& b);
  friend BigFp operator-(const BigFp& a, const BigFp& b);
  friend BigFp operator*(const BigFp& a, const BigFp& b);
  friend BigFp operator-(const BigFp& a) { return BigFp{} - a; }
  friend bool operator==(const BigFp& a, const BigFp& b) { return a.value_ == b.value_; }
  friend std::ostream& operator<<(std::ostream& out, const BigFp& a);

 private:
  Integer value_;
};

/// Fp(i), with i^2 = ModulusScope::nonresidue().
class BigFp2 {
 public:
  using Base = BigFp;

  BigFp2() = default;
  explicit BigFp2(BigFp real, BigFp imaginary = {})
      : real_{std::move(real)}, imaginary_{std::move(imaginary)} {}
  explicit BigFp2(const Integer& real, const Integer& imaginary = 0) : real_{real}, imaginary_{imaginary} {}

  static BigFp2 one() { return BigFp2{1}; }
  static BigFp2 i() { return BigFp2{0, 1}; }
  static Natural characteristic() { return BigFp::characteristic(); }
  template <RandomSource Random>
  static BigFp2 random(Random&& source) {
    return BigFp2{BigFp::random(source), BigFp::random(source)};
  }
  static BigFp2 select(Choice choice, const BigFp2& if_set, const BigFp2& otherwise) {
    return choice.reveal() ? if_set : otherwise;
  }

  [[nodiscard]] const BigFp& real() const { return real_; }
  [[nodiscard]] const BigFp& imaginary() const { return imaginary_; }

  Choice is_zero() const { return real_.is_zero() & imaginary_.is_zero(); }
  [[nodiscard]] bool is_real() const { return imaginary_.is_zero().reveal(); }
  [[nodiscard]] bool is_square_vartime() const { return norm().is_square_vartime(); }
  [[nodiscard]] BigFp2 conjugate() const { return BigFp2{real_, -imaginary_}; }
  [[nodiscard]] BigFp norm() const;
  [[nodiscard]] BigFp2 square() const { return *this * *this; }

  /// Zero gives zero.
  [[nodiscard]] BigFp2 inverse() const;

  /// The root whose first non-zero part is even, or not_square.
  Result<BigFp2> sqrt() const;

  friend BigFp2 operator+(const BigFp2& a, const BigFp2& b);
  friend BigFp2 operator-(const BigFp2& a, const BigFp2& b);
  friend BigFp2 operator*(const BigFp2& a, const BigFp2& b);
  friend BigFp2 operator*(const BigFp2& a, const BigFp& b) { return BigFp2{a.real_ * b, a.imaginary_ * b}; }
  friend BigFp2 operator-(const BigFp2& a) { return BigFp2{} - a; }
  friend bool operator==(const BigFp2& a, const BigFp2& b) = default;

  /// As "a*i + b" in decimal, or "b" if it is real.
  friend std::ostream& operator<<(std::ostream& out, const BigFp2& a);

 private:
  BigFp real_;
  BigFp imaginary_;
};

static_assert(FiniteField<BigFp> && QuadraticField<BigFp2>);

}  // namespace sidh::test
