// An isogeny whose degree is a secret, one of a batch of primes.
//
// Velu's products for a smaller prime lie inside those for a larger one, like dolls (Bernstein, Lange,
// Martindale and Panny 2019). So they run on to the batch's largest, and masks keep the right part.
//
// The kernel is cut up as in isogeny/sqrt_velu.hpp, with the same baby steps for the whole batch. A prime
// uses so many giant steps and so many left-over multiples, and masks hide both counts. But no polynomial is
// multiplied out: each giant step meets each baby step, in 4M for two multiples. On CTIDH's degrees that
// costs about the same, and it needs no inversion, and fills the lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "../isogeny/sqrt_velu.hpp"
#include "lanes.hpp"

namespace sidh::detail::ctidh {

/// How many terms a degree uses.
struct Terms {
  static Terms of_vartime(std::uint32_t ell, std::size_t baby_steps) {
    if (baby_steps == 0) return {0, ell / 2};
    const VeluPlan plan{ell, baby_steps};
    return {plan.giant_steps(), plan.left_over()};
  }

  std::size_t giant_steps;
  std::size_t left_over;
};

/// What is public about a batch's isogenies. Costs are in products.
struct Grid {
  /// The cheapest for a curve and two points. It may have no baby steps, which leaves Velu's own formulas.
  static Grid for_batch(std::span<const std::uint32_t> degrees, std::size_t lanes) {
    const auto with = [&](std::size_t baby_steps) {
      const Terms first = Terms::of_vartime(degrees[0], baby_steps);
      Grid grid{lanes, baby_steps, first, Terms::of_vartime(degrees.back(), baby_steps)};
      for (const std::uint32_t ell : degrees) {
        const std::size_t left_over = Terms::of_vartime(ell, baby_steps).left_over;
        grid.fewest.left_over = std::min<std::size_t>(grid.fewest.left_over, left_over);
        grid.most.left_over = std::max<std::size_t>(grid.most.left_over, left_over);
      }
      return grid;
    };
    const auto cost = [](const Grid& grid) { return grid.kernel_cost() + 3 * grid.point_cost(); };
    Grid best = with(0);
    for (std::size_t baby_steps = 2; baby_steps * baby_steps <= degrees.back() / 2; baby_steps += lanes) {
      if (const Grid grid = with(baby_steps); cost(grid) < cost(best)) best = grid;
    }
    return best;
  }

  [[nodiscard]] std::size_t blocks(std::size_t terms) const { return divide_rounding_up(terms, lanes); }

  [[nodiscard]] std::size_t kernel_cost() const {
    const std::size_t start = baby_steps == 0 ? 0 : 24 * lanes - 18;
    return start + 14 * baby_steps + lanes * (10 * blocks(most.giant_steps) + 4 * blocks(most.left_over));
  }

  [[nodiscard]] std::size_t point_cost() const {
    return baby_steps * (7 + 4 * most.giant_steps) + 4 * lanes * blocks(most.left_over) + 6;
  }

  std::size_t lanes;
  std::size_t baby_steps;  // they fill the lanes
  Terms fewest;
  Terms most;
};

/// The curve and the kernel are the same in every lane. Each lane takes its share of the terms.
///
/// An element may take over a kilobyte, and inlining would add up the frames of all these functions.
template <Field G>
class Matryoshka {
  static constexpr std::size_t lanes = lanes_in<G>;
  using Multiples = SecretVector<Hadamard<G>>;

