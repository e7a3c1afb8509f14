// Montgomery's reduction on the multiplier of 32 bits: from columns to a reduced value with carried digits.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "carries.hpp"
#include "product.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

template <class Prime, class Unit>
class LaneReduction {
  using Layout = LayoutOn<Prime, Unit>;
  using Vectors = LaneVectors<Unit>;
  using Vector = typename Unit::Vector;
  using M = Modulus<Prime>;
  using Product = LaneProduct<Prime, Unit>;
  using Carries = LaneCarries<Prime, Unit>;
  template <std::size_t Count>
  using Block = typename Vectors::template Block<Count>;
  static constexpr std::size_t digits = Layout::digits;
  static constexpr std::size_t width = Layout::width;
  using Operand = Block<digits>;
  using Columns = typename Product::Columns;

 public:
  /// columns / R' modulo p, for one set of columns, or for the two of Fp2 side by side. Each carry waits for
  /// the last, so two take little longer than one. It overwrites the columns.
  template <std::size_t Parts>
  static void montgomery(Vector* out, std::array<Columns, Parts>& column_sums) {
    Block<2> carries = Vectors::template broadcast<2>({Carries::no_carry, Carries::no_carry});
    Product::template for_each_piece<quotient_size>([&](auto size, std::size_t first) {
      if constexpr (Layout::zero_digits > 0) {
        Unit::template run<&clear_by_zero_digits<size, Parts>>(column_sums.data(), first, carries.at());
      } else {
        for (std::size_t part = 0; part < Parts; ++part)
          Unit::template run<&clear_by_inverse<size>>(column_sums[part].at(first), carries.at(part));
      }
    });
    Unit::template run<&carry_out<Parts>>(out, column_sums.data(), carries.at());
  }

  /// The digit q for which column + carry + qp is a multiple of the radix: that sum times -1/p.
  [[gnu::always_inline]] static void quotient_digit(Vector& quotient, const Vector& column,
                                                    const Vector& carry) {
    static_assert(Carries::no_carry >> width != 0, "The bias of the carry must not reach into the digit.");
    Vector low = Vector{} + Layout::half;
    Unit::multiply_add(low, *M::template derived<negated_inverse>().at(), column + carry);
    quotient = (low & Layout::digit_mask) - Layout::half;
  }

  [[gnu::always_inline]] static const Vector* p() {
    return Vectors::in_memory(M::template derived<digits_of_p>().at());
  }

  [[gnu::always_inline]] static const Vector* p_plus_one() {
    return Vectors::in_memory(M::template derived<digits_of_p_plus_one>().at());
  }

 private:
  /// So many digits of the quotient are found together. If p + 1 has zero digits, their own products must
  /// land past their end.
  static constexpr std::size_t quotient_size =
      Product::piece_size(Layout::zero_digits > 0 ? std::min<std::size_t>(Layout::zero_digits, 11) : 10);

  static constexpr Operand digits_of_p(const PrimeValue<M::limbs>& prime) {
    return Vectors::broadcast(Layout::to_digits(prime.p));
  }

  static constexpr Operand digits_of_p_plus_one(const PrimeValue<M::limbs>& prime) {
    return Vectors::broadcast(Layout::to_digits(prime.p_plus_one));
  }

  static constexpr Block<1> negated_inverse(const PrimeValue<M::limbs>& prime) {
    return Vectors::template broadcast<1>({prime.negated_inverse});
  }

  /// If p = -1 modulo the radix, adding q(p + 1) - q clears the digit q and skips the zero digits.
  template <std::size_t Size, std::size_t Parts>
  [[gnu::always_inline]] static void clear_by_zero_digits(Columns* column_sums, std::size_t first,
                                                          Vector* carries) {
    constexpr std::size_t zeros = Layout::zero_digits;
    const Operand& modulus = M::template derived<digits_of_p_plus_one>();
    Vector quotient[Parts * Size];
    carry_each<Size, Parts>(quotient, column_sums, first, carries);
    if constexpr (digits > zeros) {
#pragma GCC unroll 1
      for (std::size_t part = 0; part < Parts; ++part) {
        Product::template strip<Size, digits - zeros>(column_sums[part].at(first + zeros),
                                                      quotient + part * Size, modulus.at(zeros));
      }
    }
  }

  /// For any other p, each digit of the quotient waits for the products of the one before.
  template <std::size_t Size>
  [[gnu::always_inline]] static void clear_by_inverse(Vector* column_sums, Vector* running_carry) {
    constexpr std::size_t ahead = Size - 1;
    Vector quotient[Size];
    Vector sums[2 * Size];
    Vector carry = *running_carry;
#pragma GCC unroll 16
    for (std::size_t i = 0; i != ahead; ++i) sums[i] = column_sums[i];
#pragma GCC unroll 16
    for (std::size_t j = 0; j < Size; ++j) {
      sums[j + ahead] = column_sums[j + ahead];
      Vector digit;
      quotient_digit(digit, sums[j], carry);
      quotient[j] = digit;
#pragma GCC unroll 16
      for (std::size_t i = 0; i < Size; ++i) Unit::multiply_add(sums[j + i], p()[i], digit);
      Carries::carry_digit(digit, sums[j], carry);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i != ahead; ++i) column_sums[Size + i] = sums[Size + i];
    *running_carry = carry;
    if constexpr (digits > Size)
      Product::template long_strip<Size, digits - Size>(column_sums + Size, quotient, p() + Size);
  }

  template <std::size_t Parts>
  [[gnu::always_inline]] static void carry_out(Vector* out, Columns* column_sums, Vector* carries) {
    carry_each<digits, Parts>(out, column_sums, digits, carries);
  }

  /// Count digits of each part, from the column `first` on.
  template <std::size_t Count, std::size_t Parts>
  [[gnu::always_inline]] static void carry_each(Vector* out, const Columns* column_sums, std::size_t first,
                                                Vector* carries) {
    Vector carry = carries[0];
    Vector other = carries[1];
#pragma GCC unroll 4
    for (std::size_t k = 0; k < Count; ++k) {
      Carries::carry_digit(out[k], *column_sums[0].at(first + k), carry);
      if constexpr (Parts == 2) Carries::carry_digit(out[Count + k], *column_sums[1].at(first + k), other);
    }
    carries[0] = carry;
    carries[1] = other;
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
