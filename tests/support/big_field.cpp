#include "big_field.hpp"

#include <ostream>
#include <stdexcept>

namespace sidh::test {
namespace {

thread_local const ModulusScope* innermost_scope = nullptr;

const Integer& modulus() { return ModulusScope::current().prime(); }

int i_squared() { return ModulusScope::current().nonresidue(); }

bool is_odd(const BigFp& a) { return bit_test(a.value(), 0); }

}  // namespace

int jacobi(Integer a, Integer n) {
  const auto mod_8 = [](const Integer& x) { return static_cast<unsigned>(x & 7); };
  int sign = 1;
  for (a = (a % n + n) % n; a != 0; a %= n) {
    const std::size_t twos = codegen::valuation(a, 2);
    a >>= twos;
    if (twos % 2 == 1 && (mod_8(n) == 3 || mod_8(n) == 5)) sign = -sign;
    if (mod_8(a) % 4 == 3 && mod_8(n) % 4 == 3) sign = -sign;
    a.swap(n);
  }
  return n == 1 ? sign : 0;
}

ModulusScope::ModulusScope(Integer p) : prime_{std::move(p)}, outer_{innermost_scope} {
  if (prime_ % 4 == 1) {
    nonresidue_ = 2;
    while (jacobi(nonresidue_, prime_) != -1) ++nonresidue_;
  }
  innermost_scope = this;
}

ModulusScope::~ModulusScope() { innermost_scope = outer_; }

const ModulusScope& ModulusScope::current() {
  if (innermost_scope == nullptr) throw std::logic_error{"BigFp is used outside a ModulusScope."};
  return *innermost_scope;
}

BigFp::BigFp(const Integer& value) : value_{value % modulus()} {
  if (value_ < 0) value_ += modulus();
}

BigFp operator+(const BigFp& a, const BigFp& b) {
  BigFp sum;
  sum.value_ = a.value_ + b.value_;
  if (sum.value_ >= modulus()) sum.value_ -= modulus();
  return sum;
}

BigFp operator-(const BigFp& a, const BigFp& b) {
  BigFp difference;
  difference.value_ = a.value_ - b.value_;
  if (difference.value_ < 0) difference.value_ += modulus();
  return difference;
}

BigFp operator*(const BigFp& a, const BigFp& b) { return BigFp{a.value_ * b.value_}; }

std::ostream& operator<<(std::ostream& out, const BigFp& a) { return out << a.value_; }

bool BigFp::is_square_vartime() const { return jacobi(value_, modulus()) >= 0; }

BigFp BigFp::pow(const Integer& exponent) const { return BigFp{powm(value_, exponent, modulus())}; }

BigFp BigFp::inverse() const {
  // Euclid's algorithm, in which each remainder is its factor times this element.
  Integer remainder = modulus();
  Integer factor = 0;
  Integer next_remainder = value_;
  Integer next_factor = 1;
  while (next_remainder != 0) {
    const Integer quotient = remainder / next_remainder;
    remainder = std::exchange(next_remainder, remainder - quotient * next_remainder);
    factor = std::exchange(next_factor, factor - quotient * next_factor);
  }
  return BigFp{factor};
}

Result<BigFp> BigFp::sqrt() const {
  if (!is_square_vartime()) return Error::not_square;
  const Integer& p = modulus();
  BigFp root;
  if (p % 4 == 3) {
    root = pow((p + 1) / 4);
  } else if (value_ != 0) {
    // Cipolla: if w^2 = t^2 - a is no square in Fp, then (t + w)^((p + 1)/2) is a root of a. Unlike
    // the method of Tonelli and Shanks, it stays fast when a large power of 2 divides p - 1.
    BigFp t;
    while ((t.square() - *this).is_square_vartime()) t = t + one();
    const BigFp ww = t.square() - *this;
    const Integer exponent = (p + 1) / 2;
    BigFp w_part;
    root = one();
    for (auto bit = static_cast<unsigned>(codegen::bit_length(exponent)); bit-- > 0;) {
      w_part = std::exchange(root, root.square() + ww * w_part.square()) * (w_part + w_part);
      if (bit_test(exponent, bit)) w_part = std::exchange(root, t * root + ww * w_part) + t * w_part;
    }
  }
  return is_odd(root) ? -root : root;
}

BigFp2 operator+(const BigFp2& a, const BigFp2& b) {
  return BigFp2{a.real_ + b.real_, a.imaginary_ + b.imaginary_};
}

BigFp2 operator-(const BigFp2& a, const BigFp2& b) {
  return BigFp2{a.real_ - b.real_, a.imaginary_ - b.imaginary_};
}

BigFp2 operator*(const BigFp2& a, const BigFp2& b) {
  // Division costs far more than multiplication here, so each part is reduced only once.
  const Integer& a0 = a.real_.value();
  const Integer& a1 = a.imaginary_.value();
  const Integer& b0 = b.real_.value();
  const Integer& b1 = b.imaginary_.value();
  return BigFp2{a0 * b0 + a1 * b1 * i_squared(), a0 * b1 + a1 * b0};
}

std::ostream& operator<<(std::ostream& out, const BigFp2& a) {
  if (!a.is_real()) out << a.imaginary_ << "*i + ";
  return out << a.real_;
}

BigFp BigFp2::norm() const { return (*this * conjugate()).real_; }

BigFp2 BigFp2::inverse() const { return conjugate() * norm().inverse(); }

Result<BigFp2> BigFp2::sqrt() const {
  if (is_real()) {
    if (real_.is_square_vartime()) return BigFp2{*real_.sqrt()};
    return BigFp2{BigFp{}, *(real_ * BigFp{i_squared()}.inverse()).sqrt()};
  }
  // (u + vi)^2 = a gives u^2 = (re a ± sqrt(norm a))/2, of which just one is a square, and 2uv = im a.
  const Result<BigFp> root_of_norm = norm().sqrt();
  if (!root_of_norm) return Error::not_square;
  const BigFp first = (real_ + *root_of_norm) * BigFp{2}.inverse();
  const BigFp u = *(first.is_square_vartime() ? first : real_ - first).sqrt();
  return BigFp2{u, imaginary_ * (u + u).inverse()};
}

}  // namespace sidh::test
