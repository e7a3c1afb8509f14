// Fp and Fp2 as rings of digits, with several elements side by side in the lanes of a vector unit.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "../backend/lanes/arithmetic.hpp"
#include "fp.hpp"

namespace sidh::detail {

/// A Ring (see element.hpp). Bounds count reduced values.
template <class Prime, class Unit, std::size_t Degree>
struct LaneRing {
  using Arithmetic = LaneArithmetic<Prime, Unit, Degree>;
  using Vectors = LaneVectors<Unit>;

  /// How many elements lie side by side.
  static constexpr std::size_t lanes = Unit::paired ? Unit::lanes / 2 / Degree : Unit::lanes;

  static constexpr std::size_t vectors_for(std::size_t digits) {
    return divide_rounding_up(Degree * digits * lanes, Unit::lanes);
  }

  /// The vectors that a value fills.
  static auto count() {
    if constexpr (std::is_same_v<Prime, AnyPrime>) {
      return vectors_for(Arithmetic::digits());
    } else {
      return Constant<vectors_for(Arithmetic::most_digits)>{};
    }
  }

  /// It copies itself with the unit's own loads. Having such a constructor also keeps g++ from making
  /// temporaries of it that are aligned to only 16 bytes.
  // NOLINTNEXTLINE(*-special-member-functions): a move is a copy
  struct Raw : Vectors::template Block<vectors_for(Arithmetic::most_digits)> {
    Raw() = default;
    Raw(const Raw& other) : Raw{&other} {}
    Raw& operator=(const Raw& other) {  // NOLINT(*-self-assignment, cert-oop54-cpp): harmless
      Vectors::assign(this->at(), other.at(), count());
      return *this;
    }

    [[nodiscard]] Limb* data() { return this->words.data(); }
    [[nodiscard]] const Limb* data() const { return this->words.data(); }

   private:
    explicit Raw(const Raw* other) { *this = *other; }
  };

  static constexpr unsigned reduced_bound = 1;
  static constexpr unsigned operand_limit = Unit::operand_limit;
  static constexpr std::size_t weight_limit = Arithmetic::weight_limit;
  static constexpr bool fetches_products = false;

  static void add(Raw& out, const Raw& a, const Raw& b) { Vectors::add(out.at(), a.at(), b.at(), count()); }

  template <unsigned BoundOfB>
  static void subtract(Raw& out, const Raw& a, const Raw& b) {
    Vectors::subtract(out.at(), a.at(), b.at(), count());
  }

  static void add_reduced(Raw& out, const Raw& a, const Raw& b) {
    add(out, a, b);
    Arithmetic::reduce(out.data());
  }

  static void subtract_reduced(Raw& out, const Raw& a, const Raw& b) {
    subtract<1>(out, a, b);
    Arithmetic::reduce(out.data());
  }

  static void add_inline(Raw& out, const Raw& a, const Raw& b) { add_reduced(out, a, b); }
  static void subtract_inline(Raw& out, const Raw& a, const Raw& b) { subtract_reduced(out, a, b); }

  template <unsigned Bound>
  static Raw reduce(const Raw& a) {
    Raw result = a;  // NOLINT(performance-unnecessary-copy-initialization)
    if constexpr (Bound > reduced_bound) Arithmetic::reduce(result.data());
    return result;
  }

  static void multiply(Raw& out, const Raw& a, const Raw& b) {
    if constexpr (Arithmetic::has_products) {
      Arithmetic::multiply(out.data(), a.data(), b.data());
    } else {
      multiply_by_parts(out, a, b);
    }
  }

  static void square(Raw& out, const Raw& a) {
    if constexpr (Arithmetic::has_products) {
      Arithmetic::square(out.data(), a.data());
    } else {
      multiply_by_parts(out, a, a);
    }
  }

  static Choice is_zero(const Raw& a) {
    Limb answers = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      Limb any = 0;
      for (std::size_t part = 0; part < Degree; ++part) {
        for (std::size_t k = 0; k < Arithmetic::digits(); ++k) any |= a.words[place(part, k, lane)];
      }
      answers |= (Choice::is_zero(any).mask() & 1) << lane;
    }
    return lanes == 1 ? Choice::from_bit(answers) : Choice{Unchecked{}, answers};
  }

