// Isogenies as objects: the chain is computed once, and maps points later. These are public values.
//
// The record is the kernel of each step. Replaying it skips the multiplications and the waiting points, which
// are most of a chain's work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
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

/// The codomain whose B is that of the domain times the factor, up to a square. It is 1, -1 or the domain's
/// if one of them will do.
template <FiniteField F>
FullCurve<F> twisted_codomain_vartime(const FullCurve<F>& domain, const Curve<F>& line, const F& factor) {
  const F product = domain.b() * factor;
  for (const F& candidate : {F::one(), F{-F::one()}, domain.b()}) {
    if (F{candidate * product}.is_square().reveal()) return *FullCurve<F>::twisted(line, candidate);
  }
  return *FullCurve<F>::twisted(line, product);
}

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
    FollowedTwist<F> twist;
    const auto line = isogeny.steps_.size() == 0
                          ? trivial_chain(domain.kummer(), kernel)
                          : on_field_for<F>(isogeny.steps_, [&]<class G>(std::type_identity<G>) {
                              return isogeny.template record_in<G>(kernel, twist.b);
                            });
    if (!line) return line.error();
    isogeny.codomain_ = twisted_codomain_vartime(domain, *line, twist.b);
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

  /// Takes the steps in G. It returns the codomain, and sets the factor of its B.
  template <Field G>
  Result<Curve<F>> record_in(const Point<F>& kernel, F& factor) {
    record_.reserve(2 * steps_.size() + 2);
    // Kernels and curves are projective, so they may leave the lanes the quick way.
    const auto keep = [&](const G& first, const G& second) {
      for (const G* x : {&first, &second}) {
        if constexpr (InLanes<G>) {
          record_.push_back(x->scaled_lane(0));
        } else {
          record_.push_back(*x);
        }
      }
    };
    const auto note = [&](std::size_t index, const Curve<G>& curve, const Point<G>& of_step) {
      keep(of_step.x, of_step.z);
      if (steps_.needs_domain(index)) keep(curve.a_plus_2c(), curve.a_minus_2c());
    };
    FollowedTwist<G> twist;
    const auto end =
        smooth_chain<G>(steps_, steps_.template strategy<G>(), converted<G>(domain_.affine_line({})),
                        converted<G>(kernel), {}, twist, note);
    if (const auto verdict = end.verdict(); !verdict) return verdict.error();
    factor = in_lane(twist.b, 0);
    return in_lane(end.codomain, 0);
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
