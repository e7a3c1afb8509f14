// Products in Fp2 on the multiplier of 32 bits, for a prime like c 2^e - 1, where at most three digits of
// p + 1 are not zero.
//
// There Montgomery's reduction is little more than a chain of carries, each of which waits for the last. So a
// column is reduced as soon as it is complete, while it is still in its register, and the products of the
// next columns fill the wait. The columns get the same terms as in product.hpp and reduction.hpp, so the
// bounds of layout.hpp hold.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "reduction.hpp"

SIDH_DETAIL_BEGIN_VECTOR_CODE

namespace sidh::detail {

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): a template argument would lose the vector type's
// attributes, and scratch space is written before it is read.

template <class Prime, class Unit>
class SparseLanes {
  using Layout = LayoutOn<Prime, Unit>;
  using Vectors = LaneVectors<Unit>;
  using Carries = LaneCarries<Prime, Unit>;
  using Vector = typename Unit::Vector;
  using M = Modulus<Prime>;
  using Columns = typename LaneProduct<Prime, Unit>::Columns;
  static constexpr std::size_t digits = Layout::digits;
  static constexpr std::size_t zeros = Layout::zero_digits;

  /// The digits of p + 1 end here, since the highest may be only room for sums.
  static constexpr std::size_t reach =
      Layout::to_digits(add(slice<M::limbs + 1>(M::largest), {1})).back() == 0 ? digits - 1 : digits;

 public:
  /// All of it is unrolled, so more digits would not stay in the cache of decoded instructions.
  static constexpr bool serves = digits <= 27 && zeros > 0 && zeros + 3 >= reach;

  /// xy, as the addend of reduced_product().
  static void shared_product(Columns& column_sums, const Vector* x, const Vector* y) {
    Unit::template run<&whole<Keeping>>(column_sums.at(), x, y, M::template derived<constants>().at());
  }

  /// (xy + addend)/R', reduced.
  static void reduced_product(Vector* out, const Vector* x, const Vector* y,
                              const Columns& addend = M::template derived<constants>()) {
    Unit::template run<&whole<Reducing>>(out, x, y, addend.at());
  }

 private:
  /// A band's running columns stay in registers.
  static constexpr std::size_t band_size = LaneProduct<Prime, Unit>::piece_size(10);

  /// What the columns start from, so that two constants cost nothing to add: the bias of each carry, and the
  /// products of p + 1 with the `half` by which Reducing leaves the digits of the quotient too large.
  static constexpr Columns constants(const PrimeValue<M::limbs>& prime) {
    const auto modulus = Layout::to_digits(prime.p_plus_one);
    std::array<Limb, 2 * digits> sums{};
    sums.fill(Carries::bias);
    for (std::size_t i = zeros; i < reach; ++i) {
      for (std::size_t k = 0; k < digits; ++k) sums[i + k] -= modulus[i] * Layout::half;
    }
    return Vectors::broadcast(sums);
  }

  // These two take each complete column, from the lowest up.

  struct Keeping {
    template <std::size_t K>
    [[gnu::always_inline]] void take(Vector* out, Vector& column) {
      out[K] = column;
    }
  };

  /// A low column leaves a digit q of the quotient. Adding q(p + 1) - q clears it, and skips the zero digits.
  struct Reducing {
    template <std::size_t K>
    [[gnu::always_inline]] void take(Vector* out, Vector& column) {
#pragma GCC unroll 3
      for (std::size_t i = zeros; i < reach; ++i) {
        if (i <= K && K - i < digits) Unit::multiply_add(column, modulus[i], quotient[K - i]);
      }
      if constexpr (K < digits) {
        Carries::carry_biased(quotient[K], column, carry);
      } else {
        Carries::carry_biased(column, column, carry);
        out[K - digits] = column - Layout::half;
      }
    }

    const Vector* modulus = LaneReduction<Prime, Unit>::p_plus_one();
    Vector carry = Vector{} + Carries::no_carry;
    Vector quotient[digits];
  };

  template <class Sink>
  [[gnu::always_inline]] static void whole(Vector* out, const Vector* x, const Vector* y,
                                           const Vector* addend) {
    Sink sink;
    Vector partial[2 * digits];
    band<0>(sink, out, partial, x, y, addend);
    Vector top = addend[2 * digits - 1];
    sink.template take<2 * digits - 1>(out, top);
  }

  /// The rows of the digits of x from First on. Columns that a later band will reach wait in `partial`.
  template <std::size_t First, class Sink>
  [[gnu::always_inline]] static void band(Sink& sink, Vector* out, Vector* partial, const Vector* x,
                                          const Vector* y, const Vector* addend) {
    constexpr std::size_t end = std::min<std::size_t>(First + band_size, digits);
    Vector sums[2 * digits];
    steps<First, end>(sink, out, partial, x, y, addend, sums,
                      std::make_index_sequence<end - First + digits - 1>{});
    if constexpr (end < digits) band<end>(sink, out, partial, x, y, addend);
  }

  /// Loops would be unrolled too late for g++ to keep the sums in registers.
  template <std::size_t First, std::size_t End, class Sink, std::size_t... J>
  [[gnu::always_inline]] static void steps(Sink& sink, Vector* out, Vector* partial, const Vector* x,
                                           const Vector* y, const Vector* addend, Vector* sums,
                                           std::index_sequence<J...> /*each*/) {
    (step<First, End, J>(sink, out, partial, x, y, addend, sums), ...);
  }

  /// Adds the band's digits of x times digit J of y, after which the band is done with one more column.
  template <std::size_t First, std::size_t End, std::size_t J, class Sink>
  [[gnu::always_inline]] static void step(Sink& sink, Vector* out, Vector* partial, const Vector* x,
                                          const Vector* y, const Vector* addend, Vector* sums) {
    if constexpr (J < digits) {
      const Vector factor = y[J];
#pragma GCC unroll 16
      for (std::size_t i = First; i < End; ++i) {
        // A column takes a register only once its first product is due.
        if (J == 0 || i + 1 == End)
          sums[i + J] = (First > 0 && i + J + 1 < First + digits ? partial : addend)[i + J];
        Unit::multiply_add(sums[i + J], x[i], factor);
      }
    }
    if constexpr (First + J < End || End == digits) {
      sink.template take<First + J>(out, sums[First + J]);
    } else {
      partial[First + J] = sums[First + J];
    }
  }
};

// NOLINTEND(*-avoid-c-arrays, *-member-init)

}  // namespace sidh::detail

SIDH_DETAIL_END_VECTOR_CODE
