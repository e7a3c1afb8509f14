// Single isogenies, with their kernels checked.
#pragma once

#include <concepts>
#include <variant>

#include "../core/primality.hpp"
#include "../core/result.hpp"
#include "../curve/ladder.hpp"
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

 public:
  /// Refuses a kernel whose order is not Degree as wrong_order.
  static Result<Isogeny> from_kernel(const Curve<F>& curve, const Point<F>& kernel) {
    const Point<F> bottom = Degree == 4 ? curve.doubled(kernel) : kernel;
    constexpr unsigned ell = Degree == 4 ? 2 : Degree;
    if (!detail::has_order<ell>(curve, bottom).reveal()) return Error::wrong_order;
    if constexpr (Degree == 2) {
      if (!kernel.x.is_zero().reveal()) return Isogeny{detail::TwoIsogeny<F>{kernel}};
      const auto at_origin = detail::OriginTwoIsogeny<F>::on_vartime(curve);
      if (!at_origin) return at_origin.error();
      return Isogeny{*at_origin};
    } else {
      return Isogeny{detail::unchecked_isogeny<Degree>(curve, kernel)};
    }
  }

  [[nodiscard]] Curve<F> codomain() const {
    return std::visit([](const auto& formulas) { return formulas.codomain(); }, formulas_);
  }

  /// The image of a point.
  Point<F> operator()(const Point<F>& p) const {
    return std::visit([&](const auto& formulas) { return formulas(p); }, formulas_);
  }

 private:
  using Formulas = typename detail::IsogenyFormulas<Degree, F>::type;

  explicit Isogeny(const Formulas& formulas) : formulas_{formulas} {}

  Formulas formulas_;
};

}  // namespace sidh
