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

  /// From the starting curve, with that kernel. It maps up to three points, and calls observe(kernel) with
  /// each step's KernelMultiple.
  template <class Scalars, class Observer = NoObserver>
  static Curve<F> from_start(const Scalars& k, std::span<Point<F>> points, Observer observe = {}) {
    return from_multiples<walk_depth<Data>>(first_curve(), points, observe, [&](auto push) {
      if constexpr (Data::table_degree == 0) {
        push(KernelMultiple<F>{first_kernel(k), Data::exponent});
      } else {
        Rungs<Set, Who, F, Scalars> rungs{k};
        for (std::size_t i = 0; i < decltype(rungs)::count; ++i) push(rungs.next());
      }
    });
  }

  /// The same from any curve. supply(push) gives the kernel and its multiples, as Walk::push() takes them.
  template <std::size_t Depth, class AnyCurve, class Observer, class Supply>
  static Curve<F> from_multiples(const AnyCurve& curve, std::span<Point<F>> points, Observer observe,
                                 Supply supply) {
    return on_fastest_field<F>([&]<class G>(std::type_identity<G>) {
      FixedStack<Point<G>, Depth> stack;
      Walk<ell, G> walk{Data::exponent, Splitter{Data::splits}, stack};
      supply([&](const KernelMultiple<F>& multiple) {
        walk.push({converted<G>(multiple.point), multiple.exponent});
      });
      const auto domain = converted<G>(curve);
      walk.descend(domain);

      std::array<Point<G>, 3> images;
      for (std::size_t i = 0; i < points.size(); ++i) images[i] = converted<G>(points[i]);
      const auto carried = std::span{images}.first(points.size());
      const Curve<G> codomain = walk.finish(projective(domain), carried, observer_in<G>(observe));
      for (std::size_t i = 0; i < points.size(); ++i) points[i] = converted<F>(images[i]);
      return converted<F>(codomain);
    });
  }

  struct Outcome {
    Curve<F> codomain;
    Choice kernel_is_exact;  // if not, the codomain means nothing
  };

  /// From any curve, with any kernel.
  static Outcome from_kernel(const AffineCurve<F>& curve, const Point<F>& kernel) {
    return on_fastest_field<F>([&]<class G>(std::type_identity<G>) {
      FixedStack<Point<G>, walk_depth<Data>> stack;
      Walk<ell, G> walk{Data::exponent, Splitter{Data::splits}, stack};
      walk.push({converted<G>(kernel), Data::exponent});
      const auto domain = converted<G>(curve);
      walk.descend(domain);
      const Choice exact = walk.kernel_is_exact(domain.projective());
      return Outcome{converted<F>(walk.finish(domain.projective(), {})), exact};
    });
  }

  /// The images of the other party's basis: a public key, before it is made affine.
  template <class Scalars>
  static std::array<Point<F>, 3> images(const Scalars& k) {
    const auto [p, q, difference] = starting_basis<Set, other(Who)>();
    std::array points{Point<F>{F{p}}, Point<F>{F{q}}, Point<F>{F{difference}}};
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

/// Whether the kernel had its exact order is the one thing that an agreement makes public.
template <class Set>
Result<SharedSecret<Set>> shared_secret_of(const Curve<FieldOf<Set>>& codomain, Choice kernel_is_exact) {
  if (!kernel_is_exact.reveal()) return Error::wrong_order;
  return SharedSecret<Set>{Unchecked{}, {codomain.j_invariant().to_bytes()}};
}

}  // namespace sidh::detail
