// Fp and Fp2 as rings of limbs, on the scalar backends.
#pragma once

#include <bit>
#include <cstddef>
#include <type_traits>

#include "../backend/dispatch.hpp"
#include "../backend/x86_64/inline_sums.hpp"
#include "../core/limbs.hpp"
#include "inversion.hpp"
#include "jacobi.hpp"

namespace sidh::detail {

/// The Prime of the run-time field, whose shape is not known at compile time.
struct AnyPrime;

/// A Ring (see element.hpp) of Degree residues side by side. Bounds count multiples of p. It is all that Fp
/// and Fp2 know of their prime, so runtime/field.hpp needs to replace only this.
template <class Prime, std::size_t Degree>
struct LimbRing {
  using M = Modulus<Prime>;
  static constexpr std::size_t limbs = M::limbs;
  static constexpr std::size_t bits = M::bits;
  using Raw = Limbs<Degree * limbs>;
  using Words = Limbs<limbs>;

  static constexpr unsigned reduced_bound = M::reduced_bound;
  static constexpr unsigned operand_limit =
      Degree == 1 || M::has_complex_kernels ? M::operand_limit : reduced_bound;

  /// A longer product hides the wait, and the vector kernels for Fp2, from seven limbs, prefer wide copies.
  static constexpr bool fetches_products = Degree * limbs <= 12;

  template <class K>
  using ComplexKernels = std::conditional_t<M::has_complex_kernels, K, typename K::Defaults>;

  // No part overflows or goes negative, so one carry chain can run through all of them.
  [[gnu::noinline]] static void add(Raw& out, const Raw& a, const Raw& b) {
    with_kernels<Prime>([&]<class K>(K) { K::template add<Degree * limbs>(out.data(), a.data(), b.data()); });
  }

  template <unsigned BoundOfB>
  static void subtract(Raw& out, const Raw& a, const Raw& b) {
    subtract_with_offset(out, a, b, multiple<BoundOfB>());
  }

  // Where there are inline sums, these two take them too: a kernel passes its limbs through memory twice.
  [[gnu::noinline]] static void add_reduced(Raw& out, const Raw& a, const Raw& b) {
    if constexpr (has_inline_sums(M::shape)) {
      add_inline(out, a, b);
    } else {
      with_kernels<Prime>(
          [&]<class K>(K) { K::template add_reduced<Degree>(out.data(), a.data(), b.data()); });
    }
  }

  [[gnu::noinline]] static void subtract_reduced(Raw& out, const Raw& a, const Raw& b) {
    if constexpr (has_inline_sums(M::shape)) {
      subtract_inline(out, a, b);
    } else {
      subtract_modulo(out, a, b, multiple<reduced_bound>());
    }
  }

  static void add_inline(Raw& out, const Raw& a, const Raw& b) {
    if constexpr (has_inline_sums(M::shape)) {
      InlineSums<Prime>::add(out.data(), a.data(), b.data());
      if constexpr (Degree == 2) InlineSums<Prime>::add(&out[limbs], &a[limbs], &b[limbs]);
    } else {
      add_reduced(out, a, b);
    }
  }

  static void subtract_inline(Raw& out, const Raw& a, const Raw& b) {
    if constexpr (has_inline_sums(M::shape)) {
      InlineSums<Prime>::subtract(out.data(), a.data(), b.data());
      if constexpr (Degree == 2) InlineSums<Prime>::subtract(&out[limbs], &a[limbs], &b[limbs]);
    } else {
      subtract_reduced(out, a, b);
    }
  }

  /// Halves the bound with each conditional subtraction, until it is at most Target.
  template <unsigned Bound, unsigned Target = reduced_bound>
  static Raw reduce(const Raw& a) {
    if constexpr (Bound <= Target) {
      return a;
    } else {
      constexpr unsigned half = std::bit_ceil(Bound) / 2;
      Raw smaller;  // NOLINT(*-member-init)
      subtract_modulo(smaller, a, multiple<half>(), multiple<half>());
      return reduce<half, Target>(smaller);
    }
  }

  /// Each part in [0, p).
  static Raw canonical(const Raw& a) { return reduce<reduced_bound, 1>(a); }

