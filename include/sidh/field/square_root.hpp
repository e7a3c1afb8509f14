// Square roots in Fp and Fp2.
#pragma once

#include <cstddef>

#include "../backend/modulus.hpp"
#include "../core/limbs.hpp"
#include "field.hpp"
#include "fixed_power.hpp"

namespace sidh::detail {

/// An r in Fp with r^2 = a if a is a square, and with r^2 = a i^2 if not. Constant time.
template <class Prime, class Fp>
[[gnu::noinline]] Fp root_or_twisted_root(const Fp& a) {
  using M = Modulus<Prime>;
  constexpr std::size_t twos = trailing_zeros_vartime(M::p_minus_one);
  if constexpr (twos == 1) {
    static_assert(Prime::nonresidue == -1, "Fp2 is built on i^2 = -1 wherever it can be.");
    return fixed_power<Prime, add(shift_right(M::p, 2), typename M::Value{1})>(a);  // (p + 1)/4
  } else {
    // Tonelli and Shanks, with every step taken. With p - 1 = 2^twos q, root^2 = b error holds
    // throughout, and each step halves the bound on the order of the error.
    constexpr unsigned window = 5;
    static constexpr auto half_q = shift_right(M::p, twos + 1);
    static constexpr auto q = shift_right(M::p, twos);
    const Fp nonresidue{Prime::nonresidue};
    const Fp b = Fp::select(a.is_square(), a, a * nonresidue);
    const Fp partial = public_power_of<window>(b, half_q);
    Fp root = b * partial;
    Fp error = root * partial;
    Fp unity = public_power_of<window>(nonresidue, q);
    for (std::size_t order = twos; order >= 2; --order) {
      Fp sign = error;
      for (std::size_t k = 2; k < order; ++k) sign = sign.square();
      const Choice settled = equal(sign, Fp::one());
      root = Fp::select(settled, root, root * unity);
      unity = unity.square();
      error = Fp::select(settled, error, error * unity);
    }
    return root;
  }
}

/// The inverse of root_or_twisted_root(a), or its negative; zero for zero. Constant time.
template <class Prime, class Fp>
Fp inverse_root(const Fp& a) {
  using M = Modulus<Prime>;
  if constexpr (M::p[0] % 4 == 3) {
    // a^((p - 3)/4) a^((p + 1)/4) = a^((p - 1)/2) = ±1.
    return fixed_power<Prime, shift_right(M::p, 2)>(a);
  } else {
    return root_or_twisted_root<Prime>(a).inverse();
  }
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
  const Fp twisted = Prime::nonresidue == -1 ? -second : second * Fp{Prime::nonresidue};
  return Fp2::select(equal((first + first).square(), four_squares), Fp2{first, second}, Fp2{twisted, first});
}

}  // namespace sidh::detail
