// Isogenies of large prime degree, by square-root Velu (Bernstein, De Feo, Leroux and Smith 2020).
//
// Velu's products (odd.hpp) run over the multiples [k]K of the kernel point for odd k < ell. Write most such
// k as i ± j, with giant steps i = 2b, 6b, 10b, ... and baby steps j = 1, 3, ..., 2b - 1. Then only about
// sqrt(ell) multiples are ever computed, because the two factors of i + j and i - j together are a
// polynomial in the coordinates of [i]K and [j]K. The k that are left over take Velu's formulas.
//
// biquadratic.hpp has that polynomial. Its product over the baby steps is a polynomial in t = y([i]K), to be
// evaluated at each giant step. The two that give the curve are one another's reverse, up to powers of d.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>

#include "../field/multipoint.hpp"
#include "biquadratic.hpp"
#include "odd.hpp"

namespace sidh::detail {

// Both thresholds were measured on the scalar assembly, for a curve and one point.

/// From this degree on, square-root Velu is the faster.
inline constexpr unsigned sqrt_velu_threshold = 53;

/// From this degree on, remainder trees beat Horner's rule.
inline constexpr unsigned remainder_tree_threshold = 1U << 19;

struct VeluPlan {
  /// The cheapest plan for an odd degree from 5 on.
  static VeluPlan for_degree(unsigned ell) {
    // One to four blocks of giant steps: more baby steps would cost more than they save.
    if (ell >= remainder_tree_threshold) {
      const std::size_t block = std::bit_floor(static_cast<std::size_t>(__builtin_sqrt(ell) / 2));
      return {ell, block - 1, block};
    }
    VeluPlan best{ell, 1};
    for (VeluPlan plan{ell, 2}; plan.baby_steps <= plan.giant_steps(); ++plan.baby_steps) {
      if (plan.cost_by_horner() < best.cost_by_horner()) best = plan;
    }
    return best;
  }

  [[nodiscard]] std::size_t giant_steps() const { return ell / (4 * baby_steps); }
  [[nodiscard]] std::size_t left_over() const { return ell / 2 - 2 * baby_steps * giant_steps(); }

  /// Roughly, in multiplications, for the curve and one point.
  [[nodiscard]] double cost_by_horner() const {
    const auto b = static_cast<double>(baby_steps);
    return static_cast<double>(giant_steps() * (4 * baby_steps + 14) + 12 * left_over()) +
           b * (12 + 8 * __builtin_sqrt(b));
  }

  unsigned ell;
  std::size_t baby_steps;  // at most ell/4
  std::size_t block = 0;   // as Multipoint takes it, and so above baby_steps unless it is 0
};

/// [2b]K, as b + b or as (b + 1) + (b - 1), from [2]K and the baby steps: baby(k) is [2k + 1]K.
template <Field F, class Baby>
Point<F> first_giant_step(const Curve<F>& curve, const Point<F>& twice, std::size_t b, Baby baby) {
  return b % 2 == 1 ? curve.doubled(baby(b / 2))
                    : differential_sum(baby(b / 2), baby(b / 2 - 1), twice.x, twice.z);
}

/// The same curve and the same images as OddIsogeny. It costs one inversion.
template <InvertibleField F>
class SqrtVeluIsogeny {
 public:
  SqrtVeluIsogeny(const Curve<F>& curve, const Point<F>& kernel, const VeluPlan& plan)
      : domain_{curve}, ell_{plan.ell}, left_over_(plan.left_over()) {
    const std::size_t b = plan.baby_steps;
    const Point<F> twice = curve.doubled(kernel);
    SecretVector<Hadamard<F>> baby(b);
    fill_progression<F>(baby, kernel, differential_add(twice, kernel, kernel), Hadamard{twice});

    const Point<F> first = first_giant_step(curve, twice, b, [&](std::size_t k) { return baby[k]; });
    const Point<F> stride = curve.doubled(first);
    SecretVector<Hadamard<F>> giant(plan.giant_steps());
    fill_progression<F>(giant, first, differential_add(stride, first, first), Hadamard{stride});

    // The odd k that are left lie just below ell, so their negatives are 2, 4, 6 and so on.
    fill_progression<F>(left_over_, twice, curve.doubled(twice), Hadamard{twice});

    take_giant_steps(giant, plan.block);
    take_baby_steps(baby);
  }

