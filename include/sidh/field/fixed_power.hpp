// Powers in Fp whose exponent is known at compile time.
//
// For p = c 2^e - 1, roots need the exponents (p + 1)/4, which ends in e - 2 zeros, and (p - 3)/4,
// which ends in e - 2 ones. Either run costs a squaring a bit and hardly any products.
#pragma once

#include <bit>
#include <cstddef>

#include "../core/limbs.hpp"
#include "../core/scalar.hpp"
#include "element.hpp"
#include "field.hpp"
#include "ring.hpp"

namespace sidh::detail {

/// x^(2^count) for count > 0. The value moves back and forth between two places and lands in the
/// result, since `x = x.square()` would wait for a copy each time.
template <class Prime, class Fp>
[[gnu::noinline]] Fp square_repeatedly(const Fp& x, std::size_t count) {
  using Ring = LimbRing<Prime, 1>;
  Fp result{Uninitialized{}};
  Fp between{Uninitialized{}};
  for (const Fp* from = &x; count > 0; --count) {
    Fp* const to = count % 2 == 1 ? &result : &between;
    Ring::square(to->raw(RawKey{}), from->raw(RawKey{}));
    from = to;
  }
  return result;
}

/// x^(2^count - 1) for count > 0, in count - 1 squarings and at most 2 log2(count) products. The
/// run of ones doubles its length for each bit of `count` (Itoh and Tsujii 1988).
template <class Prime, class Fp>
Fp power_of_ones(const Fp& x, std::size_t count) {
  Fp result = x;
  for (std::size_t bit = std::bit_floor(count) / 2; bit > 0; bit /= 2) {
    const std::size_t length = count / (2 * bit);  // result = x^(2^length - 1)
    result = square_repeatedly<Prime>(result, length) * result;
    if ((count & bit) != 0) result = result.square() * x;
  }
  return result;
}

/// x^Exponent, in a time that does not depend on x.
template <class Prime, auto Exponent, class Fp>
Fp fixed_power(const Fp& x) {
  // The exponent is `head`, followed by `run` equal bits.
  constexpr bool ends_in_ones = Exponent[0] % 2 == 1;
  constexpr std::size_t run =
      trailing_zeros_vartime(ends_in_ones ? add(Exponent, decltype(Exponent){1}) : Exponent);
  static constexpr auto head_limbs = shift_right(Exponent, run);
  constexpr std::size_t head_bits = bit_length_vartime(head_limbs);
  const Scalar head = Scalar{head_limbs}.truncated(head_bits);
  // A window of five bits has a table of 16 products, which a short head does not repay.
  constexpr unsigned window = head_bits < 64 ? 1 : 5;
  if constexpr (ends_in_ones) {
    const Fp tail = power_of_ones<Prime>(x, run);  // and tail x = x^(2^run)
    return public_power_of<window>(tail * x, head) * tail;
  } else {
    return square_repeatedly<Prime>(public_power_of<window>(x, head), run);
  }
}

}  // namespace sidh::detail
