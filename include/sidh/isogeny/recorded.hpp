// Isogenies as objects: the chain is computed once, and maps points later. These are public values.
//
// The record is the kernel of each step. Replaying it skips the multiplications and the waiting points, which
// are most of a chain's work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "../core/order.hpp"
#include "../curve/groups.hpp"
#include "../curve/torsion_order.hpp"
#include "../field/packed.hpp"
#include "../field/scattered.hpp"
#include "neighbours.hpp"
#include "ordinates.hpp"
#include "smooth_chain.hpp"

namespace sidh::detail {

/// The map on abscissas, between two curves with their right twists.
template <FiniteField F>
class RecordedIsogeny {
 public:
  /// The kernel is on the curve or on its twist. The errors are those of isogeny_chain(), but not_square only
  /// if the quotient has no model with any B.
  static Result<RecordedIsogeny> from_kernel_vartime(const FullCurve<F>& domain, const Point<F>& kernel,
                                                     const Factored& degree) {
    if (exceeds_every_order<F>(degree.bits())) return Error::wrong_order;
    RecordedIsogeny isogeny{domain, degree};
    Packed<F>& record = isogeny.record_;
    const SmoothSteps& steps = isogeny.steps_;
    record.reserve(2 * steps.size() + 2);
    const auto note = [&](std::size_t index, const Curve<F>& curve, const Point<F>& of_step) {
      record.push_back(of_step.x);
      record.push_back(of_step.z);
      if (!steps.needs_domain(index)) return;
      record.push_back(curve.a_plus_2c());
      record.push_back(curve.a_minus_2c());
    };
    FollowedTwist<F> twist;
    const auto line = steps.size() == 0
                          ? trivial_chain(domain.kummer(), kernel)
                          : smooth_chain<F>(steps, domain.affine_line({}), kernel, {}, twist, note);
    if (!line) return line.error();
    isogeny.codomain_ = *FullCurve<F>::twisted(*line, plainest_twist_vartime(domain.b(), twist.b));
    return isogeny;
  }

  [[nodiscard]] const FullCurve<F>& domain() const { return domain_; }
  [[nodiscard]] const FullCurve<F>& codomain() const { return codomain_; }

  /// G is F, or its jets.
  template <FieldWithRoots G>
  Point<G> operator()(Point<G> p) const {
    std::size_t used = 0;
    const auto next = [&] { return G{record_[used++]}; };
    Curve<G> curve{Unchecked{}, G{}, G{}};
    IgnoredTwist twist;
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      const Point<G> kernel{next(), next()};
      if (steps_.needs_domain(index)) curve = {Unchecked{}, next(), next()};
      steps_.take(index, curve, kernel, twist, [&](const auto& step) { p = step(p); });
    }
    return p;
  }

  /// The dual's kernel is the image of the domain's torsion of the same order. That is out_of_range unless
  /// the degree divides p + 1 or p - 1, and not_supersingular if neither the domain nor its twist has it.
  Result<Point<F>> dual_kernel_vartime() const {
    if (steps_.size() == 0) return Point<F>::identity();
    const auto n = TorsionOrder::of(F::characteristic(), degree_);
    if (!n) return n.error();
    const KummerLine<F> from{domain_.kummer()};
    const KummerLine<F> to{codomain_.kummer()};
    // A candidate serves with a chance above 1/32, even if the degree has every prime below 2000.
    const auto serves = [&](const Point<F>& p) {
      return from.is_one(from.power(p, n->order)) && *order_vartime(to, (*this)(p), degree_) == degree_;
    };
    if (n->order == 2) {
      for (const Point<F>& p : two_torsion_vartime(from.curve)) {
        if (serves(p)) return (*this)(p);
      }
    }
    for (std::uint32_t index = 0; index < 2048; ++index) {
      const Point<F> p = from.power({scattered_element<F>(index)}, n->cofactor);
      if (serves(p)) return (*this)(p);
    }
    return Error::not_supersingular;
  }

 private:
  RecordedIsogeny(const FullCurve<F>& domain, const Factored& degree)
      : domain_{domain}, codomain_{domain}, degree_{degree}, steps_{degree} {}

  /// A B that is b times the factor, up to a square: 1, -1 or b if one of them will do.
  static F plainest_twist_vartime(const F& b, const F& factor) {
    const F product = b * factor;
    for (const F& candidate : {F::one(), F{-F::one()}, b}) {
      if (F{candidate * product}.is_square().reveal()) return candidate;
    }
    return product;
  }

  FullCurve<F> domain_;
  FullCurve<F> codomain_;
  Factored degree_;
  SmoothSteps steps_;
  Packed<F> record_;
};

/// The same isogeny on points with their signs. It costs one image and a root to make.
template <FiniteField F>
class Homomorphism {
 public:
  explicit Homomorphism(std::shared_ptr<const RecordedIsogeny<F>> isogeny) : isogeny_{std::move(isogeny)} {
    const auto [above, below] = leading_coefficient((*isogeny_)(jet_at_infinity<F>()));
    scale_ = *Fraction<F>{isogeny_->domain().b() * above, isogeny_->codomain().b() * below}.value().sqrt();
  }

  /// For a point of the domain.
  FullPoint<F> operator()(const FullPoint<F>& p) const {
    return point_of_jet((*isogeny_)(jet_of(p)), scale_);
  }

  /// The factor by which it pulls back the invariant differential, dx/2By. That of a composition is the
  /// product, and that of [n] is n, which tells the dual from its multiples by automorphisms.
  [[nodiscard]] F scaling_factor() const {
    return Fraction<F>{isogeny_->domain().b(), isogeny_->codomain().b() * scale_}.value();
  }

  [[nodiscard]] const RecordedIsogeny<F>& on_abscissas() const { return *isogeny_; }

 private:
  std::shared_ptr<const RecordedIsogeny<F>> isogeny_;
  F scale_;
};

}  // namespace sidh::detail
