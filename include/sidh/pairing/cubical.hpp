// Pairings from an x-only ladder, by Robert's cubical arithmetic (Pope, Reijnders, Robert, Sferlazza and
// Smith 2025).
//
// A "lift" of a point is a pair (X, Z) that is not taken up to a factor. If a ladder divides by the lift of
// each difference exactly, then [n]P comes back to a multiple of the lift (1, 0) of the identity, and
// [n]P + Q to a multiple of the lift of Q. The ratio of those two factors, the "monodromy", is the square of
// Miller's f_P(Q), up to an n-th power. For an even n, the ladder stops at T = [n/2]P and translates both
// points by T, which gives f_P(Q) itself.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "../curve/ladder.hpp"
#include "roots_of_unity.hpp"

namespace sidh::detail {

/// The length of the ladder for a pairing of order n.
class CubicalLength {
 public:
  explicit CubicalLength(const Natural& n)
      : is_halved_{n.words()[0] % 2 == 0}, length_{is_halved_ ? n >> 1 : n} {}

  [[nodiscard]] std::size_t bits() const { return length_.bit_length(); }
  [[nodiscard]] bool bit(std::size_t index) const { return extract_bits(length_, index, 1) != 0; }

  /// The end T of the ladder on the lift P, in 3M + 2S a bit for a power of two, and twice that otherwise.
  /// (x : z) is P as differential_sum() takes a difference. Each step takes [k]P + Q to [2k + bit]P + Q by
  /// adding [k + bit]P, and for that it calls add(bit, addend).
  template <Field F, class X, class Z, class Add>
  Point<F> ladder(const AffineCurve<F>& curve, const Point<F>& p, const X& x, const Z& z, Add add) const {
    const std::size_t last_one = trailing_zeros_vartime(length_);  // after which [k + 1]P is not needed
    Point<F> low = Point<F>::identity();
    Point<F> high = p;
    for (std::size_t i = bits(); i-- > 0;) {
      const Hadamard<F> addend{bit(i) ? high : low};
      add(bit(i), addend);
      if (bit(i)) {
        low = differential_sum(Hadamard{low}, addend, x, z);
        if (i > last_one) high = curve.doubled(addend);
      } else {
        if (i > last_one) high = differential_sum(Hadamard{high}, addend, x, z);
        low = curve.doubled(addend);
      }
    }
    return low;
  }

  /// From that end: whether [n]P = O, as a pairing requires.
  template <Field F>
  Choice kills(const AffineCurve<F>& curve, const Point<F>& end) const {
    return (is_halved_ ? curve.doubled(end) : end).is_identity();
  }

 private:
  bool is_halved_;
  Natural length_;
};

/// The monodromy times the X of Q's lift, from the lifts of T = (r, s) and T + Q. Translation
/// by a T of order 1 or 2 takes the X of a lift to rX - sZ.
template <Field F>
Fraction<F> monodromy(const Point<F>& end, const Point<F>& sum) {
  return {end.x * sum.x - end.z * sum.z, end.x.square() - end.z.square()};
}

/// For an odd n the ladder gives the pairing's square, whose root among the n-th roots of unity is a power.
template <Field F>
F from_monodromy(const F& value, const Natural& n) {
  return n.words()[0] % 2 == 0 ? value : public_power_of<4>(value, (n + 1) >> 1);
}

/// P, Q and P - Q, none of them (0, 0), made ready to be paired in either order. It costs one inversion.
///
/// The lifts are (1/4, 1/(4x)), since dividing by those is just what differential_sum(p, q, x, One) does.
template <InvertibleField F>
class CubicalBasis {
 public:
  CubicalBasis(const Curve<F>& curve, const Basis<F>& basis) : basis_{basis} {
    const auto [p, q, quarter, c] = invert_all(
        std::array<F, 4>{times<4>(basis.p), times<4>(basis.q), times<4>(F::one()), curve.four_c()});
    curve_ = {curve.a_plus_2c() * c};
    lifts_ = {{{quarter, p}, {quarter, q}}};
  }

