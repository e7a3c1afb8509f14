// Isogenies between products as objects, which map points with their signs. These are public values.
//
// A chain gives each component of an image only up to its sign. But fix the signs for one reference point T.
// Then the abscissas of the images of P and of P + T decide the signs for P, and the map is a homomorphism.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "../field/roots.hpp"
#include "../field/scattered.hpp"
#include "../runtime/field.hpp"
#include "leg.hpp"

namespace sidh::detail {

/// A chain that has succeeded.
template <Field F>
struct FinishedChain {
  std::array<Curve<F>, 2> curves;
  std::function<std::array<Point<F>, 2>(const ProductPoint<F>&)> map;
};

template <Field F>
using ChainFunction = Result<FinishedChain<F>> (*)(const Product<F>& domain, const Generators<F>& kernel,
                                                   std::size_t e);

inline namespace SIDH_DETAIL_BUILD {

/// A ChainFunction that computes in G. That is F itself, or for the run-time field Fp2 on a ShapedPrime.
/// Theta formulas have as many sums as products, so they gain by being compiled for a shape, and only then
/// have they vector lanes.
template <FiniteField F, FiniteField G = F>
Result<FinishedChain<F>> finished_chain(const Product<F>& domain, const Generators<F>& kernel,
                                        std::size_t e) {
  static constexpr auto there = same_element<G, F>;
  static constexpr auto back = same_element<F, G>;
  const auto curve = [](const FullCurve<F>& c) {
    return FullCurve<G>{{}, {there(c.affine_line({}).a24)}, there(c.b())};
  };
  const auto point = [](const ProductPoint<F>& p) {
    const auto on_curve = [](const FullPoint<F>& q) {
      return FullPoint<G>{there(q.x), there(q.y), there(q.z)};
    };
    return ProductPoint<G>{on_curve(p.first), on_curve(p.second)};
  };
  const auto line = [](const Curve<G>& c) { return Curve<F>{{}, back(c.a_plus_2c()), back(c.a_minus_2c())}; };

  const auto record = std::make_shared<ProductRecord<G>>();
  const auto image = ProductChain<G>{{curve(domain.first), curve(domain.second)},
                                     {point(kernel[0]), point(kernel[1])},
                                     e,
                                     {},
                                     best_walker(std::type_identity<G>{}),
                                     record.get()}
                         .from_kernel();
  if (!image) return image.error();
  return FinishedChain<F>{
      {line(image->curves[0]), line(image->curves[1])}, [record, point](const ProductPoint<F>& p) {
        const auto [first, second] = (*record)(point(p));
        return std::array<Point<F>, 2>{{{back(first.x), back(first.z)}, {back(second.x), back(second.z)}}};
      }};
}

}  // namespace SIDH_DETAIL_BUILD

/// The map on abscissas, between two products with their right twists.
template <FiniteField F>
class RecordedProductIsogeny {
 public:
  struct Reference {
    ProductPoint<F> point;
    std::array<F, 2> images;  // of an order above 2
  };

  /// The errors are those of product_chain(), and out_of_range for e = 0.
  static Result<RecordedProductIsogeny> from_kernel_vartime(const Product<F>& domain,
                                                            const Generators<F>& kernel, std::size_t e,
                                                            ChainFunction<F> chain) {
    if (e == 0) return Error::out_of_range;
    const auto image = chain(domain, kernel, e);
    if (!image) return image.error();
    RecordedProductIsogeny isogeny{domain, *image};
    // From e = 3 on, B = 1 is right: see ProductChain::are_untwisted(). Below, an image shows the twist.
    Product<F>& codomain = isogeny.codomain_;
    if (e > 2) return isogeny;
    const auto reference = isogeny.reference_vartime();
    if (!reference) return reference.error();
    codomain = {twist_with(codomain.first, reference->images[0]),
                twist_with(codomain.second, reference->images[1])};
    return isogeny;
  }

  [[nodiscard]] const Product<F>& domain() const { return domain_; }
  [[nodiscard]] const Product<F>& codomain() const { return codomain_; }

  std::array<Point<F>, 2> operator()(const ProductPoint<F>& p) const { return map_(p); }

  /// Always the same one. If there is any, a quarter of all points serve. Only on a tiny field may there be
  /// none, and then the result is not_square.
  Result<Reference> reference_vartime() const {
    for (std::uint32_t index = 0; index < 8192; index += 2) {
      const auto first = domain_.first.lift(scattered_element<F>(index));
      const auto second = first ? domain_.second.lift(scattered_element<F>(index + 1)) : first;
      if (!second) continue;
      const auto [left, right] = map_({*first, *second});
      const auto x = left.abscissa();
      const auto y = right.abscissa();
      if (x && y && cubic(codomain_.first.a(), *x) * cubic(codomain_.second.a(), *y) != F{})
        return Reference{{*first, *second}, {*x, *y}};
    }
    return Error::not_square;
  }

 private:
  RecordedProductIsogeny(const Product<F>& domain, const FinishedChain<F>& chain)
      : domain_{domain},
        codomain_{FullCurve<F>{chain.curves[0]}, FullCurve<F>{chain.curves[1]}},
        map_{chain.map} {}

  static FullCurve<F> twist_with(const FullCurve<F>& curve, const F& x) {
    if (cubic(curve.a(), x).is_square().reveal()) return curve;
    return *FullCurve<F>::twisted(curve.kummer(), least_nonsquare_vartime<F>());
  }

  Product<F> domain_;
  Product<F> codomain_;
  decltype(FinishedChain<F>::map) map_;
};

/// The same isogeny on points with their signs. Each costs two images of abscissas.
template <FiniteField F>
class ProductHomomorphism {
  using Recorded = RecordedProductIsogeny<F>;

 public:
  /// The error is that of reference_vartime().
  static Result<ProductHomomorphism> of_vartime(std::shared_ptr<const Recorded> isogeny) {
    const auto reference = isogeny->reference_vartime();
    if (!reference) return reference.error();
    const auto& [first, second] = isogeny->codomain();
    const ProductPoint<F> image{*first.lift(reference->images[0]), *second.lift(reference->images[1])};
    return ProductHomomorphism{std::move(isogeny), reference->point, image};
  }

  /// For a point of the domain.
  ProductPoint<F> operator()(const ProductPoint<F>& p) const {
    const auto& [from_first, from_second] = isogeny_->domain();
    const auto& [first, second] = isogeny_->codomain();
    const auto image = (*isogeny_)(p);
    const auto moved = (*isogeny_)(
        {from_first.add(p.first, reference_.first), from_second.add(p.second, reference_.second)});
    return {*first.recover_y(image_.first, image[0], moved[0]),
            *second.recover_y(image_.second, image[1], moved[1])};
  }

  [[nodiscard]] const Recorded& on_abscissas() const { return *isogeny_; }

 private:
  ProductHomomorphism(std::shared_ptr<const Recorded> isogeny, const ProductPoint<F>& reference,
                      const ProductPoint<F>& image)
      : isogeny_{std::move(isogeny)}, reference_{reference}, image_{image} {}

  std::shared_ptr<const Recorded> isogeny_;
  ProductPoint<F> reference_;
  ProductPoint<F> image_;
};

}  // namespace sidh::detail
