// How O0 acts on E0[2^f], where p = c 2^f - 1 for an odd c.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "../curve/groups.hpp"
#include "torsion.hpp"

namespace sidh::detail {

/// The basis P0, Q0 of SQIsign's secret keys, by the rule of its specification, for a small c and a large f.
///
/// Take the points with x = 1 + i, 1 + 2i, ..., each with the y whose real part is less. Multiply each by the
/// odd part of its order. P0 is the first that then has the order 2^f, and Q0 the first after it that makes a
/// basis. In the end Q0 must lie above (0, 0): if P0 does, they change places, and if neither does, P0 is
/// added to Q0.
template <QuadraticField F>
LiftedBasis<F> standard_basis_vartime(const Natural& c, std::size_t f) {
  using Base = typename F::Base;
  const FullCurve<F> e0 = curve_e0<F>();
  const KummerLine<F> line{e0.kummer()};
  const Factored odd_part = PartlyFactored::of_vartime(c, Factored::limit).smooth;

  struct Generator {
    FullPoint<F> point;
    Point<F> lowest;  // its multiple of order 2
  };
  Base imaginary;
  const auto next = [&] {
    while (true) {
      imaginary = imaginary + Base::one();
      const auto lifted = e0.lift(F{Base::one(), imaginary});
      if (!lifted) continue;
      const Natural real = Natural::from_words(lifted->y.real().to_words());
      const FullPoint<F> point = real + real < F::characteristic() ? *lifted : -*lifted;
      const Point<F> low = line.repeated_power(point.kummer(), 2, f - 1);
      const Natural odd = order_vartime(line, line.curve.doubled(low), odd_part)->value();
      const Point<F> lowest = line.power(low, odd);
      if (!line.is_one(lowest)) return Generator{e0.multiply(point, odd), lowest};
    }
  };
  const Generator first = next();
  Generator second = next();
  while (second.lowest == first.lowest) second = next();
  if (first.lowest.x == F{}) return {e0, second.point, first.point};
  return {e0, first.point, second.lowest.x == F{} ? second.point : e0.add(first.point, second.point)};
}

template <QuadraticField F>
class TorsionAction {
 public:
  TorsionAction(const Natural& c, std::size_t f)
      : f_{f},
        basis_{standard_basis_vartime<F>(c, f)},
        coordinates_{basis_, basis_.p, f},
        i_{coordinates_.matrix_vartime(apply_i(basis_.p), apply_i(basis_.q))},
        omega_{coordinates_.matrix_vartime(apply_omega_vartime(basis_.curve, basis_.p),
                                           apply_omega_vartime(basis_.curve, basis_.q))} {}

  [[nodiscard]] std::size_t exponent() const { return f_; }
  [[nodiscard]] const LiftedBasis<F>& basis() const SIDH_DETAIL_VIEWED { return basis_; }
  [[nodiscard]] const TorsionCoordinates<F>& coordinates() const SIDH_DETAIL_VIEWED { return coordinates_; }

  /// For an element of O0.
  [[nodiscard]] TorsionMatrix matrix_of(const Quaternion& alpha) const {
    const auto [g, h] = *gaussian_coordinates(alpha);
    std::array<Row<2>, 2> images{{{1, 0}, {0, 1}}};
    for (Row<2>& column : images) {
      const auto [one, i, omega, i_omega] = orbit(column);
      for (std::size_t k = 0; k < 2; ++k)
        column[k] = g.re * one[k] + g.im * i[k] + h.re * omega[k] + h.im * i_omega[k];
    }
    return {images[0], images[1], f_};
  }

  /// The ideal whose kernel is the point of order 2^e with these coordinates in the basis of that order.
  [[nodiscard]] Lattice ideal_of_kernel(const QuaternionAlgebra& algebra, const Row<2>& v,
                                        std::size_t e) const {
    return annihilator(algebra, orbit(v), Integer{1} << e);
  }

 private:
  /// Under 1, i, omega and i omega.
  [[nodiscard]] std::array<Row<2>, 4> orbit(const Row<2>& v) const {
    return {v, i_(v), omega_(v), i_(omega_(v))};
  }

  std::size_t f_;
  LiftedBasis<F> basis_;
  TorsionCoordinates<F> coordinates_;
  TorsionMatrix i_;
  TorsionMatrix omega_;
};

}  // namespace sidh::detail