  static void swap_if(Choice choice, Raw& a, Raw& b) {
    typename Vectors::template Block<1> mask{};
    for (std::size_t word = 0; word < Unit::lanes; ++word)
      mask.words[word] =
          Choice::from_bit(choice.mask() >> (Unit::paired ? word / Degree : word) % lanes).mask();
    Vectors::swap_where(mask.at(), a.at(), b.at(), count());
  }

  static Raw select(Choice choice, const Raw& if_set, const Raw& otherwise) {
    Raw result = otherwise;
    Raw other = if_set;
    swap_if(choice, result, other);
    return result;
  }

  /// One part of one lane.
  static Fp<Prime> get(const Raw& a, std::size_t part, std::size_t lane) {
    return shifted(get_scaled(a, part, lane), -Arithmetic::radix_shift());
  }

  /// Sets one part in the lanes [first, end).
  static void set(Raw& a, std::size_t part, std::size_t first, std::size_t end, const Fp<Prime>& value) {
    set_scaled(a, part, first, end, shifted(value, Arithmetic::radix_shift()));
  }

  // These two leave out the factor between the two Montgomery forms, which projective coordinates can bear.

  [[gnu::noinline]] static Fp<Prime> get_scaled(const Raw& a, std::size_t part, std::size_t lane) {
    const std::size_t length = Arithmetic::digits();
    Digits digits;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < length; ++k) digits[k] = a.words[place(part, k, lane)];
    Fp<Prime> value{Uninitialized{}};
    Arithmetic::from_digits(value.raw(RawKey{}).data(), digits.data());
    return value;
  }

  [[gnu::noinline]] static void set_scaled(Raw& a, std::size_t part, std::size_t first, std::size_t end,
                                           const Fp<Prime>& value) {
    const std::size_t length = Arithmetic::digits();
    Digits digits;
    Arithmetic::to_digits(digits.data(), Scalars::canonical(value.raw(RawKey{})).data());
    for (std::size_t lane = first; lane < end; ++lane) {
#pragma GCC unroll 8
      for (std::size_t k = 0; k < length; ++k) a.words[place(part, k, lane)] = digits[k];
    }
  }

  /// The word that holds digit k.
  static std::size_t place(std::size_t part, std::size_t k, std::size_t lane) {
    return Unit::paired ? (k * lanes + lane) * Degree + part
                        : (part * Arithmetic::digits() + k) * lanes + lane;
  }

 private:
  using Scalars = LimbRing<Prime, 1>;
  using Digits = std::array<Limb, Arithmetic::most_digits>;

  /// x 2^shift. A product divides by R, and its first factor may be any number below R.
  [[gnu::noinline]] static Fp<Prime> shifted(const Fp<Prime>& x, int shift) {
    typename Scalars::Words power{};
    power[shift < 0 ? Scalars::radix_limbs() - 1 : 0] = Limb{1} << (shift & 63);
    const Fp<Prime> scaled = Fp<Prime>{RawKey{}, Scalars::raw_of(power)} * x;
    return shift < 0 ? scaled : scaled * Fp<Prime>{RawKey{}, Scalars::radix_squared()};
  }

  /// The schoolbook product, for i^2 other than -1.
  static void multiply_by_parts(Raw& out, const Raw& a, const Raw& b) {
    using Parts = LaneArithmetic<Prime, Unit, 1>;
    static const Raw nonresidue = [] {
      Raw raw{};
      set(raw, 0, 0, lanes, Fp<Prime>{Prime::nonresidue});
      return raw;
    }();
    const std::size_t i = place(1, 0, 0);
    Raw by_real;       // NOLINT(*-member-init): a0 b0, a0 b1
    Raw by_imaginary;  // NOLINT(*-member-init): i^2 a1 b1, a1 b0
    Parts::multiply(by_real.data(), a.data() + i, b.data() + i);
    Parts::multiply(by_imaginary.data(), by_real.data(), nonresidue.data());
    Parts::multiply(by_imaginary.data() + i, a.data() + i, b.data());
    Parts::multiply(by_real.data(), a.data(), b.data());
    Parts::multiply(by_real.data() + i, a.data(), b.data() + i);
    add_reduced(out, by_real, by_imaginary);
  }
};

}  // namespace sidh::detail
