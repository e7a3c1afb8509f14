// The two rounds of SIDH, on Fp2 or on vector lanes of it. Nothing here branches on a secret or
// reveals anything: a verdict comes back as a Choice.
#pragma once

#include <algorithm>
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
      return basis_combination(first_curve(), Basis<F>{F{p}, F{q}, F{difference}}, k.digits());
    } else {
      return Rungs<Set, Who, F, Scalars>{k}.next().point;
    }
  }

  /// A generator of that group, and then up to Most - 1 of its multiples.
  template <std::size_t Most = Data::exponent, class Scalars>
  static auto first_multiples(const Scalars& k) {
    if constexpr (Data::table_degree == 0) {
      return std::array{KernelMultiple<F>{first_kernel(k), Data::exponent}};
    } else {
      Rungs<Set, Who, F, Scalars> rungs{k};
      std::array<KernelMultiple<F>, std::min<std::size_t>(Most, decltype(rungs)::count)> multiples;
      for (KernelMultiple<F>& multiple : multiples) multiple = rungs.next();
      return multiples;
    }
  }

  struct Outcome {
    Curve<F> codomain;
    Choice kernel_is_exact;  // if not, the codomain means nothing
  };

  /// From any curve, with a kernel and its multiples as Walk::push() takes them. It maps up to three points,
  /// and calls observe(kernel) with each step's KernelMultiple.
  template <std::size_t Depth = walk_depth<Data>, class Observer = NoObserver>
  static Outcome from_multiples(const AffineCurve<F>& curve, std::span<const KernelMultiple<F>> multiples,
                                std::span<Point<F>> points, Observer observe = {}) {
    return on_fastest_field<F>([&]<class G>(std::type_identity<G>) {
      FixedStack<Point<G>, Depth> stack;
      Walk<ell, G> walk{Data::exponent, Splitter{Data::splits}, stack};
      for (const auto& [point, exponent] : multiples) walk.push({converted<G>(point), exponent});
      const AffineCurve<G> model = converted<G>(curve);
      walk.descend(model);
      const Curve<G> domain = model.projective();
      const Choice exact = walk.kernel_is_exact(domain);

      std::array<Point<G>, 3> images;
      for (std::size_t i = 0; i < points.size(); ++i) images[i] = converted<G>(points[i]);
      const Curve<G> codomain = walk.finish(domain, {images.data(), points.size()}, observer_in<G>(observe));
      for (std::size_t i = 0; i < points.size(); ++i) points[i] = converted<F>(images[i]);
      return Outcome{converted<F>(codomain), exact};
    });
  }

  /// From the starting curve, with the first kernel.
  template <class Scalars, class Observer = NoObserver>
  static Curve<F> from_start(const Scalars& k, std::span<Point<F>> points, Observer observe = {}) {
    return from_multiples(first_curve(), first_multiples(k), points, observe).codomain;
  }

  /// From any curve, with any kernel.
  static Outcome from_kernel(const AffineCurve<F>& curve, const Point<F>& kernel) {
    const KernelMultiple<F> whole{kernel, Data::exponent};
    return from_multiples(curve, {&whole, 1}, {});
  }

  /// The starting curve. On SIKE's, (A + 2)/4 = 2, which takes no inversion.
  static AffineCurve<F> first_curve() {
    if constexpr (Set::coefficient == decltype(Set::coefficient){6}) {
      return {times<2>(F::one())};
    } else {
      return {F{to_affine(starting_curve<Set>()).a24}};
    }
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
  return PartyWalk<Set, Who, F>::from_kernel(peer.curve,
                                             basis_combination(peer.curve, peer.basis, k.digits()));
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