  [[gnu::noinline]] static void multiply(Raw& out, const Raw& a, const Raw& b) {
    with_kernels<Prime>([&]<class K>(K) {
      if constexpr (Degree == 1) {
        // A kernel needs its first operand whole, but starts on one limb of its second. In x = x * y,
        // that should be x, whose limbs are still arriving. So it is a that may be any value below R.
        K::multiply(out.data(), b.data(), a.data());
      } else {
        ComplexKernels<K>::multiply_complex(out.data(), a.data(), b.data());
      }
    });
  }

  [[gnu::noinline]] static void square(Raw& out, const Raw& a) {
    with_kernels<Prime>([&]<class K>(K) {
      if constexpr (Degree == 1) {
        K::square(out.data(), a.data());
      } else {
        ComplexKernels<K>::square_complex(out.data(), a.data());
      }
    });
  }

  /// A reduced part is below 2p, so it stands for zero just if it is 0 or p.
  [[gnu::noinline]] static Choice is_zero(const Raw& a) {
    Choice all = Choice::from_bit(1);
    for (std::size_t at = 0; at < Degree * limbs; at += limbs) {
      Limb beside_zero = 0;
      Limb beside_p = 0;
#pragma GCC unroll 12
      for (std::size_t i = 0; i < limbs; ++i) {
        beside_zero |= a[at + i];
        beside_p |= a[at + i] ^ p()[i];
      }
      all = all & (Choice::is_zero(beside_zero) | Choice::is_zero(beside_p));
    }
    return all;
  }

  [[gnu::noinline]] static Raw select(Choice choice, const Raw& if_set, const Raw& otherwise) {
    return detail::select(choice, if_set, otherwise);
  }

  [[gnu::noinline]] static void swap_if(Choice choice, Raw& __restrict a, Raw& __restrict b) {
    swap_limbs_if(choice, a.data(), b.data(), a.size());
  }

  /// Whether i^2 = -1 is known at compile time. Fp2 is built on that wherever it can be.
  static constexpr bool i_squared_is_minus_one = M::i_squared_is_minus_one;

  static const Words& p() { return M::prime().p; }
  static constexpr int nonresidue() { return M::prime().nonresidue; }

  // The rest of this interface is for Fp.

  /// The limbs of R, and then R and R^2 modulo p.
  static constexpr std::size_t radix_limbs() { return limbs; }
  static const Words& radix() { return M::radix(); }
  static const Words& radix_squared() { return M::radix_squared(); }

  /// For a number below R.
  static const Words& raw_of(const Words& words SIDH_DETAIL_VIEWED) { return words; }
  static const Words& words_of(const Words& a SIDH_DETAIL_VIEWED) { return a; }

  static Words inverse(const Words& a) { return divide_modulo<Prime>(radix_squared(), canonical(a)); }

  // R is a square, so the Montgomery form has the same answer.
  static Choice is_square(const Words& a) { return is_residue<Prime>(canonical(a)); }
  static bool is_square_vartime(const Words& a) { return is_residue_vartime<Prime>(canonical(a)); }

  // And these are for Fp2.

  static auto joined(const Words& real, const Words& imaginary) { return concatenate(real, imaginary); }
  static Words part(const Raw& a, std::size_t index) { return slice<limbs>(a, index * limbs); }

 private:
  template <unsigned K>
  [[gnu::always_inline]] static const Raw& multiple() {
    return M::template multiple<K, Degree>();
  }

  [[gnu::noinline]] static void subtract_with_offset(Raw& out, const Raw& a, const Raw& b,
                                                     const Raw& offset) {
    with_kernels<Prime>([&]<class K>(K) {
      K::template subtract<Degree * limbs>(out.data(), a.data(), b.data(), offset.data());
    });
  }

  [[gnu::noinline]] static void subtract_modulo(Raw& out, const Raw& a, const Raw& b, const Raw& m) {
    with_kernels<Prime>(
        [&]<class K>(K) { K::template subtract_modulo<Degree>(out.data(), a.data(), b.data(), m.data()); });
  }
};

}  // namespace sidh::detail
