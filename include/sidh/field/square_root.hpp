// Square roots in Fp and Fp2.
#pragma once

#include <cstddef>

#include "../core/limbs.hpp"
#include "field.hpp"
#include "fixed_power.hpp"

namespace sidh::detail {

/// Sets the bits [first, first + count) of `bits` to the k with x g^k = 1, where g has the order 2^count and
/// x is a power of it. Each half is the same problem, so it takes about 2.5 count log2(count) products, where
/// Tonelli and Shanks' bit after bit takes count^2/2. Constant time.
template <class Prime, class Fp>
void cancel_root_of_unity(typename Fp::Words& bits, std::size_t first, std::size_t count, const Fp& x,
                          const Fp& g) {
  if (count == 1) {
    deposit_bits(bits, first, (!equal(x, Fp::one())).mask() & 1);
    return;
  }
  const std::size_t low = count / 2;
  const std::size_t high = count - low;
  cancel_root_of_unity<Prime>(bits, first, low, square_repeatedly<Prime>(x, high),
                              square_repeatedly<Prime>(g, high));
  Fp rest = x;
  Fp power = g;
  for (std::size_t k = first; k < first + low; ++k, power = power.square())
    rest = Fp::select(Choice::from_bit(extract_bits(bits, k, 1)), rest * power, rest);
  cancel_root_of_unity<Prime>(bits, first + low, high, rest, power);
}

/// root_or_twisted_root() for p = 1 mod 4.
template <class Prime, class Fp>
Fp root_by_tonelli(const Fp& a) {
  using Ring = LimbRing<Prime, 1>;
  const auto& p = Ring::p();
  // With p - 1 = 2^twos q, the square of b^((q + 1)/2) is b times an error, b^q. That is a power of
  // unity^2, whose order is 2^(twos - 1).
  const std::size_t twos = trailing_zeros_vartime(subtract(p, {1}));
  const Fp nonresidue{Ring::nonresidue()};
  const Fp b = Fp::select(a.is_square(), a, a * nonresidue);
  const Fp partial = public_power_of<5>(b, shift_right(p, twos + 1));
  const Fp root = b * partial;
  const Fp unity = public_power_of<5>(nonresidue, shift_right(p, twos));
  typename Fp::Words k{};
  cancel_root_of_unity<Prime>(k, 0, twos - 1, root * partial, unity.square());
  return root * power_of(unity, Scalar{k}.truncated(twos - 1));
}

/// An r in Fp with r^2 = a if a is a square, and with r^2 = a i^2 if not. Constant time.
template <class Prime, class Fp>
[[gnu::noinline]] Fp root_or_twisted_root(const Fp& a) {
  using Ring = LimbRing<Prime, 1>;
  const auto& p = Ring::p();
  if constexpr (!Ring::i_squared_is_minus_one) {
    if (p[0] % 4 == 1) return root_by_tonelli<Prime>(a);
  }
  return fixed_power<Prime>(a, add(shift_right(p, 2), {1}));  // (p + 1)/4
}

/// The inverse of root_or_twisted_root(a), or its negative; zero for zero. Constant time.
template <class Prime, class Fp>
Fp inverse_root(const Fp& a) {
  using Ring = LimbRing<Prime, 1>;
  // a^((p - 3)/4) a^((p + 1)/4) = a^((p - 1)/2) = ±1.
  if (Ring::nonresidue() == -1) return fixed_power<Prime>(a, shift_right(Ring::p(), 2));
  return root_or_twisted_root<Prime>(a).inverse();
}

/// Some square root of a in Fp2 if there is one, and junk if not. Constant time.
///
/// (u + vi)^2 = a gives u^2 = (re a ± sqrt(norm a))/2 and 2uv = im a. The two values on the right
/// are u^2 and i^2 v^2, so either will do: a square gives u, and a non-square gives v. Both
/// parts are multiples of one inverse root, so p = 3 mod 4 needs two powers in Fp and no inversion
/// (Aardal et al., ePrint 2024/1563).
template <class Prime, class Fp2>
[[gnu::noinline]] Fp2 quadratic_root(const Fp2& a) {
  using Fp = typename Fp2::Base;
  const Fp real = a.real();
  const Fp sum = real + root_or_twisted_root<Prime>(a.norm());
  // The sum vanishes only for a real a whose norm gave the root -a.
  const Fp twice_square = Fp::select(sum.is_zero(), real + real, sum);
  const Fp four_squares = twice_square + twice_square;
  const Fp inverse = inverse_root<Prime>(four_squares);  // 1/(2u), or 1/(2v i^2)
  const Fp first = twice_square * inverse;
  const Fp second = a.imaginary() * inverse;
  const int i_squared = LimbRing<Prime, 1>::nonresidue();
  const Fp twisted = i_squared == -1 ? -second : second * Fp{i_squared};
  return Fp2::select(equal((first + first).square(), four_squares), Fp2{first, second}, Fp2{twisted, first});
}

}  // namespace sidh::detail
