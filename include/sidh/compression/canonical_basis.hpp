// The points S1 and S2 whose multiples by the cofactor are a curve's canonical basis
// (Zanon et al. 2018, sections 3 and 4, with the choices of compressed SIKE). All of it is public.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "../core/result.hpp"
#include "../curve/torsion.hpp"
#include "torsion.hpp"

namespace sidh::detail {

/// Counters travel in one byte, and the first shares it with a flag.
inline constexpr unsigned counter_limit = 256;
inline constexpr unsigned first_counter_limit = 128;

/// The end of a search. Each search takes a BasisTest, which decides whether two points give a basis: by
/// pairings when compressing, and by scalar multiplication when decompressing. It has these members:
///
///   Candidate                  what it has computed about one point
///   candidate_vartime(x)       a Result of one, for the point with abscissa x
///   has_full_order(c)          whether the point's multiple by the cofactor has the order ell^e
///   independent(c1, c2)        whether two such multiples are a basis
template <class Candidate>
struct CanonicalPoints {
  Hints hints;
  Candidate first;
  Candidate second;
};

/// Order 2^e. If x = -A/(1 + 2ir^2) is no square, then x and -x - A give a basis.
template <class Prime>
class EntangledBasis {
  using F = Fp2<Prime>;

 public:
  template <class BasisTest>
  static Result<CanonicalPoints<typename BasisTest::Candidate>> search_vartime(const F& a,
                                                                               const BasisTest& test) {
    const auto hints = hints_vartime(a);
    if (!hints) return hints.error();
    const auto [x1, x2] = abscissas_vartime(a, *hints);
    const auto first = test.candidate_vartime(x1);
    const auto second = first ? test.candidate_vartime(x2) : first;
    if (!second) return second.error();
    // On a supersingular curve they are a basis; the test notices any other curve.
    if (!test.has_full_order(*first) || !test.has_full_order(*second) || !test.independent(*first, *second))
      return Error::no_canonical_basis;
    return CanonicalPoints<typename BasisTest::Candidate>{*hints, *first, *second};
  }

  /// The canonical hints, if the curve is supersingular. They need no point arithmetic.
  static Result<Hints> hints_vartime(const F& a) {
    for (Hints hints{a.is_square_vartime() ? 1U : 0U}; hints.second < counter_limit; ++hints.second) {
      if (serves_vartime(a, abscissas_vartime(a, hints)[0])) return hints;
    }
    return Error::no_canonical_basis;
  }

  /// x(S1) and x(S2).
  static std::array<F, 2> abscissas_vartime(const F& a, const Hints& hints) {
    const F x = -a * denominator_of(r_of(hints)).inverse();
    return {x, -x - a};
  }

  /// With t = (1 + i)r, S2 = (t^2 x, t y).
  static Result<Basis<F>> from_hints_vartime(const F& a, const Hints& hints) {
    const auto [x1, x2] = abscissas_vartime(a, hints);
    if (!serves_vartime(a, x1)) return Error::no_canonical_basis;
    return Basis<F>{x1, x2, difference_abscissa(a, x1, x2, cubic(a, x1) * t_of(hints))};
  }

  /// The abscissa of [(p + 1)/4](S1 - S2) on a supersingular curve, which is 1 or -1, from x(S1).
  ///
  /// It is 1 exactly if S1 - S2 = (x, y) has a trivial Tate pairing of order 4 with the point (1, w), that
  /// is, if (y - wx)^2/x is a fourth power. Here x = s^2 for the slope s through S1 and -S2, so the question
  /// is whether y/s - ws is a square. As (y/s)^2 - (ws)^2 = (1 - x)^2, it is one exactly if y/s + 1 - x is,
  /// and the chord gives y/s = x - t x(S1).
  static F quarter_of_difference_vartime(const F& x1, const Hints& hints) {
    return (F::one() - t_of(hints) * x1).is_square_vartime() ? F::one() : -F::one();
  }

 private:
  static bool serves_vartime(const F& a, const F& x) {
    return cubic(a, x).is_square_vartime() && !x.is_square_vartime();
  }

