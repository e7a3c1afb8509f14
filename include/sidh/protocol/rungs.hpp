// A party's first kernel K = P + [k]Q, and some of its multiples, from the tables of a parameter set.
//
// Why. K has the order ell^e, and a walk begins by multiplying it down to the order ell, keeping multiples on
// the way. On the starting curve P and Q are fixed, so each such multiple can be had more cheaply from a
// table of Q's doublings (Faz-Hernandez et al. 2018, section 3.2, who do this for K alone). We call a
// multiple that is made so a rung. The rung of height h has the order ell^h:
//
//   [ell^(e-h)]K = P' + [k mod ell^h]Q',  where P' = [ell^(e-h)]P and Q' = [ell^(e-h)]Q.
//
// How. Write k mod ell^h = low + 2^bits j, with low < 2^bits, and let T = [2^bits]Q'. Then
//
//   P' + [k]Q' = R + C_j,  where R = S + [low]Q' and C_j = P' - S + [j]T.
//
// S is a fixed point, the anchor. table_ladder() gives x(R) and x(R - T), and add_by_ordinate_ratio() then
// adds the correction C_j, which the set stores for each j. The ladder starts from S and not from P' because
// S can be chosen so that all of S + <Q'> has its abscissas in Fp whenever Q' does, which more than halves
// the cost. Also [2 ell^e]S is not the identity. So no S + [m]Q' is the identity or (0, 0), and R is never
// C_j: neither function meets a case that it cannot handle.
//
//   ell          bits                        j
//   odd          the length of ell^h - 1     0
//   2            h - 2                       0 to 3; the table has no entry for the orders 4 and 2
//   2, with U    h - 3                       0 to 3, and each has a second correction
//
// A substitute. If ell = 2 and x(Q) is not in Fp, the set may give a point U = [m]P + [n]Q with m even, n odd
// and x([2]U) in Fp. With c = k/(n - km) mod 2^e,
//
//   P + [c]U = [n/(n - km)](P + [k]Q),
//
// which is an odd multiple of K, and so gives the same isogeny. The ladder then runs on [2]U' in place of Q',
// with floor(c/2) in place of k. If c is odd, the correction is C_j + U'.
//
// The set's data, with all elements in Montgomery form:
//
//   rungs            for each rung, by falling height: h, bits, and the index of its first entry in `table`
//   table            at that index + i, for i < bits: (x + 1)/(x - 1), where x = x([2^i]Q')
//   rung_constants   for each rung: x(S), x(S - Q'), x(T), and for each correction C both x(C) and y(C)/y(T)
//   substitute       m and n, or nothing
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "../curve/table_ladder.hpp"
#include "../isogeny/walk.hpp"
#include "parameters.hpp"

namespace sidh::detail {

/// F is the set's Fp2 or vector lanes of it, and Scalars is a SecretScalars with as many lanes.
template <class Set, Party Who, Field F, class Scalars>
class Rungs {
  using Data = Side<Set, Who>;
  using Stored = FieldOf<Set>;

  // The table's field, as it is stored and as the ladder computes in it.
  static constexpr bool in_base_field = Data::table_degree == 1;
  using Entry = std::conditional_t<in_base_field, typename Stored::Base, Stored>;
  using G = std::conditional_t<in_base_field, typename F::Base, F>;

  static constexpr bool substitutes = !Data::substitute.empty();

  /// A correction's number has this many bits: the two of j, and above them whether c is odd.
  static constexpr std::size_t correction_bits = (Data::degree == 2 ? 2 : 0) + (substitutes ? 1 : 0);
  using CorrectionNumber = std::array<Choice, 3>;

  // Where each constant lies among those of its rung. Correction number t lies 2t further on.
  static constexpr std::size_t x_anchor = 0;
  static constexpr std::size_t x_behind_anchor = 1;
  static constexpr std::size_t x_top = 2;
  static constexpr std::size_t x_correction = 3;
  static constexpr std::size_t ordinate_ratio = 4;
  static constexpr std::size_t constants_per_rung = x_correction + (2 << correction_bits);

 public:
  static constexpr std::size_t count = Data::rungs.size() / 3;

  explicit Rungs(const Scalars& k) : k_{k} {
    if constexpr (substitutes) c_is_odd_ = k_.halve_for_substitute();
  }

  /// Call it `count` times. The first rung has the height e, and so generates the kernel.
  KernelMultiple<F> next() {
    const std::size_t height = Data::rungs[3 * rung_];
    const std::size_t bits = Data::rungs[3 * rung_ + 1];
    const std::size_t first_entry = Data::rungs[3 * rung_ + 2];
    // Modulo a power of 2 it is enough not to read the higher bits.
    if (Data::degree != 2 && rung_ > 0) k_.reduce(height);

    const auto entry = [&](std::size_t i) {
      return G{montgomery_element<Entry>(Data::table, first_entry + i)};
    };
    const auto [r, behind] =
        table_ladder(constant<G>(x_anchor), constant<G>(x_behind_anchor), entry, k_, bits);
    const Neighbours<F> in_fp2{{F{r.x}, F{r.z}}, {F{behind.x}, F{behind.z}}};  // R and R - T

    const F a{plain_element<typename Set::Prime>(Set::coefficient, 0)};
    const CorrectionNumber number{k_.bit(bits), k_.bit(bits + 1), c_is_odd_};
    const Point<F> point = add_by_ordinate_ratio(a, in_fp2, constant<F>(x_top), chosen(x_correction, number),
                                                 Fraction<F>{chosen(ordinate_ratio, number)});
    ++rung_;
    return {point, height};
  }

 private:
  /// A constant of the current rung. All are stored in Fp2, even those that a ladder in Fp takes.
  template <class Target>
  [[gnu::noinline, nodiscard]] Target constant(std::size_t index) const {
    const auto value = montgomery_element<Stored>(Data::rung_constants, rung_ * constants_per_rung + index);
    if constexpr (std::is_same_v<Target, F>) {
      return F{value};
    } else {
      return Target{value.real()};
    }
  }

  /// The constant at index + 2t, where t is the lowest Bits bits of the number. That is secret, so this reads
  /// them all, and selects between the two halves by one bit after another.
  template <std::size_t Bits = correction_bits>
  [[nodiscard]] F chosen(std::size_t index, const CorrectionNumber& number) const {
    if constexpr (Bits == 0) {
      return constant<F>(index);
    } else {
      return F::select(number[Bits - 1], chosen<Bits - 1>(index + (1 << Bits), number),
                       chosen<Bits - 1>(index, number));
    }
  }

  Scalars k_;  // with a substitute, floor(c/2)
  Choice c_is_odd_;
  std::size_t rung_ = 0;
};

}  // namespace sidh::detail