 public:
  /// `used` is secret. The multiples past it may be nonsense.
  [[gnu::noinline]] Matryoshka(const Curve<G>& curve, const Point<G>& kernel, const Grid& grid,
                               const Terms& used)
      : domain_{curve}, grid_{grid}, used_{used} {
    // As in square-root Velu, the multiples that are left over are 2, 4, 6 and so on.
    const Point<G> twice = curve.doubled(kernel);
    const Point<G> four_times = curve.doubled(twice);
    left_over_ = all_multiples(twice, four_times, grid.blocks(grid.most.left_over));
    if (grid.baby_steps == 0) return;

    const std::size_t b = grid.baby_steps;
    const Multiples baby = odd_multiples(kernel, twice, lanes == 1 ? twice : four_times, b / lanes);
    const auto term = [&](std::size_t k) { return repeated(baby[k / lanes], k % lanes); };
    const Point<G> first = first_giant_step(curve, twice, b, term);
    const Point<G> second = curve.doubled(first);
    take_giant_steps(odd_multiples(first, second, lanes == 1 ? second : curve.doubled(second),
                                   grid.blocks(grid.most.giant_steps)));

    const G scale = times<2>(curve.four_c());
    baby_.reserve(baby.size());
    for (const Hadamard<G>& step : baby)
      baby_.push_back(Biquadratic<G>::of(monomials_of(step), curve.a_plus_2c(), curve.a_minus_2c(), scale));
  }

  /// The length of `degree` is public, and its value is not.
  [[nodiscard, gnu::noinline]] Curve<G> codomain(const Scalar& degree) const {
    SecretVector<std::array<Form, 2>> forms;  // at u = infinity and at u = 0
    forms.reserve(baby_.size());
    for (const Biquadratic<G>& step : baby_) {
      const auto [first, second] = products(step.l, step.dm, step.l, step.m);
      forms.push_back({{{{step.l, step.dm}, first}, {{step.m, step.l}, second}}});
    }
    Fraction<G> product = over_grid([&](const Fraction<G>& so_far, const GiantStep& t, std::size_t j) {
      const auto& [high, low] = forms[j];
      const auto [above, below] = products(high.left(t), high.right(t), low.left(t), low.right(t));
      return products_as<Fraction<G>>(so_far.numerator, high.value(above, t), so_far.denominator,
                                      low.value(below, t));
    });
    over_left_overs(product,
                    [](const Fraction<G>& so_far, Span terms) { return times_curve_factors(so_far, terms); });
    return odd_codomain(power_of(Fraction<G>{domain_.a_plus_2c(), domain_.a_minus_2c()}, degree),
                        across_lanes(product, product));
  }

  /// The image of the point in each lane. It takes half the time if the lanes are known to be alike.
  [[nodiscard, gnu::noinline]] Point<G> image(const Point<G>& p, bool is_repeated) const {
    const Hadamard<G> hadamard{p};
    const Monomials<G> u = baby_.empty() ? Monomials<G>{} : monomials_of(hadamard);
    if (lanes == 1 || is_repeated) {
      const Fraction<G> product = factors_of(hadamard, u);
      return odd_image(p, across_lanes(product, product));
    }
    return odd_image(p, across_lanes(factors_of(repeated(hadamard, 0), repeated(u, 0)),
                                     factors_of(repeated(hadamard, 1), repeated(u, 1))));
  }

 private:
  using Span = std::span<const Hadamard<G>>;

  struct GiantStep {
    Monomials<G> t;
    G above_times_below;
  };

  /// An even part, to be evaluated in one product for each giant step (Winograd 1968):
  /// qa + cb = (q + b)(c + a) - qc - ab.
  struct Form {
    [[nodiscard]] auto left(const GiantStep& step) const { return lazy(part.quadratic) + step.t.below; }
    [[nodiscard]] auto right(const GiantStep& step) const { return lazy(part.constant) + step.t.above; }
    [[nodiscard]] auto value(const G& left_times_right, const GiantStep& step) const {
      return lazy(left_times_right) - own_product - step.above_times_below;
    }

    EvenPart<G> part;
    G own_product;
  };

  /// R, 2R, 3R and so on.
  [[nodiscard, gnu::noinline]] Multiples all_multiples(const Point<G>& r, const Point<G>& twice,
                                                       std::size_t blocks) const {
    Multiples terms(blocks);
    const Point<G> second = lanes == 1 || blocks < 2
                                ? twice
                                : filling_lanes(differential_add(twice, r, r), domain_.doubled(twice));
    fill_progression<G>(terms, filling_lanes(r, twice), second, Hadamard{lanes == 1 ? r : twice});
    return terms;
  }

