// Powers in Fp whose exponent follows from the prime.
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

/// x^exponent, in a time that does not depend on x.
template <class Prime, class Fp>
Fp fixed_power(const Fp& x, const typename Fp::Words& exponent) {
  // The exponent is `head`, followed by `run` equal bits.
  const bool ends_in_ones = exponent[0] % 2 == 1;
  const std::size_t run = trailing_zeros_vartime(ends_in_ones ? add(exponent, {1}) : exponent);
  const auto head_limbs = shift_right(exponent, run);
  const Scalar head = Scalar{head_limbs}.truncated(bit_length_vartime(head_limbs));
  // A window of five bits has a table of 16 products, which a short head does not repay.
  const auto to_the_head = [&](const Fp& base) {
    return head.size() < 64 ? public_power_of<1>(base, head) : public_power_of<5>(base, head);
  };
  if (!ends_in_ones) return square_repeatedly<Prime>(to_the_head(x), run);
  const Fp tail = power_of_ones<Prime>(x, run);  // and tail x = x^(2^run)
  return to_the_head(tail * x) * tail;
}

}  // namespace sidh::detail
