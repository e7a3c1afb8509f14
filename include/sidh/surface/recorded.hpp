// Isogenies between products as objects, which map points with their signs. These are public values.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "../field/roots.hpp"
#include "../field/scattered.hpp"
#include "route.hpp"

namespace sidh::detail {

/// The map on abscissas, between two products with their right twists.
template <FiniteField F>
class RecordedProductIsogeny {
 public:
  /// The errors are those of product_chain(), and out_of_range for e = 0.
  static Result<RecordedProductIsogeny> from_kernel_vartime(const Product<F>& domain,
                                                            const Generators<F>& kernel, std::size_t e,
                                                            LegFunction<F> run_leg) {
    if (e == 0) return Error::out_of_range;
    RecordedProductIsogeny isogeny{domain};
    auto end = follow_chain<F>({domain, kernel, e, 0}, run_leg, [&](Passage<F>&& passage) {
      isogeny.passages_.push_back(std::move(passage));
    });
    if (!end) return end.error();
    Product<F>& codomain = isogeny.codomain_;
    const auto& leg = end->leg;
    if (!leg) {
      const auto& [first, second] = end->product;
      codomain = {twisted_by(first.kummer(), first.b()), twisted_by(second.kummer(), second.b())};
      return isogeny;
    }
    if (!leg->splitting().splits().reveal()) return Error::not_split;
    isogeny.last_ = std::make_shared<const SplitLeg<F>>(end->product, std::move(*leg));
    const SplitLeg<F>& last = *isogeny.last_;
    const auto [first, second] = last.curves();
    codomain = {FullCurve<F>{first}, FullCurve<F>{second}};
    // After three steps of a leg, B = 1 is right: see are_untwisted(). After fewer, an image shows the twist.
    if (last.length() > 2) return isogeny;
    const auto sample = isogeny.sample_vartime();
    if (!sample) return sample.error();
    codomain = {twisted_by(first, cubic(codomain.first.a(), sample->images[0])),
                twisted_by(second, cubic(codomain.second.a(), sample->images[1]))};
    return isogeny;
  }

  [[nodiscard]] const Product<F>& domain() const { return domain_; }
  [[nodiscard]] const Product<F>& codomain() const { return codomain_; }

  std::array<Point<F>, 2> operator()(ProductPoint<F> p) const {
    for (const Passage<F>& passage : passages_) p = passage(p);
    return last_ ? (*last_)(p) : std::array{p.first.kummer(), p.second.kummer()};
  }

  /// Always the same one. The error is that of sample_vartime().
  Result<SignReference<F>> reference_vartime() const {
    const auto sample = sample_vartime();
    if (!sample) return sample.error();
    return SignReference<F>{
        domain_,
        codomain_,
        sample->point,
        {*codomain_.first.lift(sample->images[0]), *codomain_.second.lift(sample->images[1])}};
  }

 private:
  struct Sample {
    ProductPoint<F> point;
    std::array<F, 2> images;  // of an order above 2
  };

  explicit RecordedProductIsogeny(const Product<F>& domain) : domain_{domain}, codomain_{domain} {}

  /// If there is any, a quarter of all candidates serve. Only on a tiny field may there be none, and then the
  /// result is not_square.
  Result<Sample> sample_vartime() const {
    for (std::uint32_t index = 0; index < 8192; index += 2) {
      const auto first = domain_.first.lift(scattered_element<F>(index));
      const auto second = first ? domain_.second.lift(scattered_element<F>(index + 1)) : first;
      if (!second) continue;
      const auto [left, right] = (*this)({*first, *second});
      const auto x = left.abscissa();
      const auto y = right.abscissa();
      if (x && y && cubic(codomain_.first.a(), *x) * cubic(codomain_.second.a(), *y) != F{})
        return Sample{{*first, *second}, {*x, *y}};
    }
    return Error::not_square;
  }

  /// With the plainest B that is b times a square.
  static FullCurve<F> twisted_by(const Curve<F>& curve, const F& b) {
    return *FullCurve<F>::twisted(curve, b.is_square().reveal() ? F::one() : least_nonsquare_vartime<F>());
  }

  Product<F> domain_;
  Product<F> codomain_;
  std::vector<Passage<F>> passages_;
  std::shared_ptr<const SplitLeg<F>> last_;
};

/// The same isogeny on points with their signs.
template <FiniteField F>
class ProductHomomorphism {
  using Recorded = RecordedProductIsogeny<F>;

 public:
  /// The error is that of reference_vartime().
  static Result<ProductHomomorphism> of_vartime(std::shared_ptr<const Recorded> isogeny) {
    const auto reference = isogeny->reference_vartime();
    if (!reference) return reference.error();
    return ProductHomomorphism{std::move(isogeny), *reference};
  }

  /// For a point of the domain.
  ProductPoint<F> operator()(const ProductPoint<F>& p) const { return reference_.signed_image(*isogeny_, p); }

  [[nodiscard]] const Recorded& on_abscissas() const { return *isogeny_; }

 private:
  ProductHomomorphism(std::shared_ptr<const Recorded> isogeny, const SignReference<F>& reference)
      : isogeny_{std::move(isogeny)}, reference_{reference} {}

  std::shared_ptr<const Recorded> isogeny_;
  SignReference<F> reference_;
};

}  // namespace sidh::detail