  /// R, 3R, 5R and so on. `stride` is [2 lanes]R.
  [[nodiscard, gnu::noinline]] Multiples odd_multiples(const Point<G>& r, const Point<G>& twice,
                                                       const Point<G>& stride, std::size_t blocks) const {
    Multiples terms(blocks);
    const Point<G> thrice = lanes == 1 ? r : differential_add(twice, r, r);
    const Point<G> first = filling_lanes(r, thrice);
    // One stride back are the negatives of the same points, in reverse.
    const Point<G> second = blocks < 2 ? first : differential_add(first, stride, filling_lanes(thrice, r));
    fill_progression<G>(terms, first, second, Hadamard{stride});
    return terms;
  }

  [[gnu::noinline]] void take_giant_steps(const Multiples& steps) {
    giant_.reserve(lanes * steps.size());
    for (const Hadamard<G>& step : steps) {
      const auto [above, below] = squares(step.difference, step.sum);
      const auto [both_sides, product] = products(step.difference, step.sum, above, below);
      for (std::size_t lane = 0; lane < lanes; ++lane)
        giant_.push_back({repeated(Monomials<G>{above, below, both_sides}, lane), repeated(product, lane)});
    }
  }

  /// The product over the giant steps that are used, and all the baby steps.
  template <class Times>
  [[nodiscard, gnu::noinline]] Fraction<G> over_grid(Times times_factor) const {
    Fraction<G> product = Fraction<G>::one();
    for (std::size_t i = 0; i < grid_.most.giant_steps; ++i) {
      Fraction<G> longer = times_factor(product, giant_[i], 0);
      for (std::size_t j = 1; j < baby_.size(); ++j) longer = times_factor(longer, giant_[i], j);
      product = i < grid_.fewest.giant_steps
                    ? longer
                    : Fraction<G>::select(is_below(i, used_.giant_steps), longer, product);
    }
    return product;
  }

  template <class Times>
  [[gnu::noinline]] void over_left_overs(Fraction<G>& product, Times times_factors) const {
    const Span terms = left_over_;
    const std::size_t certain = grid_.fewest.left_over / lanes;
    product = times_factors(product, terms.first(certain));
    for (std::size_t k = certain; k < terms.size(); ++k) {
      product = Fraction<G>::select(lanes_below<G>(lanes * k, used_.left_over),
                                    times_factors(product, terms.subspan(k, 1)), product);
    }
  }

  /// Each lane's share of the product for one point.
  [[nodiscard, gnu::noinline]] Fraction<G> factors_of(const Hadamard<G>& p, const Monomials<G>& u) const {
    struct Quadratic {
      Form even;
      G linear;
    };
    SecretVector<Quadratic> forms;
    forms.reserve(baby_.size());
    for (const Biquadratic<G>& step : baby_) {
      const EvenPart<G> even = step.even_part(u);
      const auto [own_product, linear] = products(even.constant, even.quadratic, step.cross, u.mixed);
      forms.push_back({{even, own_product}, linear});
    }
    Fraction<G> product = over_grid([&](const Fraction<G>& so_far, const GiantStep& step, std::size_t j) {
      const auto& [form, linear] = forms[j];
      const auto [whole, odd] = products(form.left(step), form.right(step), linear, step.t.mixed);
      const auto even = form.value(whole, step);
      return products_as<Fraction<G>>(so_far.numerator, even - odd, so_far.denominator, even + odd);
    });
    over_left_overs(product, [&](const Fraction<G>& so_far, Span terms) {
      return times_point_factors(so_far, p, terms);
    });
    return product;
  }

  Curve<G> domain_;
  Grid grid_;
  Terms used_;
  Multiples left_over_;
  SecretVector<Biquadratic<G>> baby_;
  SecretVector<GiantStep> giant_;  // each in every lane
};

}  // namespace sidh::detail::ctidh
