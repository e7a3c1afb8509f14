// Reading a generated parameter set.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "../curve/curve.hpp"
#include "../field/fp2.hpp"
#include "../isogeny/walk.hpp"

namespace sidh {

/// Alice walks isogenies of the smaller degree.
enum class Party { alice, bob };

constexpr Party other(Party party) { return party == Party::alice ? Party::bob : Party::alice; }

namespace detail {

/// The data of the torsion in which a party's kernel lies.
template <class Set, Party Who>
using Side = std::conditional_t<Who == Party::alice, typename Set::Alice, typename Set::Bob>;

template <class Set>
using FieldOf = Fp2<typename Set::Prime>;

/// Element `index` of a table of Fp or Fp2 elements in Montgomery form.
template <class F>
F montgomery_element(std::span<const Limb> table, std::size_t index) {
  F element{Uninitialized{}};
  auto& raw = element.raw(RawKey{});
  std::ranges::copy(table.subspan(index * raw.size(), raw.size()), raw.begin());
  return element;
}

/// Element `index` of a table of Fp2 elements in plain form.
template <class Prime>
Fp2<Prime> plain_element(std::span<const Limb> table, std::size_t index) {
  return montgomery_element<Fp2<Prime>>(table, index) * Fp<Prime>{RawKey{}, Prime::radix_squared};
}

/// The most points that wait at once in one of this side's walks.
template <class Data>
inline constexpr std::size_t walk_depth =
    greatest_depth<step_count(Data::degree, Data::exponent)>(Data::splits) + Data::rungs.size() / 3;

/// More than the stack that any operation on the set uses, at any optimisation level.
/// tests/trust/dead_stack.cpp checks it.
template <class Set>
inline constexpr std::size_t stack_to_burn =
    8192 + sizeof(FieldOf<Set>) *
               (96 + 3 * std::min<std::size_t>(Set::Bob::degree, largest_degree_on_stack) +
                2 * std::max<std::size_t>(walk_depth<typename Set::Alice>, walk_depth<typename Set::Bob>));

}  // namespace detail

/// The curve that both parties start from.
template <class Set>
Curve<Fp2<typename Set::Prime>> starting_curve() {
  static_assert(Set::format <= detail::header_format, "This parameter header needs a newer version of sidh.");
  using Prime = typename Set::Prime;
  return *Curve<Fp2<Prime>>::from_coefficient(detail::plain_element<Prime>(Set::coefficient, 0));
}

/// The points P and Q on that curve for which a party's kernel is P + [secret]Q.
template <class Set, Party Who>
Basis<Fp2<typename Set::Prime>> starting_basis() {
  const auto element = [](std::size_t index) {
    return detail::plain_element<typename Set::Prime>(detail::Side<Set, Who>::basis, index);
  };
  return {element(0), element(1), element(2)};
}

}  // namespace sidh
