// Arithmetic on the roots of unity of Fp2, where pairings take their values.
#pragma once

#include <cstddef>

#include "../curve/torsion_order.hpp"
#include "../field/fp2.hpp"

namespace sidh::detail {

/// x^(ell^count). An x of norm one, a + bi, has the cube a(4a^2 - 3) + b(4a^2 - 1)i: three products
/// in Fp where a square and a product in Fp2 take five.
template <FiniteField F>
F repeated_power(F x, unsigned ell, std::size_t count, [[maybe_unused]] bool norm_is_one) {
  if constexpr (QuadraticField<F>) {
    if (ell == 3 && norm_is_one) {
      using Base = typename F::Base;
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
  }
  for (; count > 0 && ell == 2; --count) x = x.square();
  for (; count > 0; --count) x = public_power_of(x, ell);
  return x;
}

/// The Group (pohlig_hellman.hpp) of the units of F, or in Fp2 of those of norm one.
template <FiniteField F>
struct UnitGroup {
  using Element = F;

  /// The smaller one that holds x.
  static UnitGroup around(const F& x) { return {QuadraticField<F> && UnitGroup{true}.contains(x)}; }

  static bool is_one(const F& x) { return x == F::one(); }
  static F power(const F& x, const Natural& k) {
    return k.bit_length() < 32 ? public_power_of(x, k) : public_power_of<4>(x, k);
  }
  [[nodiscard]] F repeated_power(const F& x, unsigned ell, std::size_t count) const {
    return detail::repeated_power(x, ell, count, norm_is_one);
  }

  [[nodiscard]] bool contains(const F& x) const {
    if constexpr (QuadraticField<F>) {
      if (norm_is_one) return x.norm() == F::Base::one();
    }
    return x != F{};
  }
  static F product(const F& x, const F& y) { return x * y; }
  [[nodiscard]] F inverse(const F& x) const {
    if constexpr (QuadraticField<F>) {
      if (norm_is_one) return x.conjugate();
    }
    return x.inverse();
  }
  static std::size_t hash(const F& x) { return std::hash<F>{}(x); }

  bool norm_is_one = false;
};

/// x^((p - 1) cofactor), where the first factor is a conjugation and a division. Constant time.
template <QuadraticField F, class Words>
F final_exponentiation(const F& x, const Smooth<Words>& cofactor) {
  const F unitary = x.conjugate().square() * x.norm().inverse();
  return public_power_of(
      repeated_power(repeated_power(unitary, 2, cofactor.twos, true), 3, cofactor.threes, true),
      cofactor.rest);
}

}  // namespace sidh::detail
