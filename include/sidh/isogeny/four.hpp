// Isogenies of degree 4 (Costello-Longa-Naehrig 2016, section 3). The dual of each has its kernel
// above (0, 0), so in a cyclic walk only the first kernel can lie there.
#pragma once

#include "../curve/curve.hpp"

namespace sidh::detail {

/// For a kernel with abscissa t ≠ ±1: A' = 4t^4 - 2 (equations 6 and 7).
template <Field F>
class FourIsogeny {
 public:
  explicit FourIsogeny(const Point<F>& kernel)
      : kernel_{kernel}, four_zz_{(lazy(kernel.z) + kernel.z).square()} {}

  /// In 4S, with the constructor.
  [[nodiscard]] Curve<F> codomain() const {
    const auto [plus, four_c] = squares((kernel_.sum + kernel_.difference).square(), four_zz_);
    return {Unchecked{}, plus, plus - four_c};
  }

  /// In 6M + 2S.
  Point<F> operator()(const Point<F>& p) const { return (*this)(Hadamard{p}); }
  Point<F> operator()(const Hadamard<F>& hadamard) const {
    const auto [u, v] = products(hadamard.sum, kernel_.difference, hadamard.difference, kernel_.sum);
    const auto [norm, s] = product_and_square(hadamard.sum, hadamard.difference, lazy(u) + v);
    const auto [w, d] = product_and_square(norm, four_zz_, lazy(u) - v);
    return products_as<Point<F>>(s, lazy(s) + w, d, lazy(d) - w);
  }

  /// The leading coefficient of the map, -2t(t^2 + 1) up to a square: see curve/untwist.hpp.
  [[nodiscard]] F twist() const {
    return kernel_.difference.square().square() - kernel_.sum.square().square();
  }

  /// The dual isogeny, back to the very same curve:
  /// x -> -((x - 1)^2 - 4t^2 x)^2 / (8t (t^2 + 1) x (x - 1)^2).
  class Dual {
   public:
    explicit Dual(const Point<F>& kernel)
        : xx_{kernel.x.square()},
          zz_{kernel.z.square()},
          scale_{(lazy(xx_) + zz_ - (lazy(kernel.x) + kernel.z).square()) * (lazy(xx_) + zz_)} {}

    /// In 4M + 3S.
    Point<F> operator()(const Point<F>& p) const {
      const auto [sum, difference] = hadamard_squares(p.x, p.z);
      const auto cross = lazy(sum) - difference;
      return {(lazy(zz_ * difference) - xx_ * cross).square(), scale_ * cross * difference};
    }

   private:
    F xx_;
    F zz_;
    F scale_;
  };

 private:
  Hadamard<F> kernel_;
  F four_zz_;
};

/// For the kernel with abscissa 1: A' = 2(A + 6)/(A - 2) (equations 4 and 5). The map x -> -x
/// first turns the kernel -1 into that one.
template <Field F>
class OriginFourIsogeny {
 public:
  OriginFourIsogeny(const Curve<F>& curve, Choice negated)
      : negated_{negated},
        plus_{F::select(negated, curve.a_minus_2c(), curve.a_plus_2c())},
        minus_{F::select(negated, curve.a_plus_2c(), curve.a_minus_2c())} {}

  [[nodiscard]] Curve<F> codomain() const { return {Unchecked{}, plus_, plus_ - minus_}; }

  Point<F> operator()(const Point<F>& p) const {
    auto [sum, difference] = hadamard_squares(p.x, p.z);
    swap_if(negated_, sum, difference);
    const F scaled = minus_ * difference;
    return {sum * (plus_ * sum - scaled), scaled * (difference - sum)};
  }

  /// 1/(2 - A), or -1/(2 + A) after x -> -x.
  [[nodiscard]] F twist() const { return F::select(negated_, minus_, -minus_) * (plus_ - minus_); }

 private:
  Choice negated_;
  F plus_;
  F minus_;
};

/// For any kernel of order 4, by computing both cases.
template <Field F>
class AnyFourIsogeny {
 public:
  AnyFourIsogeny(const Curve<F>& curve, const Point<F>& kernel)
      : above_origin_{equal<F>(kernel.x.square(), kernel.z.square())},
        general_{kernel},
        special_{curve, (kernel.x + kernel.z).is_zero()} {}

  [[nodiscard]] Curve<F> codomain() const {
    const Curve<F> special = special_.codomain();
    const Curve<F> general = general_.codomain();
    return {Unchecked{}, F::select(above_origin_, special.a_plus_2c(), general.a_plus_2c()),
            F::select(above_origin_, special.a_minus_2c(), general.a_minus_2c())};
  }

  Point<F> operator()(const Point<F>& p) const {
    return Point<F>::select(above_origin_, special_(p), general_(p));
  }

  [[nodiscard]] F twist() const { return F::select(above_origin_, special_.twist(), general_.twist()); }

 private:
  Choice above_origin_;
  FourIsogeny<F> general_;
  OriginFourIsogeny<F> special_;
};

}  // namespace sidh::detail
