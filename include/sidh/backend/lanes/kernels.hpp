// Montgomery arithmetic on one residue in each lane of a vector unit. layout.hpp has the bounds.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "layout.hpp"
#include "units.hpp"

// Should a compiler still pass a vector to a unit by value, stop the build: the results would be wrong.
#pragma GCC diagnostic push
#if SIDH_DETAIL_X86_64
#pragma GCC diagnostic error "-Wpsabi"
#endif

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

/// Pointers are to the digits of one element of Fp, or of the two parts of one of Fp2. Outputs
/// overlap no input.
template <class Prime, class Unit>
class LaneKernels {
  using Layout = LaneLayout<Prime, Unit::fused, Unit::operand_limit>;
  using M = Modulus<Prime>;
  using Signed = typename Unit::Signed;
  static constexpr std::size_t digits = Layout::digits;
  static constexpr std::size_t width = Layout::width;

 public:
  using Vector = typename Unit::Vector;

  /// Count vectors, in a form that code without the unit's instructions can copy.
  template <std::size_t Count>
  struct alignas(64) Block {
    [[nodiscard]] Vector* at(std::size_t index = 0) {
      return reinterpret_cast<Vector*>(words.data()) + index;
    }
    [[nodiscard]] const Vector* at(std::size_t index = 0) const {
      return reinterpret_cast<const Vector*>(words.data()) + index;
    }

    std::array<Limb, Count * Unit::lanes> words;
  };

  /// A Block that copies itself with the unit's own loads. Having such a constructor also keeps g++
  /// from making temporaries of it that are aligned to only 16 bytes.
  template <std::size_t Count>
  struct Value : Block<Count> {  // NOLINT(*-special-member-functions): a move is a copy
    Value() = default;
    Value(const Value& other) : Value{&other} {}
    Value& operator=(const Value& other) {  // NOLINT(*-self-assignment, cert-oop54-cpp): harmless
      Unit::template run<&copy<Count>>(this->at(), other.at());
      return *this;
    }

   private:
    explicit Value(const Value* other) { *this = *other; }
  };

  template <std::size_t Count>
  static void add(Vector* out, const Vector* a, const Vector* b) {
    Unit::template run<&combine<Count, false>>(out, a, b);
  }

  template <std::size_t Count>
  static void subtract(Vector* out, const Vector* a, const Vector* b) {
    Unit::template run<&combine<Count, true>>(out, a, b);
  }

  /// Takes the values (x, y, z, t) in each four lanes to (x + y + z + t, x - y + z - t, x + y - z - t,
  /// x - y - z + t). The bound grows fourfold.
  template <std::size_t Count>
  static void hadamard(Vector* out, const Vector* a) {
    Unit::template run<&two_butterflies<Count>>(out, a);
  }

  /// Exchanges a and b in the lanes where `mask` is all ones.
  template <std::size_t Count>
  static void swap_where(const Vector* mask, Vector* a, Vector* b) {
    Unit::template run<&masked_swap<Count>>(mask, a, b);
  }

  /// Takes a value of any bound up to 32 to a reduced one.
  static void reduce(Vector* value) { Unit::template run<&subtract_nearest_multiple>(value); }

  static void multiply(Vector* out, const Vector* a, const Vector* b) {
    Columns column_sums;
    Operand x;
    Operand y;
    product(column_sums, operand(x, a), operand(y, b));
    montgomery(out, column_sums);
  }

  /// With t = a1(b0 - b1): t + (a0 - a1)b0 and t + (a0 + a1)b1.
  static void multiply_complex(Vector* out, const Vector* a, const Vector* b) {
    Columns real;
    Columns imaginary;
    Operand x;
    Operand y;
    product(imaginary, operand(x, a + digits), operand<true>(y, b, b + digits));
    product(real, operand<true>(x, a, a + digits), operand(y, b), &imaginary);
    montgomery(out, real);
    product(imaginary, operand<false>(x, a, a + digits), operand(y, b + digits), &imaginary);
    montgomery(out + digits, imaginary);
  }

  static void square_complex(Vector* out, const Vector* a) {
    Columns column_sums;
    Operand x;
    Operand y;
    product(column_sums, operand<false>(x, a, a + digits), operand<true>(y, a, a + digits));
    montgomery(out, column_sums);
    product(column_sums, operand<false>(x, a, a), operand(y, a + digits));
    montgomery(out + digits, column_sums);
  }

 private:
  using Operand = Block<digits>;
  using Columns = Block<2 * digits>;

