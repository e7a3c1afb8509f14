// Reduced sums that can become part of their caller, as in the operators that users write. They take only the
// add-with-carry that every x86-64 processor has, so they need no choice of backend.
//
// A call to a kernel, and the copy of its result, take longer than a sum of a few limbs does. Here the
// compiler sees the limbs, holds them in registers, and stores each where it is wanted.
//
// Nothing that a user calls may be always_inline, since g++ then refuses a caller that is marked for another
// processor. Each part's sum is instead small enough for it to inline by choice, as `asm inline` counts it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "../../core/choice.hpp"
#include "../../core/config.hpp"
#include "../../core/limbs.hpp"
#include "../modulus.hpp"

namespace sidh::detail {

/// More limbs do not fit in the registers. The sum of two reduced values must be below R.
constexpr bool has_inline_sums(const Shape& shape) {
  return SIDH_DETAIL_X86_64 != 0 && shape.limbs <= 11 && shape.has_spare_bit();
}

template <class Prime>
class InlineSums;

#if SIDH_DETAIL_X86_64

// Adds operand(i) to t[i], or subtracts it, for up to four limbs, between a carry that comes in and one that
// goes out, each as a mask. None comes into the lowest limb, and only a borrow leaves the highest. The
// compiler chooses the registers here, so the text has both of its syntaxes.
// clang-format off
#define SIDH_DETAIL_FOUR_LIMBS(first, later, place, operand)                                        \
  __asm__ __inline__(".if %c[from] == 0\n" first " {%[b0], %[t0]|%[t0], %[b0]}\n"                   \
          ".else\nadd %[carry], %[carry]\n" later " {%[b0], %[t0]|%[t0], %[b0]}\n.endif\n"          \
          ".if %c[count] > 1\n" later " {%[b1], %[t1]|%[t1], %[b1]}\n.endif\n"                      \
          ".if %c[count] > 2\n" later " {%[b2], %[t2]|%[t2], %[b2]}\n.endif\n"                      \
          ".if %c[count] > 3\n" later " {%[b3], %[t3]|%[t3], %[b3]}\n.endif\n"                      \
          ".if %c[count] > 4 || %c[borrows]\nsbb %[carry], %[carry]\n.endif"                        \
          : [carry] "+&r"(carry), [t0] "+&r"(t[From]), [t1] "+&r"(t[From + 1]),                     \
            [t2] "+&r"(t[From + 2]), [t3] "+&r"(t[From + 3])                                        \
          : [b0] place(operand(From)), [b1] place(operand(From + 1)),                               \
            [b2] place(operand(From + 2)), [b3] place(operand(From + 3)), [from] "n"(From),         \
            [count] "n"(limbs - From), [borrows] "n"(Operation == Step::subtract ? 1 : 0)           \
          : "cc")
// clang-format on

/// Each takes two reduced elements of Fp, and gives one.
template <class Prime>
class InlineSums {
  using M = Modulus<Prime>;
  static constexpr std::size_t limbs = M::limbs;

  /// The limbs past the last only fill out a group of four.
  using Words = Limbs<4 * divide_rounding_up(limbs, 4)>;

 public:
  static void add(Limb* out, const Limb* a, const Limb* b) {
    const Limb* const m = M::template multiple<M::reduced_bound>().data();
    Words t = loaded(a, each_limb);
    chain<Step::add>(t, b);
    const Limb negative = chain<Step::subtract>(t, m);
    add_multiple(out, t, m, negative, each_limb);
  }

  static void subtract(Limb* out, const Limb* a, const Limb* b) {
    Words t = loaded(a, each_limb);
    const Limb negative = chain<Step::subtract>(t, b);
    add_multiple(out, t, M::template multiple<M::reduced_bound>().data(), negative, each_limb);
  }

 private:
  enum class Step : std::uint8_t { add, subtract, add_masked };

  // These two expand a pack. With a loop, g++ would still hold the words in memory when it weighs the
  // inlining.
  static constexpr std::make_index_sequence<limbs> each_limb{};

  /// A limb at a time. A wider load of limbs that were just stored would wait until they reach the cache.
  template <std::size_t... Index>
  [[gnu::always_inline]] static Words loaded(const Limb* a, std::index_sequence<Index...> /*limbs*/) {
    return {opaque(a[Index])...};
  }

  /// t + (m & mask) modulo R.
  template <std::size_t... Index>
  [[gnu::always_inline]] static void add_multiple(Limb* out, Words& t, const Limb* m, Limb mask,
                                                  std::index_sequence<Index...> /*limbs*/) {
    chain<Step::add_masked>(t, m, mask);
    (store_limb(out, Index, t[Index]), ...);
  }

  /// Makes t into t + b, t - b or t + (b & mask), modulo R. For t - b, it returns the borrow as a mask.
  ///
  /// A statement takes four limbs, so that the compiler finds the registers even at -O0. Its built-in
  /// add-with-carry would be shorter to write, but in a long function g++ sends each sum through the stack.
  template <Step Operation, std::size_t From = 0>
  [[gnu::always_inline]] static Limb chain(Words& t, const Limb* b, Limb mask = 0, Limb carry = 0) {
    const auto limb = [&](std::size_t i) -> const Limb& { return b[i < limbs ? i : From]; };
    // NOLINTNEXTLINE(bugprone-branch-clone): the check does not read the text of the assembly
    if constexpr (Operation == Step::add) {
      SIDH_DETAIL_FOUR_LIMBS("add", "adc", "m", limb);
    } else if constexpr (Operation == Step::subtract) {
      SIDH_DETAIL_FOUR_LIMBS("sub", "sbb", "m", limb);
    } else {
      const auto masked = [&](std::size_t i) { return limb(i) & mask; };
      SIDH_DETAIL_FOUR_LIMBS("add", "adc", "r", masked);
    }
    if constexpr (From + 4 < limbs) return chain<Operation, From + 4>(t, b, mask, carry);
    return carry;
  }
};

#undef SIDH_DETAIL_FOUR_LIMBS

#endif

}  // namespace sidh::detail