  [[nodiscard]] Curve<F> codomain() const {
    Polynomial<F> factors;
    factors.reserve(2 * baby_.size());
    for (const Biquadratic<F>& step : baby_) factors.insert(factors.end(), {step.m, step.l});
    const Polynomial<F> at_zero = product_of_all<F>(factors, 2);  // of L t^2 + M
    Polynomial<F> at_infinity(at_zero.rbegin(), at_zero.rend());  // of dM t^2 + L
    F power = d_;
    for (std::size_t k = 1; k < at_infinity.size(); ++k) {
      if (k > 1) power = power * d_;
      at_infinity[k] = at_infinity[k] * power;
    }
    const Fraction<F> product{multiplied(at_squares_(at_infinity)), multiplied(at_squares_(at_zero))};
    return odd_codomain(domain_, ell_, times_curve_factors<F>(product, left_over_));
  }

  Point<F> operator()(const Point<F>& p) const {
    const Hadamard hadamard{p};
    const Monomials<F> u = monomials_of(hadamard);
    Polynomial<F> factors;
    factors.reserve(3 * baby_.size());
    for (const Biquadratic<F>& step : baby_) {
      const auto [constant, quadratic] = step.even_part(u);
      factors.insert(factors.end(), {constant, step.cross * u.mixed, quadratic});
    }

    const Polynomial<F> whole = product_of_all<F>(factors, 3);
    std::array<Polynomial<F>, 2> parts;
    for (Polynomial<F>& part : parts) part.reserve(baby_.size() + 1);
    for (std::size_t k = 0; k < whole.size(); ++k) parts[k % 2].push_back(whole[k]);

    SecretVector<F> above = at_squares_(parts[0]);
    SecretVector<F> below = at_squares_(parts[1]);
    for (std::size_t i = 0; i < giant_.size(); ++i) {
      const F odd = below[i] * giant_[i];
      below[i] = above[i] + odd;
      above[i] = above[i] - odd;
    }
    return odd_image(p, times_point_factors<F>({multiplied(above), multiplied(below)}, hadamard, left_over_));
  }

 private:
  /// The giant steps are where the polynomials are evaluated, so they are made affine, and d with them.
  void take_giant_steps(std::span<const Hadamard<F>> steps, std::size_t block) {
    giant_.reserve(steps.size() + 1);
    for (const Hadamard<F>& step : steps) giant_.push_back(step.sum);
    giant_.push_back(domain_.a_plus_2c());
    giant_ = invert_all(giant_);
    d_ = domain_.a_minus_2c() * giant_.back();
    giant_.pop_back();

    SecretVector<F> squares(steps.size());
    for (std::size_t i = 0; i < steps.size(); ++i) {
      giant_[i] = giant_[i] * steps[i].difference;
      squares[i] = giant_[i].square();
    }
    at_squares_ = {squares, block};
  }

  void take_baby_steps(std::span<const Hadamard<F>> steps) {
    const F scale = times<2>(F{F::one() - d_});
    baby_.reserve(steps.size());
    for (const Hadamard<F>& step : steps)
      baby_.push_back(Biquadratic<F>::of(monomials_of(step), One{}, d_, scale));
  }

  static F multiplied(std::span<const F> values) {
    F product = values[0];
    for (const F& value : values.subspan(1)) product = product * value;
    return product;
  }

  Curve<F> domain_;
  unsigned ell_;
  F d_;
  SecretVector<Hadamard<F>> left_over_;
  SecretVector<Biquadratic<F>> baby_;
  SecretVector<F> giant_;     // each t
  Multipoint<F> at_squares_;  // evaluates at each t^2
};

}  // namespace sidh::detail
