// Which work goes to which lanes. The choice follows from the prime and the processor, and from no clock.
#pragma once

#include <cstddef>
#include <type_traits>

#include "paired_field.hpp"

namespace sidh::detail {

/// Lanes multiply the size of every element, so a larger prime would need megabytes of stack.
inline constexpr std::size_t most_limbs_in_lanes = 16;

// Short digits waste too much on a smaller prime.
inline constexpr std::size_t least_limbs_for_ifma = 4;

/// AVX2 has shorter digits still, but a faster kernel for c 2^e - 1 with a small c
/// (backend/lanes/sparse.hpp).
template <class Prime>
constexpr std::size_t least_limbs_for_avx2() {
  if constexpr (!std::is_same_v<Prime, AnyPrime>) {
    if (Modulus<Prime>::zero_bits + 48 >= bit_length_vartime(Modulus<Prime>::largest)) return 4;
  }
  return 6;
}

/// A run-time prime may have any length. LaneField::is_available() tells whether it has lanes.
template <class Prime>
constexpr bool has_length_for_lanes(std::size_t least_limbs) {
  if constexpr (std::is_same_v<Prime, AnyPrime>) {
    return true;
  } else {
    return Modulus<Prime>::limbs >= least_limbs && Modulus<Prime>::limbs <= most_limbs_in_lanes;
  }
}

/// In a frame of its own, so that the stack holds the elements of one field and not of each.
template <class G, class Work>
[[gnu::noinline]] decltype(auto) on_field(Work& work) {
  return work(std::type_identity<G>{});
}

/// Calls work(std::type_identity<G>{}) with the first of these fields that is not void, and is available. The
/// last is always.
template <class G, class... Others, class Work>
decltype(auto) on_first_available(Work& work) {
  if constexpr (sizeof...(Others) == 0) {
    return on_field<G>(work);
  } else {
    if constexpr (!std::is_void_v<G>) {
      if (G::is_available()) return on_field<G>(work);
    }
    return on_first_available<Others...>(work);
  }
}

inline namespace SIDH_DETAIL_BUILD {

/// The units that this build has for a prime, or void.
template <class Prime>
struct UnitsFor {
  static constexpr bool has_ifma = IfmaBackend::is_built && has_length_for_lanes<Prime>(least_limbs_for_ifma);
  static constexpr bool has_avx2 =
      SIDH_DETAIL_VECTORS != 0 && has_length_for_lanes<Prime>(least_limbs_for_avx2<Prime>());

  using Fused = std::conditional_t<has_ifma, IfmaBackend::Unit, void>;
  using Avx2 = std::conditional_t<has_avx2, Avx2Unit, void>;
};

/// A prime that is tied to one backend has that backend's unit alone.
template <TiedToBackend Prime>
struct UnitsFor<Prime> {
  template <class Backend>
  static auto unit_of(Backend /*backend*/) {
    if constexpr (requires { typename Backend::Unit; }) return typename Backend::Unit{};
  }

  using Fused = decltype(unit_of(typename Prime::Backend{}));
  using Avx2 = void;
};

/// The fields in lanes that may stand for F. Each is void if this build does not have it.
template <class F>
struct LanesFor {
  using Walk = void;   // for one element at a time
  using Fused = void;  // for eight at a time
  using Avx2 = void;   // for four
};

template <class Prime, std::size_t Degree, class Unit = typename UnitsFor<Prime>::Fused>
struct FusedLanesFor : LanesFor<void> {};

template <class Prime, std::size_t Degree, class Unit>
  requires(!std::is_void_v<Unit>)
struct FusedLanesFor<Prime, Degree, Unit> : LanesFor<void> {
  using Pairs = PairedField<Prime, Unit, Degree>;
  using Walk = std::conditional_t<Pairs::Ring::Arithmetic::has_products, Pairs, void>;
  using Fused = LaneField<Prime, typename Unit::Long, Degree>;
};

template <class Prime>
struct LanesFor<Fp<Prime>> : FusedLanesFor<Prime, 1> {};

/// AVX2 outruns the assembly only with four lanes full, and with the shared product of Fp2.
template <class Prime>
struct LanesFor<Fp2<Prime>> : FusedLanesFor<Prime, 2> {
  using Unit = typename UnitsFor<Prime>::Avx2;
  using Avx2 = std::conditional_t<std::is_void_v<Unit>, void, LaneField<Prime, Unit>>;
};

/// Calls work(std::type_identity<G>{}) with the fastest field for a walk or a ladder over F.
template <class F, class Work>
decltype(auto) on_fastest_field(Work work) {
  return on_first_available<typename LanesFor<F>::Walk, F>(work);
}

/// The same for work that can fill any number of lanes.
template <class F, class Work>
decltype(auto) on_widest_field(Work work) {
  return on_first_available<typename LanesFor<F>::Fused, typename LanesFor<F>::Avx2, F>(work);
}

}  // namespace SIDH_DETAIL_BUILD

template <class G>
concept InLanes = requires { typename G::Single; };

template <class G>
struct SingleOf : std::type_identity<G> {};

template <InLanes G>
struct SingleOf<G> : std::type_identity<typename G::Single> {};

/// The field that G stands for. Any other field stands for itself, as a field of one lane.
template <class G>
using Single = typename SingleOf<G>::type;

template <class G>
inline constexpr std::size_t lanes_in = 1;

template <InLanes G>
inline constexpr std::size_t lanes_in<G> = G::lanes;

/// The same element in the field To: in each of its lanes, or from the first lane of From.
template <Field To, Field From>
To converted(const From& x) {
  if constexpr (InLanes<From> && !std::is_same_v<To, From>) {
    return x.lane(0);
  } else {
    return To{x};
  }
}

template <Field G>
Single<G> in_lane(const G& x, [[maybe_unused]] std::size_t lane) {
  if constexpr (InLanes<G>) {
    return x.lane(lane);
  } else {
    return x;
  }
}

}  // namespace sidh::detail
