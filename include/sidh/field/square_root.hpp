// Square roots and quadratic characters.
#pragma once

#include <cstddef>
#include <utility>

#include "../backend/modulus.hpp"
#include "../core/limbs.hpp"
#include "field.hpp"

namespace sidh::detail {

/// Whether a is a square modulo the odd prime n, by the binary algorithm for the Jacobi symbol.
template <std::size_t N>
bool is_residue_vartime(Limbs<N> a, Limbs<N> n) {
  bool negative = false;
  while (!is_zero(a).reveal()) {
    const std::size_t twos = trailing_zeros_vartime(a);
    a = shift_right(a, twos);
    if (twos % 2 == 1 && (n[0] % 8 == 3 || n[0] % 8 == 5)) negative = !negative;
    if (is_less(a, n).reveal()) {
      std::swap(a, n);
      if (a[0] % 4 == 3 && n[0] % 4 == 3) negative = !negative;
    }
    a = subtract(a, n);
  }
  return !negative;
}

/// An r in Fp with r^2 = a if a is a square, and with r^2 = a i^2 if not. Constant time.
template <class Prime, class Fp>
[[gnu::noinline]] Fp root_or_twisted_root(const Fp& a) {
  using M = Modulus<Prime>;
  constexpr unsigned window = 5;
  constexpr std::size_t twos = trailing_zeros_vartime(M::p_minus_one);
  if constexpr (twos == 1) {
    static_assert(Prime::nonresidue == -1, "Fp2 is built on i^2 = -1 wherever it can be.");
    static constexpr auto exponent = add(shift_right(M::p, 2), typename M::Value{1});
    return public_power_of<window>(a, exponent);
  } else {
    // Tonelli and Shanks, with every step taken. With p - 1 = 2^twos q, root^2 = b error holds
    // throughout, and each step halves the bound on the order of the error.
    static constexpr auto half_q = shift_right(M::p, twos + 1);
    static constexpr auto q = shift_right(M::p, twos);
    static constexpr auto half_p = shift_right(M::p, 1);
    const Fp nonresidue{Prime::nonresidue};
    const Fp b = Fp::select(equal(public_power_of<window>(a, half_p), Fp::one()), a, a * nonresidue);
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

/// Some square root of a in Fp2 if there is one, and junk if not. Constant time.
///
/// (u + vi)^2 = a gives u^2 = (re a ± sqrt(norm a))/2 and 2uv = im a. The two values on the right
/// are u^2 and i^2 v^2, so either will do: a square gives u, and a non-square gives v.
template <class Prime, class Fp2>
[[gnu::noinline]] Fp2 quadratic_root(const Fp2& a) {
  using Fp = typename Fp2::Base;
  const Fp real = a.real();
  const Fp sum = real + root_or_twisted_root<Prime>(a.norm());
  // The sum vanishes only for a real a whose norm gave the root -a.
  const Fp twice_square = Fp::select(sum.is_zero(), real + real, sum);
  const Fp four_squares = twice_square + twice_square;
  const Fp root = root_or_twisted_root<Prime>(four_squares);  // 2u, or 2v i^2
  const Fp inverse = root.inverse();
  const Fp first = twice_square * inverse;
  const Fp second = a.imaginary() * inverse;
  return Fp2::select(equal(root.square(), four_squares), Fp2{first, second},
                     Fp2{second * Fp{Prime::nonresidue}, first});
}

}  // namespace sidh::detail
