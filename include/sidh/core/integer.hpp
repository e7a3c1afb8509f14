// Public integers with a sign, for the few places where speed does not matter.
#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

#include "natural.hpp"

namespace sidh::detail {

class SignedInteger {
 public:
  SignedInteger() = default;
  SignedInteger(Natural magnitude, bool is_negative = false)
      : magnitude_{std::move(magnitude)}, is_negative_{is_negative && magnitude_ != 0} {}
  template <std::integral Integer>
  SignedInteger(Integer value)
      : SignedInteger{
            Natural{std::cmp_less(value, 0) ? 0 - static_cast<Limb>(value) : static_cast<Limb>(value)},
            std::cmp_less(value, 0)} {}

  [[nodiscard]] const Natural& magnitude() const SIDH_DETAIL_VIEWED { return magnitude_; }
  [[nodiscard]] bool is_negative() const { return is_negative_; }

  friend SignedInteger operator-(const SignedInteger& a) { return {a.magnitude_, !a.is_negative_}; }

  friend SignedInteger operator+(const SignedInteger& a, const SignedInteger& b) {
    if (a.is_negative_ == b.is_negative_) return {a.magnitude_ + b.magnitude_, a.is_negative_};
    if (a.magnitude_ < b.magnitude_) return {b.magnitude_ - a.magnitude_, b.is_negative_};
    return {a.magnitude_ - b.magnitude_, a.is_negative_};
  }
  friend SignedInteger operator-(const SignedInteger& a, const SignedInteger& b) { return a + -b; }
  friend SignedInteger operator*(const SignedInteger& a, const SignedInteger& b) {
    return {a.magnitude_ * b.magnitude_, a.is_negative_ != b.is_negative_};
  }

  // These two round towards zero.
  friend SignedInteger operator/(const SignedInteger& a, const Natural& b) {
    return {a.magnitude_ / b, a.is_negative_};
  }
  friend SignedInteger operator>>(const SignedInteger& a, std::size_t bits) {
    return {a.magnitude_ >> bits, a.is_negative_};
  }

  friend bool operator==(const SignedInteger&, const SignedInteger&) = default;

 private:
  Natural magnitude_;
  bool is_negative_ = false;
};

}  // namespace sidh::detail
