// The shapes that a run-time prime may take. Each costs time to compile, so a program chooses how many it
// has. A prime takes the cheapest that covers it, with leading zero limbs if need be.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "arithmetic.hpp"

namespace sidh::detail {

/// For the primes with the headroom that the formulas use, 48p < R, and with so many zero bits in p + 1. The
/// IFMA kernels, from seven limbs, need one spare bit more.
constexpr Shape roomy_shape(std::size_t limbs, std::size_t zero_bits, bool is_complex = true) {
  return {limbs, 64 * limbs - (limbs < 7 ? 5 : 6), zero_bits, runtime_operand_limit, is_complex};
}

/// For any i^2.
constexpr Shape general_shape(std::size_t limbs) { return roomy_shape(limbs, 0, false); }

/// For the primes that leave one bit spare, and no more need be.
constexpr Shape tight_shape(std::size_t limbs, std::size_t zero_bits = 0) {
  return {limbs, 64 * limbs - 1, zero_bits, 0, false};
}

inline namespace SIDH_DETAIL_BUILD {

/// Adds these shapes, on each backend of this build that is written in assembly.
template <Shape... Shapes>
void add_assembly(std::vector<Arithmetic>& choices) {
  std::size_t rank = 0;
  Backends::for_each([&]<class Backend>(Backend) {
    const auto add = [&]<Shape Covering>() {
      if constexpr (Backend::is_built && Backend::supports(Covering) &&
                    !std::is_same_v<Backend, PortableBackend>)
        choices.push_back(arithmetic_of<Covering, Backend>(rank));
    };
    (add.template operator()<Shapes>(), ...);
    ++rank;
  });
}

/// The same, with the kernels for vector lanes at the lengths that have them.
template <Shape... Shapes>
void add_assembly_and_lanes(std::vector<Arithmetic>& choices) {
  const auto add = [&]<Shape Covering>() {
    using Units = UnitsFor<ShapedPrime<Covering>>;
    const std::size_t first = choices.size();
    add_assembly<Covering>(choices);
    for (std::size_t k = first; k < choices.size(); ++k)
      choices[k].lanes = &lane_table<Covering, typename Units::Fused, typename Units::Avx2>;
  };
  (add.template operator()<Shapes>(), ...);
}

template <Shape... Shapes>
void add_portable(std::vector<Arithmetic>& choices) {
  (choices.push_back(arithmetic_of<Shapes, PortableBackend>(0)), ...);
}

/// A few shapes that between them cover every prime, on every processor. It is a template so that only its
/// callers compile it.
template <std::size_t Longest = 47>
std::vector<Arithmetic> general_arithmetic() {
  std::vector<Arithmetic> choices;
  add_assembly<general_shape(2), general_shape(4), general_shape(8), general_shape(12), general_shape(16),
               general_shape(24), general_shape(33), general_shape(Longest)>(choices);
  add_portable<general_shape(4), general_shape(8), general_shape(16), general_shape(Longest)>(choices);
  return choices;
}

}  // namespace SIDH_DETAIL_BUILD
}  // namespace sidh::detail
