// (2^e, 2^e)-isogenies from a product of curves.
//
// Nearly every chain is one leg (leg.hpp), so that is tried first. If it has met a product, the chain takes a
// passage to that product (passage.hpp), and tries again from there.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

#include "../isogeny/smooth_chain.hpp"
#include "genus_two.hpp"
#include "passage.hpp"

namespace sidh {
namespace detail {

/// A chain after its last passage.
template <Field F>
struct ChainEnd {
  Product<F> product;
  Generators<F> generators;
  SecretVector<ProductPoint<F>> points;
  std::optional<Leg<F>> leg =
      std::nullopt;  // sound, and from that product to the end, unless that is the end
};

template <Field F>
Result<void> check_chain_input(const ChainInput<F>& in) {
  Choice all_lie_on = Choice::from_bit(1);
  for (const ProductPoints<F> group : {ProductPoints<F>{in.generators}, in.points}) {
    for (const auto& [first, second] : group)
      all_lie_on = all_lie_on & is_element(in.domain.first, first) & is_element(in.domain.second, second);
  }
  if (!all_lie_on.reveal()) return Error::not_on_curve;
  if (exceeds_every_order<F>(static_cast<double>(in.e))) return Error::wrong_order;
  if (in.e > 0) return {};
  const auto is_identity = [](const ProductPoint<F>& p) {
    return p.first.is_identity() & p.second.is_identity();
  };
  const Generators<F> t = Descent<F>{in.domain, in.generators}.go_down(in.height);
  if (!(is_identity(t[0]) & is_identity(t[1])).reveal()) return Error::wrong_order;
  return {};
}

/// Low multiples of a chain's generators. After one product more are likely, and the short legs that these
/// give find the next in a time that depends on its distance alone. So a chain through e products takes about
/// e log e steps, and not e^2.
template <Field F>
class Probes {
 public:
  [[nodiscard]] bool is_empty() const { return multiples_.empty(); }

  /// The shortest.
  [[nodiscard]] ChainInput<F> next(const Product<F>& domain) const {
    return {domain, multiples_.back().generators, multiples_.back().bits - 2, 2};
  }

  /// After that one has met no product.
  void drop() { multiples_.pop_back(); }

  /// Maps them through a passage, and makes new ones. The longest has an eighth of the steps that are left,
  /// and each other half of the one before.
  template <class Map>
  void follow(const Map& passage, const ChainInput<F>& rest) {
    while (!is_empty() && multiples_.back().bits < passage.length() + least_bits) drop();
    for (auto& [generators, bits] : multiples_) {
      generators = {passage(generators[0]), passage(generators[1])};
      bits -= passage.length();
    }
    Multiple top = is_empty() ? Multiple{rest.generators, rest.e + rest.height} : multiples_.back();
    for (std::size_t bits = top.bits / (is_empty() ? 8 : 2); bits >= least_bits; bits /= 2) {
      top = {Descent<F>{rest.domain, top.generators}.go_down(top.bits - bits), bits};
      multiples_.push_back(top);
    }
  }

 private:
  static constexpr std::size_t least_bits = 4;  // for two steps, from above

  struct Multiple {
    Generators<F> generators;
    std::size_t bits;  // their order is 2^bits
  };

