// The two rounds of SIDH, on Fp2 or on vector lanes of it. Nothing here branches on a secret or
// reveals anything: a verdict comes back as a Choice.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include "../isogeny/walk.hpp"
#include "keys.hpp"
#include "parameters.hpp"
#include "rungs.hpp"
#include "secret_scalars.hpp"

namespace sidh::detail {

/// One party's walk, with the room that it needs.
template <class Set, Party Who, Field F = FieldOf<Set>>
class PartyWalk {
  using Data = Side<Set, Who>;
  static constexpr unsigned ell = Data::degree;

 public:
  /// P + [k]Q itself, for the public basis. The tables of a substitute give only its group.
  template <class Scalars>
  static Point<F> first_kernel(const Scalars& k) {
    if constexpr (Data::table_degree == 0 || !Data::substitute.empty()) {
      const auto [p, q, difference] = starting_basis<Set, Who>();
      return basis_combination(first_curve(), Basis<F>{F{p}, F{q}, F{difference}}, k);
    } else {
      return Rungs<Set, Who, F, Scalars>{k}.next().point;
    }
  }

  /// Calls push(multiple) with a generator of that group, and then with at most `most` - 1 of its multiples.
  template <class Scalars, class Push>
  static void push_first_multiples(const Scalars& k, Push push, std::size_t most = Data::exponent) {
    if constexpr (Data::table_degree == 0) {
      push(KernelMultiple<F>{first_kernel(k), Data::exponent});
    } else {
      Rungs<Set, Who, F, Scalars> rungs{k};
      for (std::size_t i = 0; i < decltype(rungs)::count && i < most; ++i) push(rungs.next());
    }
  }

  struct Outcome {
    Curve<F> codomain;
    Choice kernel_is_exact;  // if not, the codomain means nothing
  };

  /// From any curve. supply(push) gives the kernel and its multiples, as Walk::push() takes them. It maps up
  /// to three points, and calls observe(kernel) with each step's KernelMultiple.
  template <std::size_t Depth = walk_depth<Data>, class AnyCurve, class Supply, class Observer = NoObserver>
  static Outcome from_multiples(const AnyCurve& curve, Supply supply, std::span<Point<F>> points,
                                Observer observe = {}) {
    return on_fastest_field<F>([&]<class G>(std::type_identity<G>) {
      FixedStack<Point<G>, Depth> stack;
      Walk<ell, G> walk{Data::exponent, Splitter{Data::splits}, stack};
      supply([&](const KernelMultiple<F>& multiple) {
        walk.push({converted<G>(multiple.point), multiple.exponent});
      });
      const auto model = converted<G>(curve);
      walk.descend(model);
      const Curve<G> domain = projective(model);
      const Choice exact = walk.kernel_is_exact(domain);

      std::array<Point<G>, 3> images;
      for (std::size_t i = 0; i < points.size(); ++i) images[i] = converted<G>(points[i]);
      const Curve<G> codomain =
          walk.finish(domain, std::span{images}.first(points.size()), observer_in<G>(observe));
      for (std::size_t i = 0; i < points.size(); ++i) points[i] = converted<F>(images[i]);
      return Outcome{converted<F>(codomain), exact};
    });
  }

  /// From the starting curve, with the first kernel.
  template <class Scalars, class Observer = NoObserver>
  static Curve<F> from_start(const Scalars& k, std::span<Point<F>> points, Observer observe = {}) {
    return from_multiples(
               first_curve(), [&](auto push) { push_first_multiples(k, push); }, points, observe)
        .codomain;
  }

  /// From any curve, with any kernel.
  static Outcome from_kernel(const AffineCurve<F>& curve, const Point<F>& kernel,
                             std::span<Point<F>> points = {}) {
    return from_multiples(curve, [&](auto push) { push(KernelMultiple<F>{kernel, Data::exponent}); }, points);
  }

  /// The other party's basis.
  static std::array<Point<F>, 3> other_basis() {
    const auto [p, q, difference] = starting_basis<Set, other(Who)>();
    return {Point<F>{F{p}}, Point<F>{F{q}}, Point<F>{F{difference}}};
  }

  /// Its images: a public key, before it is made affine.
  template <class Scalars>
  static std::array<Point<F>, 3> images(const Scalars& k) {
    std::array points = other_basis();
    from_start(k, points);
    return points;
  }

