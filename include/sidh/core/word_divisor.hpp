// Division of a long number by one word, with two products for each word and no division instruction
// (Möller and Granlund 2011, algorithm 4).
#pragma once

#include <cstddef>
#include <span>

#include "limbs.hpp"

namespace sidh::detail {

class WordDivisor {
 public:
  /// For a divisor from 2^63 on. The reciprocal is (2^128 - 1)/divisor - 2^64, by long division in binary.
  constexpr explicit WordDivisor(Limb divisor) : divisor_{divisor} {
    Limb rest = ~divisor;
    for (int bit = 0; bit < 64; ++bit) {
      const bool fits = rest >> 63 != 0 || 2 * rest + 1 >= divisor;
      rest = 2 * rest + 1 - (fits ? divisor : 0);
      reciprocal_ = 2 * reciprocal_ + (fits ? 1 : 0);
    }
  }

  /// Divides `a` in place and returns the remainder.
  constexpr Limb divide_vartime(std::span<Limb> a) const {
    Limb remainder = 0;
    for (std::size_t i = a.size(); i-- > 0;) {
      Wide estimate = Wide::product(reciprocal_, remainder);
      estimate += Wide{a[i]};
      Limb quotient = estimate.high() + remainder + 1;  // off by one at most, either way
      remainder = a[i] - quotient * divisor_;
      if (remainder > estimate.low()) {
        --quotient;
        remainder += divisor_;
      }
      if (remainder >= divisor_) {
        ++quotient;
        remainder -= divisor_;
      }
      a[i] = quotient;
    }
    return remainder;
  }

 private:
  Limb divisor_;
  Limb reciprocal_ = 0;
};

}  // namespace sidh::detail
