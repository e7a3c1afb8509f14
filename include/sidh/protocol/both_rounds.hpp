// The two rounds of an encapsulation, which takes both with one secret.
//
// Their walks have the same steps. So where there are lanes for two elements, one walk takes both: the key's
// in the first lane, and the agreement's in the second.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "rounds.hpp"

namespace sidh::detail {

template <class Set, Party Who>
struct BothRounds {
  Basis<FieldOf<Set>> key;
  typename PartyWalk<Set, Who>::Outcome agreement;
};

/// Its parts have frames of their own, since these elements are large.
template <class Set, Party Who, Field Both>
class JointWalk {
  using F = FieldOf<Set>;
  using Data = Side<Set, Who>;
  using Alone = PartyWalk<Set, Who>;

 public:
  static BothRounds<Set, Who> run(const SecretScalars<Data>& k, const Peer<F>& peer) {
    const Point<F> kernel = basis_combination(peer.curve, peer.basis, k.digits());
    return from_kernels(Alone::template first_multiples<1>(k)[0].point, peer.curve, kernel);
  }

 private:
  [[gnu::noinline]] static BothRounds<Set, Who> from_kernels(const Point<F>& first,
                                                             const AffineCurve<F>& curve,
                                                             const Point<F>& second) {
    FixedStack<Point<Both>, strategy_depth<Data>> stack;
    Walk<Data::degree, Both> walk{Data::exponent, Splitter{Data::splits}, stack};
    std::array<Point<Both>, 3> images;
    const Curve<Both> domains = prepare(walk, images, first, curve, second);
    walk.descend(domains);
    const Choice are_exact = walk.kernel_is_exact(domains);
    const Curve<Both> codomains = walk.finish(domains, images);
    return {to_basis(std::array{in_lane(images[0], 0), in_lane(images[1], 0), in_lane(images[2], 0)}),
            {in_lane(codomains, 1), in_lane(are_exact, 1)}};
  }

  [[gnu::noinline]] static Curve<Both> prepare(Walk<Data::degree, Both>& walk,
                                               std::array<Point<Both>, 3>& images, const Point<F>& first,
                                               const AffineCurve<F>& curve, const Point<F>& second) {
    walk.push({abreast<Both>(first, second), Data::exponent});
    const auto basis = Alone::other_basis();
    for (std::size_t k = 0; k < basis.size(); ++k) images[k] = converted<Both>(basis[k]);
    return AffineCurve<Both>{abreast<Both>(Alone::first_curve().a24, curve.a24)}.projective();
  }
};

template <class Set, Party Who>
BothRounds<Set, Who> both_rounds(const SecretKey<Set, Who>& secret, const Peer<FieldOf<Set>>& peer) {
  return on_fastest_field<FieldOf<Set>>([&]<class G>(std::type_identity<G>) -> BothRounds<Set, Who> {
    if constexpr (Narrow<G>) {
      return JointWalk<Set, Who, typename Twos<G>::Both>::run(SecretScalars<Side<Set, Who>>{secret.bytes()},
                                                              peer);
    } else {
      return {first_round(secret), second_round(secret, peer)};
    }
  });
}

}  // namespace sidh::detail
