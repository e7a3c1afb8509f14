// Arithmetic on the roots of unity of Fp2, where pairings take their values.
#pragma once

#include <cstddef>

#include "../curve/torsion_order.hpp"
#include "../field/fp2.hpp"

namespace sidh::detail {

/// x^(Ell^count). An x of norm one, a + bi, has the cube a(4a^2 - 3) + b(4a^2 - 1)i: three products
/// in Fp where a square and a product in Fp2 take five.
template <unsigned Ell, QuadraticField F>
F repeated_power(F x, std::size_t count, bool norm_is_one) {
  using Base = typename F::Base;
  if (Ell == 3 && norm_is_one) {
    const Base one = Base::one();
    const Base three{3U};
    Base a = x.real();
    Base b = x.imaginary();
    for (; count > 0; --count) {
      const Base four_aa = (lazy(a) + a).square();
      a = a * (lazy(four_aa) - three);
      b = b * (lazy(four_aa) - one);
    }
    return F{a, b};
  }
  for (; count > 0; --count) x = Ell == 2 ? x.square() : public_power_of(x, Ell);
  return x;
}

/// x^((p - 1) cofactor), where the first factor is a conjugation and a division. Constant time.
template <QuadraticField F, class Words>
F final_exponentiation(const F& x, const Smooth<Words>& cofactor) {
  const F unitary = x.conjugate().square() * x.norm().inverse();
  return public_power_of(
      repeated_power<3>(repeated_power<2>(unitary, cofactor.twos, true), cofactor.threes, true),
      cofactor.rest);
}

}  // namespace sidh::detail
