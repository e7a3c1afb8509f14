// A field for work that has one or two elements at a time. backend/lanes/pairs.hpp has the layout.
//
// This is a LaneField. What it adds is that products() and squares() take the time of one product.
//
//   Degree   lanes of the unit   holds
//   1        4                   two elements of Fp
//   2        4                   one element of Fp2
//   2        8                   two elements of Fp2
#pragma once

#include <cstddef>
#include <type_traits>

#include "lane_field.hpp"

namespace sidh::detail {

template <class Prime, class Unit, std::size_t Degree = 1>
using PairedField = LaneField<Prime, PairedUnit<Unit>, Degree>;

/// How to read a value of such a field, reduced or not.
template <class T>
struct PairedValue;

template <class Prime, class Unit, std::size_t Degree>
struct PairedValue<PairedField<Prime, Unit, Degree>> {
  using F = PairedField<Prime, Unit, Degree>;
  using Ring = LaneRing<Prime, PairedUnit<Unit>, Degree>;
  static constexpr unsigned bound = 1;
  static auto& raw_of(auto& x) { return x.raw(RawKey{}); }
};

template <class Prime, class Unit, std::size_t Degree, class Ring, unsigned Bound>
struct PairedValue<Unreduced<PairedField<Prime, Unit, Degree>, Ring, Bound>>
    : PairedValue<PairedField<Prime, Unit, Degree>> {
  static constexpr unsigned bound = Bound;
  static auto& raw_of(auto& x) { return x.raw; }
};

template <class T>
concept Paired = requires { PairedValue<std::remove_const_t<T>>::bound; };

template <Paired T>
auto& raw_of(T& x) {
  return PairedValue<std::remove_const_t<T>>::raw_of(x);
}

template <class Pair, Paired A, Paired B, Paired C, Paired D>
Pair products_as(const A& a, const B& b, const C& c, const D& d) {
  using F = typename PairedValue<A>::F;
  using Ring = typename PairedValue<A>::Ring;
  static_assert(can_multiply<Ring>(PairedValue<A>::bound, PairedValue<B>::bound) &&
                can_multiply<Ring>(PairedValue<C>::bound, PairedValue<D>::bound));
  Pair result{F{Uninitialized{}}, F{Uninitialized{}}};
  auto& [ab, cd] = result;
  Ring::Arithmetic::products(raw_of(ab).data(), raw_of(cd).data(), raw_of(a).data(), raw_of(b).data(),
                             raw_of(c).data(), raw_of(d).data());
  return result;
}

template <class Pair, Paired A, Paired B>
Pair squares_as(const A& a, const B& b) {
  using F = typename PairedValue<A>::F;
  using Ring = typename PairedValue<A>::Ring;
  static_assert(can_multiply<Ring>(PairedValue<A>::bound, PairedValue<A>::bound) &&
                can_multiply<Ring>(PairedValue<B>::bound, PairedValue<B>::bound));
  Pair result{F{Uninitialized{}}, F{Uninitialized{}}};
  auto& [aa, bb] = result;
  Ring::Arithmetic::squares(raw_of(aa).data(), raw_of(bb).data(), raw_of(a).data(), raw_of(b).data());
  return result;
}

template <class Pair, Paired A, Paired B, Paired C>
Pair product_and_square_as(const A& a, const B& b, const C& c) {
  return products_as<Pair>(a, b, c, c);
}

/// In Fp: lane First of a, beside lane Second of b.
template <std::size_t First, std::size_t Second, Paired T>
T mixed(const T& a, const T& b) {
  using Ring = typename PairedValue<T>::Ring;
  T result{Uninitialized{}};
  Ring::Vectors::template shuffle<First, 4 + Second, 2 + First, 6 + Second>(raw_of(result), raw_of(a),
                                                                            raw_of(b), Ring::count());
  return result;
}

/// A paired field on four lanes. Outside CTIDH it stands for one element, which Fp then has twice.
template <class G>
concept Narrow = Paired<G> && G::Unit::lanes == 4;

/// For a narrow field: the field Both, which holds two, and the way there
/// and back.
template <class G>
struct Twos;

template <class Prime, class Unit>
struct Twos<PairedField<Prime, Unit, 1>> {
  using Both = PairedField<Prime, Unit, 1>;

  static Both joined(const Both& a, const Both& b) { return mixed<0, 0>(a, b); }

  template <std::size_t Lane>
  static Both taken(const Both& both) {
    return mixed<Lane, Lane>(both, both);
  }
};

template <class Prime, class Unit>
struct Twos<PairedField<Prime, Unit, 2>> {
  using One = PairedField<Prime, Unit, 2>;
  using Both = PairedField<Prime, typename Unit::Long, 2>;

  static Both joined(const One& a, const One& b) {
    Both both{Uninitialized{}};
    Both::Ring::Vectors::template shuffle<0, 1, 4, 5, 2, 3, 6, 7>(raw_of(both), raw_of(a), raw_of(b),
                                                                  One::Ring::count());
    return both;
  }

  template <std::size_t Lane>
  static One taken(const Both& both) {
    One one{Uninitialized{}};
    Both::Ring::Vectors::template shuffle<2 * Lane, 2 * Lane + 1, 2 * Lane + 4, 2 * Lane + 5>(
        raw_of(one), raw_of(both), raw_of(both), One::Ring::count());
    return one;
  }
};

}  // namespace sidh::detail
