// Montgomery products of any size, from a few passes that each processor writes in assembly.
//
// A schoolbook product is a rectangle of word products. A *band* is a strip of it, as wide as the
// registers allow: Width limbs of x times all of y. The pass that computes it goes row by row, one limb
// of y at a time, and holds the Width limbs of the sum that are still changing in registers. So memory
// is touched once a row, and not once a product. Squaring and reduction are made of bands too.
//
// A processor supplies a class Passes with these static members. B is 2^64, and t is the sum.
//
//   widest, widest_first          the largest Width of any pass, and that of first_band
//   first_band<Width>(t, x, y, rows)
//                                 t[0, rows + Width) = x[0, Width) y[0, rows)
//   add_band<Width>(t, x, y, rows, carry)
//                                 t[0, rows + Width) += x[0, Width) y[0, rows) + carry B^rows, and returns
//                                 the carry out. `rows` may be 0. Limb i of y is read after limb i - 1 of
//                                 t is written, so y may point into t.
//   reduce_band<Width>(t, p, rows, carry)
//                                 finds the q of Width limbs that makes t + qp a multiple of B^Width, and
//                                 is then add_band(t, q, p, Width + rows, carry), except that it leaves q in
//                                 place of the zeros. p[-1] is -1/p modulo B.
//   triangle<Width>(t, x)         t[0, 2 Width) = the sum of x_i x_j B^(i + j) over i < j < Width
//   add_diagonal<Count>(t, x)     t[0, 2 Count) = 2t + the sum of x_i^2 B^(2i) over i < Count
//   copy<Count>(out, a)           limb by limb: a wider load would wait for the stores before it
//   subtract_once<Count>(out, a, carry, p)
//                                 a + carry B^Count, which is below 2p, modulo p
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "../core/limbs.hpp"
#include "kernels.hpp"
#include "modulus.hpp"

namespace sidh::detail {

/// The products of kernels.hpp. Kernels derives from this class, and supplies the sums.
template <class Prime, class Passes, class Kernels>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): all its members are static
class BandKernels : public DefaultKernels<Prime, Kernels> {
  using M = Modulus<Prime>;
  using Value = typename M::Value;
  using Product = Limbs<2 * M::limbs>;
  static constexpr std::size_t limbs = M::limbs;

 public:
  // NOLINTBEGIN(*-member-init): the passes write each of these arrays in full

  [[gnu::noinline]] static void multiply(Limb* out, const Limb* a, const Limb* b) {
    Product t;
    product(t, a, b);
    montgomery(out, t);
  }

  /// Each product of two different limbs is formed once, and their sum is doubled.
  [[gnu::noinline]] static void square(Limb* out, const Limb* a) {
    Product t;
    for_each_band<Passes::widest>(
        [&](std::size_t at, auto width) { Passes::template triangle<width>(&t[2 * at], a + at); });
    if constexpr (limbs > Passes::widest) {
      Limb carry = 0;
      for_each_band<Passes::widest>([&](std::size_t at, auto width) {
        carry = Passes::template add_band<width>(&t[2 * at + width], a + at, a + at + width,
                                                 limbs - at - width, carry);
      });
    }
    Passes::template add_diagonal<limbs>(t.data(), a);
    montgomery(out, t);
  }

  /// With the shared product s = (b0 - b1)a1, the parts are s + (a0 - a1)b0 and s + (a0 + a1)b1.
  [[gnu::noinline]] static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    Value factor;
    Product shared;
    Product own;
    Product total;
    difference(factor, b);
    product(shared, factor.data(), a + limbs);

    difference(factor, a);
    product(own, factor.data(), b);
    Kernels::template add<2 * limbs>(total.data(), own.data(), shared.data());
    montgomery(out, total);

