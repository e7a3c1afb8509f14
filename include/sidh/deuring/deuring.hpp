// The Deuring correspondence on E0: y^2 = x^3 + x, whose endomorphism ring is the order O0.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>

#include "kernels.hpp"
#include "translator.hpp"

namespace sidh {

/// The isogeny of an ideal, as far as it is known: on the points whose order is a power of 2. Its sign is
/// arbitrary.
template <QuadraticField F>
class IdealIsogeny {
 public:
  IdealIsogeny(detail::Unchecked /*tag*/, std::shared_ptr<const detail::Translator<F>> translator,
               const detail::TorsionMap<F>& map, Integer degree)
      : translator_{std::move(translator)},
        image_{lifted(map.image)},
        matrix_{map.matrix},
        degree_{std::move(degree)} {}

  /// With B = 1.
  [[nodiscard]] const FullCurve<F>& codomain() const SIDH_DETAIL_VIEWED { return image_.curve; }
  [[nodiscard]] const Integer& degree() const SIDH_DETAIL_VIEWED { return degree_; }

  /// The errors are not_on_curve, and wrong_order for a point outside E0[2^f].
  Result<FullPoint<F>> image_vartime(const FullPoint<F>& p) const {
    const auto coordinates = translator_->action().coordinates().of_vartime(p);
    if (!coordinates) return coordinates.error();
    return detail::point_at_vartime(image_, matrix_(*coordinates));
  }

  /// Those of Deuring::torsion_basis(), which cost no pairing.
  [[nodiscard]] std::array<FullPoint<F>, 2> basis_images_vartime() const {
    const detail::LiftedBasis<F> images = detail::image_vartime(image_, matrix_);
    return {images.p, images.q};
  }

 private:
  static detail::LiftedBasis<F> lifted(const detail::BasisImage<F>& image) {
    const FullCurve<F> curve{image.curve};
    const auto [p, q] = *detail::points_of_basis_vartime(curve, image.basis);
    return {curve, p, q};
  }

  std::shared_ptr<const detail::Translator<F>> translator_;
  detail::LiftedBasis<F> image_;
  detail::TorsionMatrix matrix_;
  Integer degree_;
};

/// On E0, i is (x, y) -> (-x, iy), j is Frobenius, and ab is a after b. The kernel of a left ideal is what
/// all its elements kill. Copies share their tables, and threads may share a copy.
template <QuadraticField F>
class Deuring {
 public:
  /// It is unsupported_prime unless p = 3 mod 4. It takes about as long as one ideal_to_isogeny_vartime().
  template <detail::LegFunction<F> RunLeg = detail::fastest_leg<F>>  // a file at -O0 has its own
  static Result<Deuring> create() {
    return create({}, RunLeg);
  }

  static Result<Deuring> create(detail::Unchecked tag, detail::LegFunction<F> run_leg) {
    if (F::characteristic() % 4 != 3) return Error::unsupported_prime;
    return Deuring{{tag, F::characteristic()}, run_leg};
  }

  [[nodiscard]] const FullCurve<F>& curve() const SIDH_DETAIL_VIEWED { return curve_; }
  [[nodiscard]] const QuaternionAlgebra& algebra() const SIDH_DETAIL_VIEWED { return order_.algebra(); }
  [[nodiscard]] const Lattice& order() const SIDH_DETAIL_VIEWED { return order_; }

  /// alpha(P). The errors are not_in_order and not_on_curve.
  Result<FullPoint<F>> endomorphism_vartime(const Quaternion& alpha, const FullPoint<F>& p) const {
    const auto coordinates = detail::gaussian_coordinates(alpha);
    if (alpha.algebra() != algebra() || !coordinates) return Error::not_in_order;
    if (!detail::is_element(curve_, p).reveal()) return Error::not_on_curve;
    return detail::apply_vartime(curve_, *coordinates, p);
  }

  /// The errors are not_on_curve, and wrong_order unless the point has exactly that order.
  Result<Lattice> kernel_to_ideal_vartime(const FullPoint<F>& kernel, const Factored& order) const {
    return detail::ideal_of_kernel_vartime(algebra(), curve_, kernel, order);
  }

  /// A generator. The errors are not_in_order, out_of_range unless the norm is smooth and divides p + 1, and
  /// wrong_order if the kernel is not cyclic.
  Result<FullPoint<F>> ideal_to_kernel_vartime(const Lattice& ideal) const {
    if (!detail::is_left_ideal(order_, ideal)) return Error::not_in_order;
    const Natural norm = detail::degree_of(ideal).magnitude();
    if ((F::characteristic() + 1) % norm != 0) return Error::out_of_range;
    const auto [smooth, rest] = detail::PartlyFactored::of_vartime(norm, Factored::limit);
    if (rest != 1) return Error::out_of_range;
    return detail::kernel_of_ideal_vartime(curve_, ideal, smooth);
  }

  // These two are unsupported_prime unless p = c 2^f - 1 with c < 1024 and f >= 48.

  /// Of E0[2^f]. It is the basis of SQIsign's secret keys.
  Result<std::array<FullPoint<F>, 2>> torsion_basis() const {
    if (!translator_) return Error::unsupported_prime;
    return std::array{translator_->action().basis().p, translator_->action().basis().q};
  }

  /// For any left ideal of O0, and anything else is not_in_order. The same ideal always gives the same
  /// result.
  Result<IdealIsogeny<F>> ideal_to_isogeny_vartime(const Lattice& ideal) const {
    if (!translator_) return Error::unsupported_prime;
    if (!detail::is_left_ideal(order_, ideal)) return Error::not_in_order;
    detail::RandomStream repeatable;
    return IdealIsogeny<F>{
        {}, translator_, translator_->translate_vartime(ideal, repeatable), detail::degree_of(ideal)};
  }

 private:
  using Translator = detail::Translator<F>;

  Deuring(const QuaternionAlgebra& algebra, detail::LegFunction<F> run_leg)
      : order_{standard_order(algebra)} {
    if (auto translator = Translator::for_prime_vartime(algebra, run_leg))
      translator_ = std::make_shared<const Translator>(*std::move(translator));
  }

  FullCurve<F> curve_ = detail::curve_e0<F>();
  Lattice order_;
  std::shared_ptr<const Translator> translator_;
};

}  // namespace sidh