  struct Ladder {
    Fraction<F> monodromy;
    Point<F> end;       // of the first point. It is right whatever the other two abscissas are
    Choice is_torsion;  // whether n kills that point, without which the monodromy means nothing
  };

  [[nodiscard]] const AffineCurve<F>& curve() const { return curve_; }

  /// That of P, and if Count is 2 that of Q. Each takes 6M + 4S a bit for a power of two, in constant time.
  template <std::size_t Count>
  [[nodiscard]] std::array<Ladder, Count> run(const CubicalLength& n) const {
    std::array<Ladder, Count> results;
    on_field_for_runs<F, Count>(n.bits(), [&]<class G>(std::type_identity<G>) {
      for (std::size_t first = 0; first < Count; first += lanes_in<G>) {
        const auto [end, sum] = climbed<G>(n, first);
        for (std::size_t lane = 0; lane < lanes_in<G> && first + lane < Count; ++lane)
          results[first + lane] = finished(n, in_lane(end, lane), in_lane(sum, lane));
      }
    });
    return results;
  }

 private:
  /// The lifts of T and T + Q for the ladder of P if `first` is 0, and otherwise with the two exchanged. A
  /// second lane has the other order.
  template <Field G>
  [[nodiscard]] std::array<Point<G>, 2> climbed(const CubicalLength& n, std::size_t first) const {
    const std::array abscissas{basis_.p, basis_.q};
    const G x_first = abreast<G>(abscissas[first], abscissas[1 - first]);
    const G x_second = abreast<G>(abscissas[1 - first], abscissas[first]);
    const G x_difference = converted<G>(basis_.difference);
    Point<G> sum = abreast<G>(lifts_[1 - first], lifts_[first]);
    const Point<G> end =
        n.ladder(converted<G>(curve_), abreast<G>(lifts_[first], lifts_[1 - first]), x_first, One{},
                 [&](bool bit, const Hadamard<G>& addend) {
                   sum = differential_sum(Hadamard{sum}, addend, bit ? x_difference : x_second, One{});
                 });
    return {end, sum};
  }

  [[nodiscard]] Ladder finished(const CubicalLength& n, const Point<F>& end, const Point<F>& sum) const {
    const auto [numerator, denominator] = monodromy(end, sum);
    return {{times<4>(numerator), denominator}, end, n.kills(curve_, end)};
  }

  Basis<F> basis_;
  AffineCurve<F> curve_;
  std::array<Point<F>, 2> lifts_;  // of P and Q
};

/// Pairs one public point P with many points, in a time that does not depend on them. The order n = Ell^e
/// must divide p + 1, so that the final exponentiation removes every factor in Fp. For an odd n the value
/// is the square of the reduced Tate pairing.
///
/// Its lifts are (x, 1), so that P can be prepared with no Q at hand.
template <unsigned Ell, class Prime>
class CubicalPairing {
  using F = Fp2<Prime>;

 public:
  /// For x(P) ≠ 0.
  CubicalPairing(const AffineCurve<F>& curve, const F& x, std::size_t e)
      : x_{x}, length_{Natural{Ell}.pow(e)} {
    addends_.reserve(length_.bits());
    end_ = length_.ladder(curve, Point<F>{x}, One{}, x.inverse(),
                          [&](bool /*bit*/, const Hadamard<F>& addend) { addends_.push_back(addend); });
    // Of order 2^e, compression takes only a P that is a generator.
    is_defined_ = length_.kills(curve, end_).reveal() && (Ell != 2 || !end_.is_identity().reveal());
  }

  [[nodiscard]] bool is_defined() const { return is_defined_; }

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
    Point<F> sum{x};
    std::size_t position = addends_.size();
    for (const Hadamard<F>& addend : addends_)
      sum = differential_sum(Hadamard{sum}, addend, One{},
                             length_.bit(--position) ? difference_inverse : inverse);
    const auto [numerator, denominator] = monodromy(end_, sum);
    return numerator * inverse * denominator.conjugate();
  }

  F x_;
  CubicalLength length_;
  std::vector<Hadamard<F>> addends_;  // the multiple of P that each step adds
  Point<F> end_;
  bool is_defined_ = false;
};

}  // namespace sidh::detail
