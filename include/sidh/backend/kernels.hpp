// The interface of a scalar backend's kernels, and the defaults that all backends share.
//
// A pointer is to one element of Fp, in Modulus::limbs limbs, or to the real and the imaginary part of
// one of Fp2, side by side. An output overlaps no input. No branch or address may depend on a limb.
// "Reduced" means below Modulus::reduced_bound p, and K is Modulus::operand_limit.
//
// A backend must supply these, as static members:
//
//   add<Count>(out, a, b)                  a + b on Count limbs, which hold the sum
//   subtract<Count>(out, a, b, offset)     a + offset - b on Count limbs, which hold the result
//   add_reduced<Parts>(out, a, b)          a + b in each of 1 or 2 parts; reduced in, reduced out
//   subtract_modulo<Parts>(out, a, b, m)   a - b in each part, plus m if that is negative; m has one part
//   multiply(out, a, b)                    ab/R in Fp, reduced, for any a < Kp and b < R with ab < pR
//
// It inherits these from DefaultKernels, and may replace them. All take operands below Kp, and give a
// reduced result. Its own two for Fp2 are called only if Modulus::has_complex_kernels.
//
//   square(out, a)                         a^2/R in Fp
//   multiply_complex(out, a, b)            ab/R in Fp2
//   square_complex(out, a)                 a^2/R in Fp2
#pragma once

#include <bit>
#include <cstddef>

#include "../core/limbs.hpp"
#include "modulus.hpp"

namespace sidh::detail {

/// Kernels is the class that derives from this one.
template <class Prime, class Kernels>
class DefaultKernels {  // NOLINT(bugprone-crtp-constructor-accessibility): all its members are static
  using M = Modulus<Prime>;
  using Value = typename M::Value;
  static constexpr std::size_t limbs = M::limbs;

 public:
  using Defaults = DefaultKernels;

  static void square(Limb* out, const Limb* a) { Kernels::multiply(out, a, a); }

  /// Karatsuba's three products, for any i^2.
  [[gnu::noinline]] static void multiply_complex(Limb* out, const Limb* a, const Limb* b) {
    const Part real = times(a, b);
    const Part imaginary = times(a + limbs, b + limbs);
    const Part all = times(plus(reduced(a), reduced(a + limbs)), plus(reduced(b), reduced(b + limbs)));
    add_i_squared_times(out, real, imaginary);
    minus(out + limbs, all, plus(real, imaginary));
  }

  /// Two products: with t = a0 a1, the parts are (a0 + a1)(a0 + i^2 a1) - (t + i^2 t), and 2t.
  [[gnu::noinline]] static void square_complex(Limb* out, const Limb* a) {
    const auto& a0 = reduced(a);
    const auto& a1 = reduced(a + limbs);
    const Part t = times(a0, a1);
    Kernels::template add_reduced<1>(out + limbs, t, t);
    Part twisted;
    add_i_squared_times(twisted, a0, a1);
    if constexpr (M::i_squared_is_minus_one) {
      Kernels::multiply(out, plus(a0, a1), twisted);
    } else {
      Part excess;
      add_i_squared_times(excess, t, t);
      minus(out, times(plus(a0, a1), twisted), excess);
    }
  }

 private:
  /// Room for an element of Fp, which a kernel fills in.
  struct Part {  // NOLINT(*-member-init)
    operator Limb*() { return value.data(); }
    operator const Limb*() const { return value.data(); }

    Value value;
  };

  /// An operand below Bound p as a reduced value, by halving the bound. Where the defaults do the work, it
  /// mostly is one already.
  template <unsigned Bound = M::has_complex_kernels ? M::operand_limit : M::reduced_bound>
  static auto reduced(const Limb* a) {
    if constexpr (Bound <= M::reduced_bound) {
      return a;
    } else {
      constexpr unsigned half = std::bit_ceil(Bound) / 2;
      const Limb* const m = M::template multiple<half>().data();
      Part smaller;
      Kernels::template subtract_modulo<1>(smaller, a, m, m);
      if constexpr (half > M::reduced_bound) smaller = reduced<half>(smaller);
      return smaller;
    }
  }

  static Part times(const Limb* a, const Limb* b) {
    Part result;
    Kernels::multiply(result, a, b);
    return result;
  }

  static Part plus(const Limb* a, const Limb* b) {
    Part result;
    Kernels::template add_reduced<1>(result, a, b);
    return result;
  }

  static void minus(Limb* out, const Limb* a, const Limb* b) {
    Kernels::template subtract_modulo<1>(out, a, b, M::template multiple<M::reduced_bound>().data());
  }

  /// factor a, by doubling and adding, for a factor from 2 on.
  static Part scaled(const Limb* a, unsigned factor) {
    if (factor == 2) return plus(a, a);
    if (factor % 2 == 1) return plus(scaled(a, factor - 1), a);
    const Part half = scaled(a, factor / 2);
    return plus(half, half);
  }

  /// a + i^2 b.
  static void add_i_squared_times(Limb* out, const Limb* a, const Limb* b) {
    const int i_squared = M::prime().nonresidue;
    if (i_squared == -1) {
      minus(out, a, b);
    } else if (i_squared < 0) {
      minus(out, a, scaled(b, static_cast<unsigned>(-i_squared)));
    } else {
      Kernels::template add_reduced<1>(out, a, scaled(b, static_cast<unsigned>(i_squared)));
    }
  }
};

}  // namespace sidh::detail