 private:
  template <Field G>
  static NoObserver observer_in(NoObserver none) {
    return none;
  }

  template <Field G, class Observer>
  static auto observer_in(Observer& observe SIDH_DETAIL_VIEWED)
    requires(!std::same_as<Observer, NoObserver>)
  {
    return [&observe](const KernelMultiple<G>& step) { observe({converted<F>(step.point), step.exponent}); };
  }

  /// The starting curve. On SIKE's, (A + 2)/4 = 2, so that a doubling costs only 2M + 2S.
  static auto first_curve() {
    if constexpr (ell == 2 && Set::coefficient == decltype(Set::coefficient){6}) {
      return AffineCurve<F, Small<2>>{};
    } else {
      return AffineCurve<F>{F{to_affine(starting_curve<Set>()).a24}};
    }
  }
};

/// A peer's public key, decoded.
template <Field F>
struct Peer {
  AffineCurve<F> curve;
  Basis<F> basis;
};

template <Field F>
Result<Peer<F>> peer_of(const Basis<F>& basis) {
  const auto curve = Curve<F>::from_basis(basis);
  if (!curve) return curve.error();
  return Peer<F>{to_affine(*curve), basis};
}

/// The first round, as a key whose bytes are not yet declared public.
template <class Set, Party Who>
[[gnu::noinline]] Basis<FieldOf<Set>> first_round(const SecretKey<Set, Who>& secret) {
  return to_basis(PartyWalk<Set, Who>::images(SecretScalars<Side<Set, Who>>{secret.bytes()}));
}

template <class Set, Party Who, Field F, class Scalars>
auto second_round(const Scalars& k, const Peer<F>& peer) {
  return PartyWalk<Set, Who, F>::from_kernel(peer.curve, basis_combination(peer.curve, peer.basis, k));
}

template <class Set, Party Who>
[[gnu::noinline]] auto second_round(const SecretKey<Set, Who>& secret, const Peer<FieldOf<Set>>& peer) {
  return second_round<Set, Who>(SecretScalars<Side<Set, Who>>{secret.bytes()}, peer);
}

template <class Set, Party Who>
struct BothRounds {
  Basis<FieldOf<Set>> key;
  typename PartyWalk<Set, Who>::Outcome agreement;
};

/// An encapsulation takes both with one secret. Their walks have the same steps, so where there are lanes for
/// two elements, the key takes the first and the agreement the second.
template <class Set, Party Who>
[[gnu::noinline]] BothRounds<Set, Who> both_rounds(const SecretKey<Set, Who>& secret,
                                                   const Peer<FieldOf<Set>>& peer) {
  using F = FieldOf<Set>;
  return on_fastest_field<F>([&]<class G>(std::type_identity<G>) -> BothRounds<Set, Who> {
    if constexpr (Narrow<G>) {
      using Both = typename Twos<G>::Both;
      using Together = PartyWalk<Set, Who, Both>;
      const SecretScalars<Side<Set, Who>> k{secret.bytes()};
      AffineCurve<Both> curves = converted<Both>(peer.curve);
      curves.a24.set(0, 1, to_affine(starting_curve<Set>()).a24);
      Point<Both> kernels = converted<Both>(basis_combination(peer.curve, peer.basis, k));
      PartyWalk<Set, Who>::push_first_multiples(
          k, [&](const auto& first) { set_lane(kernels, 0, first.point); }, 1);

      std::array images = Together::other_basis();
      const auto [codomains, are_exact] = Together::from_kernel(curves, kernels, images);
      return {to_basis(std::array{in_lane(images[0], 0), in_lane(images[1], 0), in_lane(images[2], 0)}),
              {in_lane(codomains, 1), in_lane(are_exact, 1)}};
    } else {
      return {first_round(secret), second_round(secret, peer)};
    }
  });
}

/// Whether the kernel had its exact order is the one thing that an agreement makes public.
template <class Set>
Result<SharedSecret<Set>> shared_secret_of(const Curve<FieldOf<Set>>& codomain, Choice kernel_is_exact) {
  if (!kernel_is_exact.reveal()) return Error::wrong_order;
  return SharedSecret<Set>{Unchecked{}, {codomain.j_invariant().to_bytes()}};
}

}  // namespace sidh::detail