  SecretVector<Multiple> multiples_;
};

/// It calls note(passage) on each passage.
template <Field F, class Note>
Result<ChainEnd<F>> follow_chain(const ChainInput<F>& whole, LegFunction<F> run_leg,
                                 [[maybe_unused]] Note note) {
  if (const auto checked = check_chain_input(whole); !checked) return checked.error();
  ChainEnd<F> end{whole.domain, whole.generators, {whole.points.begin(), whole.points.end()}};
  std::size_t e = whole.e;
  const auto rest = [&] { return ChainInput<F>{end.product, end.generators, e, whole.height, end.points}; };
  for (Probes<F> probes; e > 0 && !end.leg;) {
    const ChainInput<F> tried = probes.is_empty() ? rest() : probes.next(end.product);
    auto leg = run_leg(tried);
    if (!leg) return leg.error();
    if (leg->is_sound.reveal()) {
      if (probes.is_empty()) {
        end.leg = *std::move(leg);
      } else {
        probes.drop();
      }
    } else if constexpr (FieldWithRoots<F>) {
      auto passage = Passage<F>::begin(tried, *leg, run_leg);
      if (!passage) return passage.error();
      end.product = passage->codomain();
      for (ProductPoint<F>& point : end.generators) point = (*passage)(point);
      for (ProductPoint<F>& point : end.points) point = (*passage)(point);
      e -= passage->length();
      probes.follow(*passage, rest());
      note(*std::move(passage));
    } else {
      return steps_to_product(tried, *leg) > 0 ? Error::splits_early : Error::not_isotropic;
    }
  }
  return end;
}

/// Over Fp, whether the factors with B = 1 are known not to be the twists of the true ones. The dual of a leg
/// begins with a gluing, so each true factor has all its points of order 2^length over Fp. If (1, y) is one,
/// its B is A + 2 up to a square, and if that point is a double, B is a square.
template <PrimeField F>
bool are_untwisted(const ChainEnd<F>& end, const std::array<Curve<F>, 2>& curves) {
  if (!end.leg) return (end.product.first.b().is_square() & end.product.second.b().is_square()).reveal();
  const auto has_point = [](const Curve<F>& curve) {
    return F{curve.a_plus_2c() * curve.four_c()}.is_square();
  };
  const std::size_t length = end.leg->steps_taken();
  return length > 2 || (length == 2 && (has_point(curves[0]) & has_point(curves[1])).reveal());
}

template <Field F>
Result<ProductImage<F>> product_image(const ChainInput<F>& in, LegFunction<F> run_leg) {
  const auto end = follow_chain(in, run_leg, [](auto&& /*passage*/) {});
  if (!end) return end.error();
  const auto delivered = [&](const std::array<Curve<F>, 2>& curves, const auto& carried,
                             const auto& on_factors) -> Result<ProductImage<F>> {
    if constexpr (PrimeField<F>) {
      if (in.e > 0 && (in.height == 0 || !end->leg) && !are_untwisted(*end, curves)) return Error::not_square;
    }
    ProductImage<F> image{curves, {}, {on_factors(carried.generators[0]), on_factors(carried.generators[1])}};
    image.points.reserve(carried.points.size());
    for (const auto& point : carried.points) image.points.push_back(on_factors(point));
    return image;
  };
  const std::optional<Leg<F>>& leg = end->leg;
  if (!leg) {
    return delivered(
        {end->product.first.kummer(), end->product.second.kummer()}, *end,
        [](const ProductPoint<F>& p) { return std::array{p.first.kummer(), p.second.kummer()}; });
  }
  const Splitting<F> splitting = leg->splitting();
  if (!splitting.splits().reveal()) return Error::not_split;
  return delivered(splitting.curves(), leg->carried, splitting);
}

template <FieldWithRoots F>
Result<Jacobian<F>> jacobian_image(const ChainInput<F>& in, LegFunction<F> run_leg) {
  const auto end = follow_chain(in, run_leg, [](auto&& /*passage*/) {});
  if (!end) return end.error();
  const std::optional<Leg<F>>& leg = end->leg;
  if (!leg || leg->splitting().splits().reveal()) return Error::not_jacobian;
  return Jacobian<F>{Unchecked{}, leg->carried.null};
}

}  // namespace detail

inline namespace SIDH_DETAIL_BUILD {

/// The (2^e, 2^e)-isogeny with the kernel <t1, t2>, and the images of `points`. The errors, in this order:
///
///   not_on_curve    one of the points is not on the product
///   wrong_order     the kernel is not (Z/2^e)^2
///   not_square      a root is missing, which does not happen on supersingular curves over Fp2 with one B
///   not_isotropic   the Weil pairing of t1 and t2 is not 1
///   not_split       the codomain is a Jacobian
///
/// Over Fp it is also not_square if it cannot tell a factor from its twist. The time depends on e, on the
/// number of points, on the verdict, and on which steps end on a product.
template <FieldWithRoots F>
Result<ProductImage<F>> product_chain(const Product<F>& domain, const ProductPoint<F>& t1,
                                      const ProductPoint<F>& t2, std::size_t e,
                                      detail::ProductPoints<F> points = {}) {
  return detail::product_image<F>({domain, {t1, t2}, e, 0, points}, detail::fastest_leg<F>);
}

/// The same for the kernel <[4]u1, [4]u2>. Only the kernel need be isotropic. It takes roots and inversions
/// only to pass a product, and over a field that has none, such a chain is splits_early.
template <Field F>
Result<ProductImage<F>> product_chain_from_above(const Product<F>& domain, const ProductPoint<F>& u1,
                                                 const ProductPoint<F>& u2, std::size_t e,
                                                 detail::ProductPoints<F> points = {}) {
  return detail::product_image<F>({domain, {u1, u2}, e, 2, points}, detail::fastest_leg<F>);
}

/// The codomain where product_chain() gives not_split. Where that gives a product, this is not_jacobian.
template <FieldWithRoots F>
Result<Jacobian<F>> jacobian_chain(const Product<F>& domain, const ProductPoint<F>& t1,
                                   const ProductPoint<F>& t2, std::size_t e) {
  return detail::jacobian_image<F>({domain, {t1, t2}, e, 0}, detail::fastest_leg<F>);
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh
