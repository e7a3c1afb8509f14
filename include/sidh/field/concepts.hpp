// What bases, pairings and logarithms ask of a field, beyond the arithmetic of field.hpp.
#pragma once

#include <concepts>
#include <cstddef>

#include "../core/natural.hpp"
#include "../core/random.hpp"
#include "field.hpp"

namespace sidh {

/// Fp or Fp2, or a type that stands for one. It need not know its prime at compile time.
template <class F>
concept FiniteField = FieldWithRoots<F> && std::equality_comparable<F> && requires(SystemRandom source) {
  F{1U};
  { F::characteristic() } -> std::same_as<Natural>;
  { F::random(source) } -> std::same_as<F>;
};

/// Fp2 = Fp(i), or a type that stands for it.
template <class F>
concept QuadraticField =
    FiniteField<F> && FiniteField<typename F::Base> && requires(const F& a, const typename F::Base& part) {
      F{part, part};
      { F::i() } -> std::same_as<F>;
      { a.real() } -> std::convertible_to<typename F::Base>;
      { a.imaginary() } -> std::convertible_to<typename F::Base>;
      { a.conjugate() } -> std::same_as<F>;
      { a.norm() } -> std::same_as<typename F::Base>;
      { a* part } -> std::same_as<F>;
      { a.is_square_vartime() } -> std::same_as<bool>;
    };

namespace detail {

/// Fp, or a type that stands for it.
template <class F>
concept PrimeField = FiniteField<F> && !QuadraticField<F>;

}  // namespace detail
}  // namespace sidh
