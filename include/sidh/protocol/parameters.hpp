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
  std::copy_n(&table[index * raw.size()], raw.size(), raw.data());
  return element;
}

/// Element `index` of a table of Fp2 elements in plain form.
template <class Prime>
Fp2<Prime> plain_element(std::span<const Limb> table, std::size_t index) {
  return montgomery_element<Fp2<Prime>>(table, index) * Fp<Prime>{RawKey{}, Prime::radix_squared};
}

/// The most points that wait at once in one of this side's walks: from a kernel alone, and from its rungs.
template <class Data>
inline constexpr std::size_t strategy_depth =
    greatest_depth<step_count(Data::degree, Data::exponent)>(Data::splits);

template <class Data>
inline constexpr std::size_t walk_depth = strategy_depth<Data> + Data::rungs.size() / 3;

/// The bytes of so many elements of Fp2 side by side in a walk, with room for IFMA's digits if the prime may
/// have lanes. It is the same in every build, since the linker may mix their functions.
template <class Prime>
constexpr std::size_t bytes_in_walk(std::size_t count) {
  if (!has_length_for_lanes<Prime>(least_limbs_for_ifma)) return sizeof(Fp2<Prime>);
  return 64 * divide_rounding_up(count * LaneLayout<Prime, true, lane_operand_limit(true), true>::digits, 4);
}

/// The elements that a side's formulas and its waiting points add to the stack.
template <class Data>
constexpr std::size_t elements_of_side(std::size_t depth) {
  return 3 * std::min<std::size_t>(Data::degree, largest_degree_on_stack) + 2 * depth;
}

/// More than the elements that a walk has on the stack.
template <class Set>
inline constexpr std::size_t elements_of_walk =
    104 + elements_of_side<typename Set::Bob>(
              std::max<std::size_t>(walk_depth<typename Set::Alice>, walk_depth<typename Set::Bob>));

/// More than the stack that any operation on the set uses, at any optimisation level: for a walk alone, or
/// for the two of an encapsulation side by side. tests/trust/dead_stack.cpp checks it.
template <class Set, class Alice = typename Set::Alice>
inline constexpr std::size_t stack_to_burn =
    12288 + std::max<std::size_t>(bytes_in_walk<typename Set::Prime>(1) * elements_of_walk<Set>,
                                  bytes_in_walk<typename Set::Prime>(2) *
                                      (60 + elements_of_side<Alice>(strategy_depth<Alice>)));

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
