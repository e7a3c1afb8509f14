// Fp and Fp2 as rings of limbs, on the scalar backends.
#pragma once

#include <bit>
#include <cstddef>

#include "../backend/dispatch.hpp"
#include "../core/limbs.hpp"

namespace sidh::detail {

/// A Ring (see element.hpp) of Degree residues side by side. Bounds count multiples of p.
template <class Prime, std::size_t Degree>
struct LimbRing {
  using M = Modulus<Prime>;
  static constexpr std::size_t limbs = M::limbs;
  using Raw = Limbs<Degree * limbs>;

  static constexpr unsigned reduced_bound = M::reduced_bound;
  static constexpr unsigned operand_limit =
      Degree == 1 || M::has_complex_kernels ? M::operand_limit : reduced_bound;

  // No part overflows or goes negative, so one carry chain can run through all of them.
  [[gnu::noinline]] static void add(Raw& out, const Raw& a, const Raw& b) {
    with_kernels<Prime, Degree>(
        [&]<class K>(K) { K::template add<Degree * limbs>(out.data(), a.data(), b.data()); });
  }

  template <unsigned BoundOfB>
  [[gnu::noinline]] static void subtract(Raw& out, const Raw& a, const Raw& b) {
    with_kernels<Prime, Degree>([&]<class K>(K) {
      K::template subtract<Degree * limbs>(out.data(), a.data(), b.data(), multiple<BoundOfB>.data());
    });
  }

  [[gnu::noinline]] static void subtract_reduced(Raw& out, const Raw& a, const Raw& b) {
    subtract_modulo(out, a, b, multiple<reduced_bound>);
  }

  /// As a - (m - b), which cannot overflow even if p fills its top limb.
  [[gnu::noinline]] static void add_reduced(Raw& out, const Raw& a, const Raw& b) {
    static constexpr Raw zero{};
    Raw negated;  // NOLINT(*-member-init)
    subtract<reduced_bound>(negated, zero, b);
    subtract_modulo(out, a, negated, multiple<reduced_bound>);
  }

  /// Halves the bound with each conditional subtraction, until it is at most Target.
  template <unsigned Bound, unsigned Target = reduced_bound>
  static Raw reduce(const Raw& a) {
    if constexpr (Bound <= Target) {
      return a;
    } else {
      constexpr unsigned half = std::bit_ceil(Bound) / 2;
      Raw smaller;  // NOLINT(*-member-init)
      subtract_modulo(smaller, a, multiple<half>, multiple<half>);
      return reduce<half, Target>(smaller);
    }
  }

  /// Each part in [0, p).
  static Raw canonical(const Raw& a) { return reduce<reduced_bound, 1>(a); }

  [[gnu::noinline]] static void multiply(Raw& out, const Raw& a, const Raw& b) {
    if constexpr (Degree == 1) {
      with_kernels<Prime, Degree>([&]<class K>(K) { K::multiply(out.data(), a.data(), b.data()); });
    } else if constexpr (M::has_complex_kernels) {
      with_kernels<Prime, Degree>([&]<class K>(K) { K::multiply_complex(out.data(), a.data(), b.data()); });
    } else {
      multiply_by_parts(out, a, b);
    }
  }

  [[gnu::noinline]] static void square(Raw& out, const Raw& a) {
    if constexpr (Degree == 1) {
      multiply(out, a, a);
    } else if constexpr (M::has_complex_kernels) {
      with_kernels<Prime, Degree>([&]<class K>(K) { K::square_complex(out.data(), a.data()); });
    } else {
      multiply_by_parts(out, a, a);
    }
  }

  [[gnu::noinline]] static Choice is_zero(const Raw& a) { return detail::is_zero(canonical(a)); }

  [[gnu::noinline]] static Raw select(Choice choice, const Raw& if_set, const Raw& otherwise) {
    return detail::select(choice, if_set, otherwise);
  }

  [[gnu::noinline]] static void swap_if(Choice choice, Raw& __restrict a, Raw& __restrict b) {
    const Limb mask = choice.mask();
    for (std::size_t i = 0; i < a.size(); ++i) {
      const Limb difference = mask & (a[i] ^ b[i]);
      a[i] ^= difference;
      b[i] ^= difference;
    }
  }

 private:
  template <unsigned K>
  static constexpr Raw multiple =
      slice<Degree * limbs>(concatenate(M::template multiple<K>, M::template multiple<K>));

  static void subtract_modulo(Raw& out, const Raw& a, const Raw& b, const Raw& m) {
    with_kernels<Prime, Degree>([&]<class K>(K) {
      for (std::size_t at = 0; at < Degree * limbs; at += limbs) {
        K::subtract_modulo(&out[at], &a[at], &b[at], m.data());
      }
    });
  }

  /// Karatsuba's product from reduced operations in Fp, for a tight prime or for i^2 other than -1.
  [[gnu::noinline]] static void multiply_by_parts(Raw& out, const Raw& a, const Raw& b) {
    using Base = LimbRing<Prime, 1>;
    using Part = typename Base::Raw;
    const auto apply = [](auto operation, const Part& x, const Part& y) {
      Part result;  // NOLINT(*-member-init)
      operation(result, x, y);
      return result;
    };
    const auto plus = [&](const Part& x, const Part& y) { return apply(Base::add_reduced, x, y); };
    const auto minus = [&](const Part& x, const Part& y) { return apply(Base::subtract_reduced, x, y); };
    const auto times = [&](const Part& x, const Part& y) { return apply(Base::multiply, x, y); };

    const Part a0 = slice<limbs>(a);
    const Part a1 = slice<limbs>(a, limbs);
    const Part b0 = slice<limbs>(b);
    const Part b1 = slice<limbs>(b, limbs);
    const Part real = times(a0, b0);
    const Part imaginary = times(a1, b1);
    const Part cross = minus(times(plus(a0, a1), plus(b0, b1)), plus(real, imaginary));

    constexpr auto magnitude =
        static_cast<unsigned>(Prime::nonresidue < 0 ? -Prime::nonresidue : Prime::nonresidue);
    Part scaled = imaginary;
    for (unsigned bit = std::bit_floor(magnitude) / 2; bit > 0; bit /= 2) {
      scaled = plus(scaled, scaled);
      if ((magnitude & bit) != 0) scaled = plus(scaled, imaginary);
    }
    out = concatenate(Prime::nonresidue < 0 ? minus(real, scaled) : plus(real, scaled), cross);
  }
};

}  // namespace sidh::detail
