// Single isogenies, with their kernels checked.
#pragma once

#include <concepts>
#include <type_traits>
#include <variant>

#include "../core/primality.hpp"
#include "../core/result.hpp"
#include "../curve/ladder.hpp"
#include "../curve/untwist.hpp"
#include "four.hpp"
#include "odd.hpp"
#include "three.hpp"
#include "two.hpp"

namespace sidh {
namespace detail {

/// The formulas for a kernel of order 4 or of odd prime order, which is not checked.
template <unsigned Degree, Field F>
auto unchecked_isogeny(const Curve<F>& curve, const Point<F>& kernel) {
  if constexpr (Degree == 3) {
    return ThreeIsogeny<F>{kernel};
  } else if constexpr (Degree == 4) {
    return AnyFourIsogeny<F>{curve, kernel};
  } else {
    return OddIsogeny<Degree, F>{curve, kernel};
  }
}

template <unsigned Degree, Field F>
struct IsogenyFormulas {
  using type = std::variant<decltype(unchecked_isogeny<Degree>(std::declval<Curve<F>>(), Point<F>{}))>;
};

template <Field F>
struct IsogenyFormulas<2, F> {
  using type = std::variant<TwoIsogeny<F>, OriginTwoIsogeny<F>>;
};

}  // namespace detail

/// One isogeny of degree 2, 4 or an odd prime, with a cyclic kernel. It takes constant time,
/// except that degree 2 shows whether the kernel is (0, 0).
template <unsigned Degree, Field F>
class Isogeny {
  static_assert(Degree == 4 || detail::is_prime(Degree), "The degree of an Isogeny is 4 or a prime.");

  static constexpr bool changes_model = Degree % 2 == 0 && detail::PrimeField<F>;

 public:
  /// Refuses a kernel whose order is not Degree as wrong_order. Over Fp, the result is not_square if the
  /// quotient has no Montgomery model with B = 1.
  static Result<Isogeny> from_kernel(const Curve<F>& curve, const Point<F>& kernel) {
    const Point<F> bottom = Degree == 4 ? curve.doubled(kernel) : kernel;
    constexpr unsigned ell = Degree == 4 ? 2 : Degree;
    if (!detail::has_order<ell>(curve, bottom).reveal()) return Error::wrong_order;
    if constexpr (Degree == 2) {
      if (!kernel.x.is_zero().reveal()) return with(detail::TwoIsogeny<F>{kernel});
      const auto at_origin = detail::OriginTwoIsogeny<F>::on_vartime(curve);
      if (!at_origin) return at_origin.error();
      return with(*at_origin);
    } else {
      return with(detail::unchecked_isogeny<Degree>(curve, kernel));
    }
  }

  [[nodiscard]] Curve<F> codomain() const {
    if constexpr (changes_model) {
      return model_.curve;
    } else {
      return std::visit([](const auto& formulas) { return formulas.codomain(); }, formulas_);
    }
  }

  /// The image of a point.
  Point<F> operator()(const Point<F>& p) const {
    const auto image = [&](const auto& formulas) { return formulas(p); };
    if constexpr (changes_model) {
      return model_.map(std::visit(image, formulas_));
    } else {
      return std::visit(image, formulas_);
    }
  }

 private:
  using Formulas = typename detail::IsogenyFormulas<Degree, F>::type;
  using Model = std::conditional_t<changes_model, detail::Untwist<F>, std::monostate>;

  Isogeny(const Formulas& formulas, const Model& model) : formulas_{formulas}, model_{model} {}

  static Result<Isogeny> with(const auto& formulas) {
    if constexpr (changes_model) {
      const Model model{formulas.codomain(), formulas.twist()};
      if (!model.exists.reveal()) return Error::not_square;
      return Isogeny{formulas, model};
    } else {
      return Isogeny{formulas, {}};
    }
  }

  Formulas formulas_;
  Model model_;
};

}  // namespace sidh
