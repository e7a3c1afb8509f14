// Bob's first kernel P + [k]Q and some of its multiples, from a table that is built at run time.
//
// It does the work of Rungs (protocol/rungs.hpp). On the generators of compressed SIKE, that takes a ladder
// over Fp2, at 3M + 2S a bit, whereas here one addition of 7M takes in a digit of k in base 27. The table has
// the multiples of each [27^i]Q. To multiply the kernel by 27 is to shift the digits, so it serves every
// rung.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../core/limbs.hpp"
#include "../core/residue.hpp"
#include "../isogeny/walk.hpp"
#include "edwards.hpp"

namespace sidh::detail {

/// For a basis of order 3^E.
template <Field F, std::size_t E>
class TernaryRungs {
  using Edwards = EdwardsPoint<F>;
  using Addend = typename Edwards::Addend;
  static constexpr std::size_t digit_exponent = 3;
  static constexpr Limb base = 27;
  static constexpr std::size_t largest_digit = base / 2;  // the digits are signed
  static constexpr std::size_t places = divide_rounding_up(E, digit_exponent);

 public:
  /// Each rung has half the digits of the one before. A shorter one would leave more triplings to the walk,
  /// and a longer one would cost more additions than it saves triplings.
  static constexpr auto count = static_cast<std::size_t>(std::bit_width(places));

  TernaryRungs(const EdwardsCurve<F>& curve, const Basis<F>& basis) {
    const FullCurve<F>& group = curve.montgomery;
    const FullPoint<F> p = *group.lift(basis.p);
    for (std::size_t rung = 0; rung < count; ++rung) {
      const auto factor = power<limbs_of_power<3, E>>(3, digit_exponent * shift_of(rung));
      starts_[rung] = Edwards::from_montgomery(group.multiply(p, Scalar{factor}.trimmed_vartime()));
    }

    Edwards q = Edwards::from_montgomery(group.partner(p, basis));
    std::vector<Edwards> multiples;
    multiples.reserve(places * largest_digit);
    for (std::size_t place = 0; place < places; ++place) {
      const Addend step = curve.addend(q);
      multiples.push_back(q);
      for (std::size_t digit = 2; digit <= largest_digit; ++digit)
        multiples.push_back(multiples.back().plus(step));
      q = multiples.back().doubled().plus(step);
    }
    entries_ = curve.addends(multiples);
  }

  /// Those of the secret k, by falling order, in constant time. Its bytes are little-endian.
  template <std::size_t Size>
  [[gnu::noinline, nodiscard]] auto of(std::span<const std::uint8_t, Size> k) const {
    std::array<KernelMultiple<F>, count> rungs;
    const std::array digits = digits_of(k);
    for (std::size_t rung = 0; rung < count; ++rung) {
      const std::size_t shift = shift_of(rung);
      Edwards total = starts_[rung];
      for (std::size_t i = 0; shift + i < places; ++i) total = total.plus(entry(shift + i, digits[i]));
      rungs[rung] = {total.kummer(), E - digit_exponent * shift};
    }
    return rungs;
  }

 private:
  /// The rung is the kernel times 27^shift.
  static constexpr std::size_t shift_of(std::size_t rung) { return places - (places >> rung); }

  struct Digit {
    Limbs<1> size{};
    Choice negative;
  };

  /// The last carry is dropped, since 27^places kills Q.
  template <std::size_t Size>
  static std::array<Digit, places> digits_of(std::span<const std::uint8_t, Size> k) {
    std::array<std::uint8_t, Size> rest{};
    std::ranges::copy(k, rest.begin());
    std::array<Digit, places> digits;
    Limb carry = 0;
    for (Digit& digit : digits) {
      const Limb value = divide_by_base(rest) + carry;
      carry = (largest_digit - value) >> 63;
      digit.negative = Choice::from_bit(carry);
      digit.size = select(digit.negative, Limbs<1>{base - value}, Limbs<1>{value});
    }
    return digits;
  }

  /// Returns the remainder. A division instruction may take a time that depends on its operands, so this
  /// multiplies by 2^20/27, rounded up, which is exact for dividends below 2^20/27.
  static Limb divide_by_base(std::span<std::uint8_t> number) {
    constexpr Limb reciprocal = (Limb{1} << 20) / base + 1;
    Limb remainder = 0;
    for (std::size_t i = number.size(); i-- > 0;) {
      const Limb dividend = 256 * remainder + number[i];
      const Limb quotient = (dividend * reciprocal) >> 20;
      number[i] = static_cast<std::uint8_t>(quotient);
      remainder = dividend - base * quotient;
    }
    return remainder;
  }

  /// [digit 27^place]Q. It reads every entry of the place.
  [[nodiscard]] Addend entry(std::size_t place, const Digit& digit) const {
    Addend chosen{F::one(), F::one(), F{}};
    for (std::size_t i = 0; i < largest_digit; ++i) {
      const Choice wanted = is_zero(Limbs<1>{digit.size[0] ^ (i + 1)});
      const auto& [sum, difference, product] = entries_[place * largest_digit + i];
      chosen.sum = F::select(wanted, sum, chosen.sum);
      chosen.difference = F::select(wanted, difference, chosen.difference);
      chosen.product = F::select(wanted, product, chosen.product);
    }
    swap_if(digit.negative, chosen.sum, chosen.difference);
    chosen.product = F::select(digit.negative, -chosen.product, chosen.product);
    return chosen;
  }

  std::array<Edwards, count> starts_;  // the multiple of P in each rung
  std::vector<Addend> entries_;
};

}  // namespace sidh::detail
