// The digits and constant tables of the kernels in ifma.hpp, derived from the prime.
#pragma once

#include <array>
#include <cstddef>

#include "../modulus.hpp"

namespace sidh::detail {

inline constexpr std::size_t ifma_digit_bits = 48;

/// Four zero digits in p + 1 let a whole vector of the quotient be read off at once. Operands, below
/// 32p, must not need a digit more than p does. Differences get (K + 1)p added, so the largest sum
/// is (a0 + a1)(a0 - a1 + (K + 1)p) <= (9K^2 + 6K + 1)p^2/4. For K >= 3 that is below 0.93 pR, which
/// also leaves room for a quotient that exceeds R by a hair, as an uncarried one may.
///
/// Primes of fewer than 7 limbs are left to the ADX kernels.
constexpr bool ifma_supports(const Shape& shape) {
  constexpr std::size_t width = ifma_digit_bits;
  return shape.has_complex_kernels && shape.headroom >= 3 && shape.limbs >= 7 && shape.limbs <= 12 &&
         shape.zero_bits >= 4 * width && shape.bits + 6 <= width * divide_rounding_up(shape.bits, width);
}

template <class Prime>
struct IfmaLayout {
  using M = Modulus<Prime>;
  using Lanes = std::array<Limb, 8>;

  static constexpr std::size_t width = ifma_digit_bits;
  static constexpr std::size_t digits = divide_rounding_up(M::bits, width);
  static constexpr std::size_t quotient_digits = divide_rounding_up(64 * M::limbs, width);

  static constexpr std::size_t limb_vectors = divide_rounding_up(2 * M::limbs, 8);
  static constexpr std::size_t digit_vectors = divide_rounding_up(digits, 4);
  static constexpr std::size_t quotient_vectors = divide_rounding_up(quotient_digits, 4);
  static constexpr std::size_t column_vectors = divide_rounding_up(digits + quotient_digits, 4);

  /// Count vectors whose lanes are value(digit, part).
  template <std::size_t Count, class Rule>
  static constexpr std::array<Lanes, Count> table(Rule value) {
    std::array<Lanes, Count> vectors{};
    for (std::size_t i = 0; i < 8 * Count; ++i) vectors[i / 8][i % 8] = value(i / 2, i % 2);
    return vectors;
  }

  struct alignas(64) Multiples {
    /// (K + 1)p in the first number of the pair, with each digit at least that of any operand.
    std::array<Lanes, digit_vectors> offset;
    /// 16(p + 1) in both numbers, moved up by 0 to 3 digits.
    std::array<std::array<Lanes, digit_vectors + 1>, 4> moved_modulus;
  };

  static constexpr Multiples multiples_of(const PrimeValue<M::limbs>& prime) {
    // A prime far below the bound of its shape would leave the top digit empty. Any multiple of it will do.
    auto unit = prime.p;
    while (bit_length_vartime(unit) + 1 < M::bits) unit = add(unit, unit);
    const auto offset = scale(unit, M::operand_limit + 1);
    Multiples multiples{};
    multiples.offset = table<digit_vectors>([&](std::size_t k, std::size_t part) -> Limb {
      if (part == 1 || k >= digits) return 0;
      return extract_bits(offset, width * k, width) + (k + 1 < digits ? Limb{1} << width : 0) -
             (k > 0 ? 1 : 0);
    });
    for (std::size_t shift = 0; shift < 4; ++shift) {
      multiples.moved_modulus[shift] = table<digit_vectors + 1>([&](std::size_t k, std::size_t /*part*/) {
        return k < shift ? 0 : extract_bits(prime.p_plus_one, width * (k - shift), width) << 4;
      });
    }
    return multiples;
  }

  [[gnu::always_inline]] static const Multiples& multiples() { return M::template derived<multiples_of>(); }

  /// The bits of each column that lie below R.
  alignas(64) static constexpr auto below_radix = table<quotient_vectors>([](std::size_t k,
                                                                             std::size_t /*part*/) -> Limb {
    if (width * (k + 1) <= 64 * M::limbs) return ~Limb{0};
    return k < quotient_digits ? (Limb{1} << (64 * M::limbs - width * k)) - 1 : 0;
  });

  /// Which byte of which source vector goes to each byte of each target vector.
  template <std::size_t Targets, std::size_t Sources>
  struct Routing {
    constexpr void route(std::size_t to, std::size_t from) {
      indices[to / 64][to % 64 / 8] |= Limb{from % 64} << (8 * (to % 8));
      masks[to / 64][from / 64] |= Limb{1} << (to % 64);
    }

    alignas(64) std::array<Lanes, Targets> indices{};
    std::array<std::array<Limb, Sources>, Targets> masks{};
  };

  static constexpr std::size_t part_bytes = 8 * M::limbs;

  static constexpr auto limbs_to_digits = [] {
    Routing<digit_vectors, limb_vectors> routing;
    for (std::size_t byte = 0; byte < part_bytes && byte < 6 * digits; ++byte) {
      for (std::size_t part = 0; part < 2; ++part)
        routing.route(16 * (byte / 6) + 8 * part + byte % 6, part * part_bytes + byte);
    }
    return routing;
  }();

  /// Columns overlap their neighbours, but not the next but one. So the even ones and the odd ones,
  /// divided by R, give two numbers in limbs, whose sum is the result.
  static constexpr auto columns_to_limbs = [] {
    std::array<Routing<limb_vectors, column_vectors>, 2> routings{};
    for (std::size_t i = 0; i < 64 * column_vectors; ++i) {
      const std::size_t k = i / 16;
      const std::size_t byte = 6 * k + i % 8;
      if (byte >= part_bytes && byte < 2 * part_bytes)
        routings[k % 2].route(i / 8 % 2 * part_bytes + byte - part_bytes, i);
    }
    return routings;
  }();
};

}  // namespace sidh::detail
