// The route of a chain, from product to product.
//
// Nearly every chain is one leg (leg.hpp), so that is tried first. If it has met a product, the chain takes a
// passage to that product (passage.hpp), and tries again from there.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "../isogeny/smooth_chain.hpp"
#include "passage.hpp"

namespace sidh::detail {

/// A chain after its last passage.
template <Field F>
struct ChainEnd {
  void pass(const auto& passage) {
    product = passage.codomain();
    for (ProductPoint<F>& point : generators) point = passage(point);
    for (ProductPoint<F>& point : points) point = passage(point);
  }

  Product<F> product;
  Generators<F> generators;
  SecretVector<ProductPoint<F>> points;
  std::shared_ptr<Leg<F>> leg = nullptr;  // sound, and from that product to the end, unless that is the end
};

template <Field F>
[[gnu::noinline]] Result<void> check_chain_input(const ChainInput<F>& in) {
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
  const Generators<F> t = multiples(in.domain, in.generators, in.height);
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
  [[gnu::noinline]] void follow(const Map& passage, const ChainInput<F>& rest) {
    while (!is_empty() && multiples_.back().bits < passage.length() + least_bits) drop();
    for (auto& [generators, bits] : multiples_) {
      generators = {passage(generators[0]), passage(generators[1])};
      bits -= passage.length();
    }
    Multiple top = is_empty() ? Multiple{rest.generators, rest.e + rest.height} : multiples_.back();
    for (std::size_t bits = top.bits / (is_empty() ? 8 : 2); bits >= least_bits; bits /= 2) {
      top = {multiples(rest.domain, top.generators, top.bits - bits), bits};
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
[[gnu::noinline]] Result<ChainEnd<F>> follow_chain(const ChainInput<F>& whole, LegFunction<F> run_leg,
                                                   [[maybe_unused]] Note note) {
  if (const auto checked = check_chain_input(whole); !checked) return checked.error();
  ChainEnd<F> end{whole.domain, whole.generators, {whole.points.begin(), whole.points.end()}};
  std::size_t e = whole.e;
  const auto rest = [&] { return ChainInput<F>{end.product, end.generators, e, whole.height, end.points}; };
  for (Probes<F> probes; e > 0 && !end.leg;) {
    const ChainInput<F> tried = probes.is_empty() ? rest() : probes.next(end.product);
    auto leg = run_leg(tried);
    if (!leg) return leg.error();
    const bool is_sound = leg->is_sound.reveal();
    if (is_sound && probes.is_empty()) {
      end.leg = make_secret_shared<Leg<F>>(std::move(*leg));
    } else if (is_sound) {
      probes.drop();
    } else if constexpr (FieldWithRoots<F>) {
      auto passage = Passage<F>::begin(tried, *leg, run_leg);
      if (!passage) return passage.error();
      end.pass(*passage);
      e -= passage->length();
      probes.follow(*passage, rest());
      note(*std::move(passage));
    } else {
      return steps_to_product(tried, *leg) > 0 ? Error::splits_early : Error::not_isotropic;
    }
  }
  return end;
}

}  // namespace sidh::detail
