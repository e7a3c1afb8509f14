// From limbs to digits in all lanes at once, which is LaneLayout::to_digits() on vectors.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "carries.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

template <class Prime, class Unit>
class LaneConversion {
  using Layout = LayoutOn<Prime, Unit>;
  using Carries = LaneCarries<Prime, Unit>;
  using Vector = typename Unit::Vector;
  static constexpr std::size_t limbs = Modulus<Prime>::limbs;

 public:
  /// A reduced value from a residue in [0, p) for each lane, whose limbs begin at rows[lane][first].
  template <std::size_t N>
  static void to_digits(Vector* out, const std::array<Limbs<N>, Unit::lanes>& rows, std::size_t first = 0) {
    Unit::template run<&cut<N>>(out, rows.data(), first);
  }

 private:
  template <std::size_t N>
  [[gnu::always_inline]] static void cut(Vector* out, const Limbs<N>* rows, std::size_t first) {
    Vector words[limbs + 2]{};
#pragma GCC unroll 16
    for (std::size_t i = 0; i < limbs; ++i)
      gather(words[i], rows, first + i, std::make_index_sequence<Unit::lanes>{});
    Vector carry = Vector{} + Carries::no_carry;
#pragma GCC unroll 40
    for (std::size_t k = 0; k < Layout::digits; ++k) {
      const std::size_t index = Layout::width * k / 64;
      const std::size_t shift = Layout::width * k % 64;
      Vector bits = words[index] >> shift;
      if (shift + Layout::width > 64) bits |= words[index + 1] << (64 - shift);
      Carries::carry_digit(out[k], bits & Layout::digit_mask, carry);
    }
  }

  template <std::size_t N, std::size_t... Lane>
  [[gnu::always_inline]] static void gather(Vector& out, const Limbs<N>* rows, std::size_t index,
                                            std::index_sequence<Lane...> /*lanes*/) {
    out = Vector{rows[Lane][index]...};
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