  template <std::size_t Count>
  static constexpr Block<Count> broadcast(const std::array<Limb, Count>& values) {
    Block<Count> block{};
    for (std::size_t i = 0; i < block.words.size(); ++i) block.words[i] = values[i / Unit::lanes];
    return block;
  }

  /// The size of each of the fewest equal pieces, no longer than `most`, that cover the digits.
  static constexpr std::size_t piece_size(std::size_t most) {
    return divide_rounding_up(digits, divide_rounding_up(digits, most));
  }

  /// A strip's running columns stay in registers, and its code is short enough to be cached.
  static constexpr std::size_t strip_size = piece_size(Unit::fused ? 8 : 11);
  /// A piece of the quotient can be found at once if its own products land past its end.
  static constexpr std::size_t quotient_size =
      piece_size(std::clamp<std::size_t>(Layout::zero_digits, 1, 11));

  /// If p = -1 modulo the radix, adding q(p + 1) - q clears the digit q and skips the zero digits.
  static constexpr Operand reducer(const PrimeValue<M::limbs>& prime) {
    return broadcast(Layout::to_digits(Layout::zero_digits > 0 ? prime.p_plus_one : prime.p));
  }
  static constexpr std::size_t skipped_digits = std::max<std::size_t>(Layout::zero_digits, 1);

  // Carries use logical shifts, which every unit has, on values raised by 2^63.
  static constexpr Limb sign_bias = Limb{1} << 63;
  static constexpr Limb no_carry = sign_bias >> width;

  /// digit = column + carry, less the multiple of the radix that becomes the next carry.
  [[gnu::always_inline]] static void carry_digit(Vector& digit, const Vector& column, Vector& carry) {
    const Vector raised = column + (sign_bias + Layout::half - no_carry) + carry;
    digit = (raised & Layout::digit_mask) - Layout::half;
    carry = raised >> width;
  }

  template <std::size_t Count, bool Subtract>
  [[gnu::always_inline]] static void combine(Vector* out, const Vector* a, const Vector* b) {
#pragma GCC unroll 3
    for (std::size_t k = 0; k < Count; ++k) out[k] = Subtract ? a[k] - b[k] : a[k] + b[k];
  }

  /// Takes the values (u, v) in each two lanes that lie Distance apart to (u + v, u - v).
  template <std::size_t Distance, std::size_t... Lane>
  [[gnu::always_inline]] static void butterfly(Vector& x, std::index_sequence<Lane...> /*lanes*/) {
    constexpr Vector negated{((Lane & Distance) == 0 ? 0 : ~Limb{0})...};
    x = Vector{x[Lane ^ Distance]...} + ((x ^ negated) - negated);
  }

  template <std::size_t Count>
  [[gnu::always_inline]] static void two_butterflies(Vector* out, const Vector* a) {
#pragma GCC unroll 2
    for (std::size_t k = 0; k < Count; ++k) {
      Vector x = a[k];
      butterfly<1>(x, std::make_index_sequence<Unit::lanes>{});
      butterfly<2>(x, std::make_index_sequence<Unit::lanes>{});
      out[k] = x;
    }
  }

  /// A store that the compiler cannot merge with its neighbours into a slow string instruction.
  [[gnu::always_inline]] static void store(Vector* out, const Vector& value) {
    *static_cast<volatile Vector*>(out) = value;
  }

  template <std::size_t Count>
  [[gnu::always_inline]] static void copy(Vector* out, const Vector* a) {
#pragma GCC unroll 6
    for (std::size_t k = 0; k < Count; ++k) store(out + k, a[k]);
  }

  template <std::size_t Count>
  [[gnu::always_inline]] static void masked_swap(const Vector* mask, Vector* a, Vector* b) {
    const Vector where = *mask;
    for (std::size_t k = 0; k < Count; ++k) {
      const Vector difference = (a[k] ^ b[k]) & where;
      a[k] ^= difference;
      b[k] ^= difference;
    }
  }

