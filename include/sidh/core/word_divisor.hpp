// Division by one word, with two products for each word of the dividend and no division instruction
// (Möller and Granlund 2011, algorithm 4).
#pragma once

#include <cstddef>
#include <span>

#include "limbs.hpp"

namespace sidh::detail {

class WordDivisor {
 public:
  struct Division {
    Limb quotient;
    Limb remainder;
  };

  /// For a divisor from 2^63 on. The reciprocal is (2^128 - 1)/divisor - 2^64.
  constexpr explicit WordDivisor(Limb divisor)
      : divisor_{divisor}, reciprocal_{Wide::quotient_vartime(~divisor, ~Limb{0}, divisor)} {}

  /// Of 2^64 high + low, for a `high` below the divisor.
  [[nodiscard]] constexpr Division divide_vartime(Limb high, Limb low) const {
    Wide estimate = Wide::product(reciprocal_, high);
    estimate += Wide{low};
    Limb quotient = estimate.high() + high + 1;  // off by one at most, either way
    Limb remainder = low - quotient * divisor_;
    const Limb excess = 0 - Limb{remainder > estimate.low()};  // a mask, since that is hard to predict
    quotient += excess;
    remainder += excess & divisor_;
    if (remainder >= divisor_) return {quotient + 1, remainder - divisor_};
    return {quotient, remainder};
  }

  /// Divides `a` in place and returns the remainder.
  constexpr Limb divide_vartime(std::span<Limb> a) const {
    Limb remainder = 0;
    for (std::size_t i = a.size(); i-- > 0;) {
      const Division step = divide_vartime(remainder, a[i]);
      a[i] = step.quotient;
      remainder = step.remainder;
    }
    return remainder;
  }

  [[nodiscard]] constexpr Limb remainder_vartime(std::span<const Limb> a) const {
    Limb remainder = 0;
    for (std::size_t i = a.size(); i-- > 0;) remainder = divide_vartime(remainder, a[i]).remainder;
    return remainder;
  }

 private:
  Limb divisor_;
  Limb reciprocal_;
};

}  // namespace sidh::detail