    Kernels::template add<limbs>(factor.data(), a, a + limbs);
    product(own, factor.data(), b + limbs);
    Kernels::template add<2 * limbs>(total.data(), own.data(), shared.data());
    montgomery(out + limbs, total);
  }

  /// (a0 + a1)(a0 - a1) and (a0 + a0)a1.
  [[gnu::noinline]] static void square_complex(Limb* out, const Limb* a) {
    Value first;
    Value second;
    Kernels::template add<limbs>(first.data(), a, a + limbs);
    difference(second, a);
    Kernels::multiply(out, first.data(), second.data());
    Kernels::template add<limbs>(first.data(), a, a);
    Kernels::multiply(out + limbs, first.data(), a + limbs);
  }

  // NOLINTEND(*-member-init)

 private:
  template <std::size_t Width>
  using Constant = std::integral_constant<std::size_t, Width>;

  /// Cuts the limbs into the fewest bands that are no wider than Widest, as evenly as it can, and calls
  /// work(first limb, width) for each.
  template <std::size_t Widest, class Work>
  [[gnu::always_inline]] static void for_each_band(Work work) {
    constexpr std::size_t count = divide_rounding_up(limbs, Widest);
    constexpr std::size_t width = limbs / count;
    constexpr std::size_t in_wider_bands = limbs % count * (width + 1);
    if constexpr (in_wider_bands > 0) {
      for (std::size_t at = 0; at < in_wider_bands; at += width + 1) work(at, Constant<width + 1>{});
    }
    for (std::size_t at = in_wider_bands; at < limbs; at += width) work(at, Constant<width>{});
  }

  static constexpr auto inverse_and_p(const PrimeValue<limbs>& prime) {
    return concatenate(Limbs<1>{prime.negated_inverse}, prime.p);
  }

  /// a0 - a1 + Kp.
  static void difference(Value& out, const Limb* a) {
    Kernels::template subtract<limbs>(out.data(), a, a + limbs,
                                      M::template multiple<M::operand_limit>().data());
  }

  static void product(Product& t, const Limb* x, const Limb* y) {
    if constexpr (limbs <= Passes::widest_first) {
      Passes::template first_band<limbs>(t.data(), x, y, limbs);
    } else {
      std::fill(t.begin() + limbs, t.end(), 0);
      for_each_band<Passes::widest>([&](std::size_t at, auto width) {
        if (at == 0) {
          Passes::template first_band<width>(t.data(), x, y, limbs);
        } else {
          Passes::template add_band<width>(&t[at], x + at, y, limbs, 0);
        }
      });
    }
  }

  /// t/R, reduced, for t < pR. It overwrites t.
  static void montgomery(Limb* out, Product& t) {
    const Limb carry = add_multiple_of_p(t);
    if constexpr (M::tight) {
      Passes::template subtract_once<limbs>(out, &t[limbs], carry, M::prime().p.data());
    } else {
      Passes::template copy<limbs>(out, &t[limbs]);
    }
  }

  /// Adds the qp that clears the low half of t, and returns the carry out of the high half. The tail of
  /// each band begins where that of the last one ended, so one carry passes through all of them.
  static Limb add_multiple_of_p(Product& t) {
    constexpr std::size_t zeros = M::zero_limbs;
    constexpr std::size_t rest = limbs - zeros;
    const Limb* const upper = M::prime().p_plus_one.data() + zeros;
    Limb carry = 0;
    if constexpr (zeros > 0 && zeros <= rest && rest <= Passes::widest) {
      // The limbs of q are those of t, each finished a few rows before it is read.
      carry = Passes::template add_band<rest>(&t[zeros], upper, t.data(), limbs, 0);
    } else if constexpr (2 * zeros >= std::min<std::size_t>(limbs, Passes::widest)) {
      // So many limbs of q can be read off at once that they make a band.
      for_each_band<std::min<std::size_t>(zeros, Passes::widest)>([&](std::size_t at, auto width) {
        carry = Passes::template add_band<width>(&t[at + zeros], &t[at], upper, rest, carry);
      });
    } else {
      const auto& table = M::template derived<inverse_and_p>();
      for_each_band<Passes::widest>([&](std::size_t at, auto width) {
        carry = Passes::template reduce_band<width>(&t[at], &table[1], limbs - width, carry);
      });
    }
    return carry;
  }
};

}  // namespace sidh::detail