  /// Estimates value/p from the digits that reach into the top 16 bits of p, which leaves at most
  /// 0.51p.
  [[gnu::always_inline]] static void subtract_nearest_multiple(Vector* value) {
    constexpr std::size_t dropped = M::bits > 16 ? M::bits - 16 : 0;
    constexpr auto reciprocal =
        static_cast<std::int64_t>((Limb{1} << 32) / extract_bits(M::prime().p, dropped, 16));
    Signed top{};
    for (std::size_t k = std::max<std::size_t>(dropped / width, 1) - 1; k < digits; ++k) {
      const auto digit = reinterpret_cast<Signed>(value[k]);
      top += width * k >= dropped ? reinterpret_cast<Signed>(value[k] << (width * k - dropped))
                                  : digit >> std::min<std::size_t>(dropped - width * k, 63);
    }
    const auto quotient = reinterpret_cast<Vector>((top * reciprocal + (std::int64_t{1} << 31)) >> 32);
    Vector carry = Vector{} + no_carry;
    for (std::size_t k = 0; k + 1 < digits; ++k)
      carry_digit(value[k], value[k] - quotient * Layout::p()[k], carry);
    value[digits - 1] += carry - no_carry - quotient * Layout::p()[digits - 1];
  }

  static constexpr Operand positive_offset(const PrimeValue<M::limbs>& prime) {
    return broadcast(Layout::to_digits(detail::multiply(prime.p, Limbs<1>{4 * Layout::operand_limit})));
  }

  /// a + Sign b as IFMA needs it: positive, with its digits carried.
  template <int Sign>
  [[gnu::always_inline]] static void normalize(Vector* out, const Vector* a, const Vector* b) {
    const Operand& offset = M::template derived<positive_offset>();
    Signed carry{};
#pragma GCC unroll 16
    for (std::size_t k = 0; k < digits; ++k) {
      Vector digit = a[k] + *offset.at(k);
      if constexpr (Sign != 0) digit = Sign > 0 ? digit + b[k] : digit - b[k];
      carry += reinterpret_cast<Signed>(digit);
      out[k] = reinterpret_cast<Vector>(carry);  // the multiplier ignores the bits above the digit
      carry >>= width;
    }
  }

  static const Vector* operand(Operand& scratch, const Vector* a) {
    if constexpr (Unit::fused) {
      Unit::template run<&normalize<0>>(scratch.at(), a, a);
      return scratch.at();
    } else {
      return a;
    }
  }

  template <bool Subtract>
  static const Vector* operand(Operand& scratch, const Vector* a, const Vector* b) {
    if constexpr (Unit::fused) {
      Unit::template run<&normalize<Subtract ? -1 : 1>>(scratch.at(), a, b);
    } else {
      Unit::template run<&combine<digits, Subtract>>(scratch.at(), a, b);
    }
    return scratch.at();
  }