  static F denominator_of(unsigned r) { return F{1, 2 * std::uint64_t{r} * r}; }

  static F t_of(const Hints& hints) { return F{r_of(hints), r_of(hints)}; }

  /// The format lists the first 17 values of r that make x a non-square. After those, every
  /// integer takes an index.
  static unsigned r_of(const Hints& hints) {
    constexpr unsigned listed = 17;
    static const auto lists = [] {
      std::array<std::array<unsigned, listed>, 2> result{};
      for (const bool for_square : {false, true}) {
        unsigned r = 0;
        for (unsigned& entry : result[for_square ? 1 : 0]) {
          // The bound matters only on a prime so small that no r will do.
          for (++r; r < 4096 && denominator_of(r).is_square_vartime() == for_square;) ++r;
          entry = r;
        }
      }
      return result;
    }();
    const auto& list = lists[hints.first != 0 ? 1 : 0];
    const unsigned index = hints.second;
    return index < listed ? list[index] : list.back() + index - (listed - 1);
  }
};

/// Order 3^e. Elligator 2 turns each counter into a point, and the first two that are independent
/// are the basis. The hints spare the receiver that search ("shared Elligator").
template <class Prime>
class ElligatorBasis {
  using F = Fp2<Prime>;

 public:
  template <class BasisTest>
  static Result<CanonicalPoints<typename BasisTest::Candidate>> search_vartime(const F& a,
                                                                               const BasisTest& test) {
    Hints hints;
    std::optional<typename BasisTest::Candidate> first;
    for (unsigned counter = 1; counter < (first ? counter_limit : first_counter_limit); ++counter) {
      const unsigned flip = cubic(a, abscissa_vartime(a, counter, 0)).is_square_vartime() ? 0 : 1;
      const auto candidate = test.candidate_vartime(abscissa_vartime(a, counter, flip));
      if (!candidate) return candidate.error();
      if (!test.has_full_order(*candidate)) continue;
      if (!first) {
        first = *candidate;
        hints = {counter, 0, flip};
      } else if (test.independent(*first, *candidate)) {
        return CanonicalPoints<typename BasisTest::Candidate>{
            {hints.first, counter, hints.flips + 2 * flip}, *first, *candidate};
      }
    }
    return Error::no_canonical_basis;
  }

  /// The even root of 16 f(x1) f(x2) is 4 y(S1) y(S2), which fixes the relative sign.
  static Result<Basis<F>> from_hints_vartime(const F& a, const Hints& hints) {
    const F x1 = abscissa_vartime(a, hints.first, hints.flips % 2);
    const F x2 = abscissa_vartime(a, hints.second, hints.flips / 2);
    const F yy = cubic(a, x1);
    const auto root = times<16>(yy * cubic(a, x2)).sqrt();
    if (!root || !yy.is_square_vartime() || x1 == x2) return Error::no_canonical_basis;
    return Basis<F>{x1, x2, difference_abscissa(a, x1, x2, *root * Fp<Prime>{4}.inverse())};
  }

 private:
  static F abscissa_vartime(const F& a, unsigned counter, unsigned flip) {
    static const F nonsquare = [] {
      F candidate{1, 1};
      while (candidate.is_square_vartime()) candidate += F::one();
      return candidate;
    }();
    const unsigned r = counter <= 20 ? counter : counter - 1;  // the format repeats 20
    const F x = -a * (F::one() + nonsquare * Fp<Prime>{r * r}).inverse();
    return flip == 0 ? x : -x - a;
  }
};

template <class Set, Party Owner>
using CanonicalBasis =
    std::conditional_t<CarriedTorsion<Set, Owner>::ell == 2, EntangledBasis<typename Set::Prime>,
                       ElligatorBasis<typename Set::Prime>>;

/// The curve of a coefficient that has a canonical basis. Elligator needs A ≠ 0.
template <Field F>
Result<Curve<F>> curve_with_canonical_basis(const F& a) {
  if (a.is_zero().reveal()) return Error::no_canonical_basis;
  return Curve<F>::from_coefficient(a);
}

}  // namespace sidh::detail
