// Rows of vectors, and the operations that treat each vector of a row alike. None of them knows the prime.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "../../core/limbs.hpp"
#include "units.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

template <std::size_t Value>
using Constant = std::integral_constant<std::size_t, Value>;

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

/// Outputs overlap no input. Sums wrap around, so the caller's bounds (layout.hpp) must rule that out.
template <class Unit>
class LaneVectors {
 public:
  using Vector = typename Unit::Vector;

  /// Count vectors, in a form that code without the unit's instructions can copy.
  template <std::size_t Count>
  struct alignas(64) Block {
    [[nodiscard]] Vector* at(std::size_t index = 0) {
      return reinterpret_cast<Vector*>(words.data()) + index;
    }
    [[nodiscard]] const Vector* at(std::size_t index = 0) const {
      return reinterpret_cast<const Vector*>(words.data()) + index;
    }

    std::array<Limb, Count * Unit::lanes> words;
  };

  // A count of vectors is a Constant, or a std::size_t if the prime is known only at run time.

  template <class Count>
  static void add(Vector* out, const Vector* a, const Vector* b, Count count) {
    Unit::template run<&combine<false, Count>>(out, a, b, count);
  }

  template <class Count>
  static void subtract(Vector* out, const Vector* a, const Vector* b, Count count) {
    Unit::template run<&combine<true, Count>>(out, a, b, count);
  }

  /// Takes the values (x, y, z, t) in each four lanes to (x + y + z + t, x - y + z - t, x + y - z - t,
  /// x - y - z + t). The bound grows fourfold.
  template <class Count>
  static void hadamard(Vector* out, const Vector* a, Count count) {
    Unit::template run<&two_butterflies<Count>>(out, a, count);
  }

  /// Exchanges a and b in the lanes where `mask` is all ones.
  template <class Count>
  static void swap_where(const Vector* mask, Vector* a, Vector* b, Count count) {
    Unit::template run<&masked_swap<Count>>(mask, a, b, count);
  }

  template <class Count>
  static void assign(Vector* out, const Vector* a, Count count) {
    Unit::template run<&copy<Count>>(out, a, count);
  }

  template <class Count>
  static void set_to_zero(Vector* out, Count count) {
    Unit::template run<&clear<Count>>(out, count);
  }

  /// Takes these lanes of each vector of a and the one of b, whose lanes are numbered on from those of a. The
  /// vectors of the input and of the output may differ in length.
  template <std::size_t... Lane, class Out, class In, class Count>
  static void shuffle(Out& out, const In& a, const In& b, Count count) {
    Unit::template run<&Shuffle<Out, In, Count, Lane...>::run>(&out, &a, &b, count);
  }

  template <std::size_t Count>
  static constexpr Block<Count> broadcast(const std::array<Limb, Count>& values) {
    Block<Count> block{};
    for (std::size_t i = 0; i < block.words.size(); ++i) block.words[i] = values[i / Unit::lanes];
    return block;
  }

  /// Hides a table's values, which the compiler would otherwise rebuild from scalars, in three instructions
  /// each.
  [[gnu::always_inline]] static const Vector* in_memory(const Vector* table) {
    __asm__("" : "+r"(table));
    return table;
  }

 private:
  template <bool Subtract, class Count>
  [[gnu::always_inline]] static void combine(Vector* out, const Vector* a, const Vector* b, Count count) {
    const std::size_t end = count;
#pragma GCC unroll 3
    for (std::size_t k = 0; k < end; ++k) out[k] = Subtract ? a[k] - b[k] : a[k] + b[k];
  }

  /// Takes the values (u, v) in each two lanes that lie Distance apart to (u + v, u - v - 1), since -v - 1 is
  /// the complement of v.
  template <std::size_t Distance, std::size_t... Lane>
  [[gnu::always_inline]] static void butterfly(Vector& x, std::index_sequence<Lane...> /*lanes*/) {
    constexpr Vector complemented{((Lane & Distance) == 0 ? 0 : ~Limb{0})...};
    x = Vector{x[Lane ^ Distance]...} + (x ^ complemented);
  }

  [[gnu::always_inline]] static void both_butterflies(Vector& x) {
    butterfly<1>(x, std::make_index_sequence<Unit::lanes>{});
    butterfly<2>(x, std::make_index_sequence<Unit::lanes>{});
  }

  /// The complements are off by a constant, which is what the butterflies make of zero.
  template <class Count>
  [[gnu::always_inline]] static void two_butterflies(Vector* out, const Vector* a, Count count) {
    Vector error{};
    both_butterflies(error);
    const std::size_t end = count;
#pragma GCC unroll 2
    for (std::size_t k = 0; k < end; ++k) {
      Vector x = a[k];
      both_butterflies(x);
      out[k] = x - error;
    }
  }

  template <class Out, class In, class Count, std::size_t... Lane>
  struct Shuffle {
    [[gnu::always_inline]] static void run(Out* out, const In* a, const In* b, Count count) {
      const std::size_t end = count;
#pragma GCC unroll 3
      for (std::size_t k = 0; k < end; ++k)
        *out->at(k) = __builtin_shufflevector(*a->at(k), *b->at(k), Lane...);
    }
  };

  /// A store that the compiler cannot merge with its neighbours into a slow string instruction.
  [[gnu::always_inline]] static void store(Vector* out, const Vector& value) {
    *static_cast<volatile Vector*>(out) = value;
  }

  template <class Count>
  [[gnu::always_inline]] static void copy(Vector* out, const Vector* a, Count count) {
    const std::size_t end = count;
#pragma GCC unroll 6
    for (std::size_t k = 0; k < end; ++k) store(out + k, a[k]);
  }

  template <class Count>
  [[gnu::always_inline]] static void masked_swap(const Vector* mask, Vector* a, Vector* b, Count count) {
    const Vector where = *mask;
    for (std::size_t k = 0; k < count; ++k) {
      const Vector difference = (a[k] ^ b[k]) & where;
      a[k] ^= difference;
      b[k] ^= difference;
    }
  }

  template <class Count>
  [[gnu::always_inline]] static void clear(Vector* column_sums, Count count) {
    const std::size_t end = count;
#pragma GCC unroll 6
    for (std::size_t k = 0; k < end; ++k) store(column_sums + k, Vector{});
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