  /// Adds the product of Short digits of x and Long digits of y to the columns. Each column is
  /// loaded when its first product is due and stored after its last.
  template <std::size_t Short, std::size_t Long>
  [[gnu::always_inline]] static void strip(Vector* column_sums, const Vector* x, const Vector* y) {
    constexpr std::size_t ahead = Unit::fused ? Short : Short - 1;
    Vector sums[Short + Long];
    Vector held[Short];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Short; ++i) held[i] = x[i];
    const Vector* factors = Unit::lanes == 8 ? held : x;  // AVX2 has half the registers
#pragma GCC unroll 16
    for (std::size_t i = 0; i != ahead; ++i) sums[i] = column_sums[i];
#pragma GCC unroll 40
    for (std::size_t j = 0; j < Long; ++j) {
      sums[j + ahead] = column_sums[j + ahead];
      const Vector factor = y[j];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < Short; ++i)
        Unit::multiply_add(sums[j + i], sums[j + i + 1], factors[i], factor);
      column_sums[j] = sums[j];
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i != ahead; ++i) column_sums[Long + i] = sums[Long + i];
  }

  template <std::size_t Count>
  [[gnu::always_inline]] static void clear(Vector* column_sums) {
#pragma GCC unroll 6
    for (std::size_t k = 0; k < Count; ++k) store(column_sums + k, Vector{});
  }

  // Karatsuba's method on thirds, with t the radix of a third: xy is (1 + t + t^2) times the sum of
  // the x_i y_i t^i, plus the sum of the (x_i - x_j)(y_j - y_i) t^(i + j) for i < j.
  static constexpr std::size_t third = digits / 3;
  static constexpr bool by_thirds =
      !Unit::fused && digits % 3 == 0 && third >= 7 && third <= 12 && Layout::sum_fits(4);

  /// columns = addend + (1 + t + t^2) diagonal.
  template <bool Fresh>
  [[gnu::always_inline]] static void spread(Vector* column_sums, const Vector* addend,
                                            const Vector* diagonal) {
    for (std::size_t k = 0; k < third; ++k) {
      const Vector* d = diagonal + k;
      const Vector low = d[0] + d[third];
      const Vector high = d[2 * third] + d[3 * third];
      const Vector sums[]{d[0], low, low + d[2 * third], d[third] + high, high, d[3 * third]};
#pragma GCC unroll 6
      for (std::size_t i = 0; i < 6; ++i)
        column_sums[i * third + k] = Fresh ? sums[i] : sums[i] + addend[i * third + k];
    }
  }

  /// Adds the product for two thirds that lie `distance` digits apart.
  [[gnu::always_inline]] static void cross_product(Vector* column_sums, const Vector* x, const Vector* y,
                                                   std::size_t distance) {
    Vector left[third];
    Vector right[third];
#pragma GCC unroll 16
    for (std::size_t k = 0; k < third; ++k) {
      left[k] = x[k] - x[k + distance];
      right[k] = y[k + distance] - y[k];
    }
    strip<third, third>(column_sums, left, right);
  }

  /// Calls step(size, first) for consecutive pieces of the digits; all but the last have Size.
  template <std::size_t Size, class Step>
  static void for_each_piece(Step step) {
    for (std::size_t first = 0; first + Size <= digits; first += Size) {
      step(std::integral_constant<std::size_t, Size>{}, first);
    }
    if constexpr (digits % Size != 0)
      step(std::integral_constant<std::size_t, digits % Size>{}, digits - digits % Size);
  }

  /// columns = xy + addend, where the addend may be absent or be the columns themselves.
  static void product(Columns& column_sums, const Vector* x, const Vector* y,
                      const Columns* addend = nullptr) {
    if constexpr (by_thirds) {
      Block<4 * third> diagonal;
      Unit::template run<&clear<4 * third>>(diagonal.at());
      for (std::size_t at = 0; at < digits; at += third)
        Unit::template run<&strip<third, third>>(diagonal.at(at), x + at, y + at);
      if (addend == nullptr) {
        Unit::template run<&spread<true>>(column_sums.at(), column_sums.at(), diagonal.at());
      } else {
        Unit::template run<&spread<false>>(column_sums.at(), addend->at(), diagonal.at());
      }
      Unit::template run<&cross_product>(column_sums.at(third), x, y, third);
      Unit::template run<&cross_product>(column_sums.at(3 * third), x + third, y + third, third);
      Unit::template run<&cross_product>(column_sums.at(2 * third), x, y, 2 * third);
    } else {
      if (addend == nullptr) {
        Unit::template run<&clear<2 * digits>>(column_sums.at());
      } else if (addend != &column_sums) {
        Unit::template run<&copy<2 * digits>>(column_sums.at(), addend->at());
      }
      for_each_piece<strip_size>([&](auto size, std::size_t first) {
        Unit::template run<&strip<size, digits>>(column_sums.at(first), x + first, y);
      });
    }
  }

  /// Clears Size columns with a multiple of p.
  template <std::size_t Size>
  [[gnu::always_inline]] static void reduce_piece(Vector* column_sums, Vector* running_carry) {
    const Operand& modulus = M::template derived<reducer>();
    Vector quotient[Size];
    Vector carry = *running_carry;
    if constexpr (Layout::zero_digits > 0) {
#pragma GCC unroll 16
      for (std::size_t k = 0; k < Size; ++k) carry_digit(quotient[k], column_sums[k], carry);
    } else {
      const Vector low = column_sums[0] + carry - no_carry;
      quotient[0] = ((low * M::prime().negated_inverse + Layout::half) & Layout::digit_mask) - Layout::half;
      Unit::multiply_add(column_sums[0], column_sums[1], *modulus.at(), quotient[0]);
      carry_digit(column_sums[0], column_sums[0], carry);
    }
    *running_carry = carry;
    if constexpr (digits > skipped_digits) {
      strip<Size, digits - skipped_digits>(column_sums + skipped_digits, quotient,
                                           modulus.at(skipped_digits));
    }
  }

  [[gnu::always_inline]] static void carry_out(Vector* out, const Vector* column_sums,
                                               const Vector* running_carry) {
    Vector carry = *running_carry;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < digits; ++k) carry_digit(out[k], column_sums[k], carry);
  }

  /// columns / R' modulo p.
  static void montgomery(Vector* out, Columns& column_sums) {
    Block<1> carry = broadcast<1>({no_carry});
    for_each_piece<quotient_size>([&](auto size, std::size_t first) {
      Unit::template run<&reduce_piece<size>>(column_sums.at(first), carry.at());
    });
    Unit::template run<&carry_out>(out, column_sums.at(digits), carry.at());
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

#pragma GCC diagnostic pop
