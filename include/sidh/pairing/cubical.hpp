// The Tate pairing from an x-only ladder, by Robert's cubical arithmetic: if the ladder divides by
// each difference exactly, the scale that [n]P + Q picks up on its way back to Q is the pairing.
// It is about three times as fast as Miller's algorithm here, and takes constant time in Q.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "../curve/ladder.hpp"
#include "roots_of_unity.hpp"

namespace sidh::detail {

/// Pairs one public point P with many points. The order n = Ell^e must divide p + 1, so that the
/// final exponentiation removes every factor in Fp. For an odd n the value is a fixed power, prime to
/// n, of the reduced Tate pairing.
template <unsigned Ell, class Prime>
class CubicalPairing {
  using F = Fp2<Prime>;

 public:
  /// For x(P) ≠ 0. It costs 3M + 2S a bit if Ell = 2, and twice that if not.
  CubicalPairing(const AffineCurve<F>& curve, const F& x, std::size_t e)
      : x_{x}, length_{power<Modulus<Prime>::limbs>(Ell, Ell == 2 ? e - 1 : e)} {
    const Scalar length{length_};
    const F inverse = x.inverse();
    Point<F> low = Point<F>::identity();
    Point<F> high{x};
    const std::size_t bits = bit_length_vartime(length_);
    addends_.reserve(bits);
    for (std::size_t i = bits; i-- > 0;) {
      const bool bit = length.bit(i).reveal();
      const Crossed<F>& addend = addends_.emplace_back(bit ? high : low);
      if (bit) {
        low = differential_sum(Crossed{low}, addend, One{}, inverse);
        high = curve.doubled(addend);
      } else {
        if (Ell != 2) high = differential_sum(Crossed{high}, addend, One{}, inverse);
        low = curve.doubled(addend);
      }
    }
    end_ = low;
    kills_point_ = Ell == 2 ? has_order<2>(curve, end_).reveal() : end_.is_identity().reveal();
  }

  /// Whether [n]P = O, as the pairing requires.
  [[nodiscard]] bool is_defined() const { return kills_point_; }

  /// The pairing before its final exponentiation, from x(Q) ≠ 0 and y(P) y(Q), in 3M + 2S a bit.
  [[nodiscard]] F unreduced(const F& a, const F& x, const F& ordinates) const {
    // The ladder cannot use the difference (0, 0); then it pairs with -Q and inverts.
    const Chord<F> chord{a, Point<F>{x_}, x};
    const F twice = ordinates + ordinates;
    const Choice negated = (chord.even + twice).is_zero();
    const auto inverses = invert_all(std::array{x, chord.even + F::select(negated, -twice, twice)});
    const F value = from_inverses(x, inverses[0], inverses[1] * chord.denominator);
    return F::select(chord.denominator.is_zero(), F::one(), F::select(negated, value.conjugate(), value));
  }

 private:
  /// From x(Q), 1/x(Q) and 1/x(P - Q). A conjugate stands for an inverse.
  [[nodiscard]] F from_inverses(const F& x, const F& inverse, const F& difference_inverse) const {
    const Scalar length{length_};
    Point<F> sum{x};
    std::size_t position = addends_.size();
    for (const Crossed<F>& addend : addends_) {
      sum = differential_sum(Crossed{sum}, addend, One{},
                             length.bit(--position).reveal() ? difference_inverse : inverse);
    }
    if constexpr (Ell == 2) {
      // Going the whole way would give the pairing's square. The last doubling is instead a
      // translation by T = [n/2]P = (r : s), which maps (X : Z) to (rX - sZ : sX - rZ), or to (Z : X)
      // if r = 0.
      const auto& [r, s] = end_;
      if (r.is_zero().reveal()) return sum.x * s.conjugate();
      return (s * sum.x - r * sum.z) * (r.square() - s.square()).conjugate();
    } else {
      return sum.z * end_.x.conjugate();
    }
  }

  F x_;
  Limbs<Modulus<Prime>::limbs> length_;  // of the ladder: n, or n/2 if n is even
  std::vector<Crossed<F>> addends_;      // the multiple of P that each step adds
  Point<F> end_;
  bool kills_point_ = false;
};

}  // namespace sidh::detail
