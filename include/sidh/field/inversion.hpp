// Constant-time modular inversion, by division steps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "../backend/modulus.hpp"
#include "../core/limbs.hpp"
#include "divsteps.hpp"

namespace sidh::detail {

/// 2^growth p, in limbs and in digits.
template <class Prime>
constexpr auto positive_offset(const PrimeValue<Modulus<Prime>::limbs>& prime) {
  const auto offset = multiply(prime.p, Limbs<1>{Limb{1} << Divsteps<Prime>::growth});
  return std::pair{offset, Divsteps<Prime>::to_digits(offset)};
}

/// d modulo p, or -d if the mask `negate` is set, for |d| < 2^growth p.
template <class Prime>
typename Modulus<Prime>::Value signed_remainder(const typename Divsteps<Prime>::Number& d,
                                                std::int64_t negate) {
  using M = Modulus<Prime>;
  using Steps = Divsteps<Prime>;
  const auto& [offset, offset_digits] = M::template derived<positive_offset<Prime>>();

  Limbs<M::limbs + 1> positive{};  // ±d + offset
  std::int64_t carry = 0;
  for (std::size_t k = 0; k < Steps::digits; ++k) {
    carry += (d[k] ^ negate) - negate + offset_digits[k];
    deposit_bits(positive, Steps::width * k, static_cast<Limb>(carry & Steps::digit_mask));
    carry >>= Steps::width;
  }
  auto multiple = offset;
  for (std::size_t step = 0; step <= Steps::growth; ++step) {
    positive = subtract_if_possible(positive, multiple);
    multiple = shift_right(multiple, 1);
  }
  return slice<M::limbs>(positive);
}

/// numerator / x modulo p, or 0 for x = 0. Both lie in [0, p), and so does the result.
template <class Prime, class Value>
[[gnu::noinline]] Value divide_modulo(const Value& numerator, const Value& x) {
  using Steps = Divsteps<Prime>;
  // Throughout, f numerator = d x and g numerator = e x modulo p. In the end f = ±1. A round adds
  // at most p to |d| and |e|, so they stay below 2^growth p and need no reduction on the way.
  Steps steps{x};
  typename Steps::Number d{};
  typename Steps::Number e = Steps::to_digits(numerator);
  for (std::size_t round = 0; round < Steps::rounds; ++round) {
    Steps::template transform<true>(steps.advance(), d, e);
  }
  return signed_remainder<Prime>(d, steps.f_sign());
}

}  // namespace sidh::detail
