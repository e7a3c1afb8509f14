// The arithmetic of one shape on one backend, as a table of functions.
//
// Only this much is compiled for each shape. Every formula above it is compiled once, for all primes, and
// calls through the table. So those formulas see one pair of bounds (element.hpp): a reduced value is below
// 2p, and an operand below 4p. Where a shape has less room, its table reduces every sum.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "../field/ring.hpp"
#include "lane_functions.hpp"
#include "tables.hpp"

namespace sidh::detail {

inline constexpr unsigned runtime_reduced_bound = 2;
inline constexpr unsigned runtime_operand_limit = 4;

/// The members of a Ring that depend on its shape.
struct RingFunctions {
  using Unary = void (*)(Limb* out, const Limb* a);
  using Binary = void (*)(Limb* out, const Limb* a, const Limb* b);

  Binary add, subtract, add_reduced, subtract_reduced, multiply;
  Unary square, reduce, canonical;
};

struct Arithmetic {
  /// Of those that serve a prime, the least is the fastest. An element of Fp2 costs about three products
  /// and two reductions, or a third more without kernels of its own.
  [[nodiscard]] auto cost() const {
    const std::size_t products = shape.limbs * (5 * shape.limbs - 2 * (shape.zero_bits / 64));
    return std::tuple{backend == PortableBackend::name, products * (shape.has_complex_kernels ? 3 : 4), rank,
                      shape.bits - shape.zero_bits};
  }

  Shape shape;
  std::string_view backend;
  std::size_t rank;                  // in the list of backends
  bool (*serves)(const Shape& own);  // on this processor
  std::vector<TableLine> (*tables_for)(std::span<const Limb> p, int nonresidue);

  std::array<RingFunctions, 2> rings;  // Fp and Fp2

  // These take values in [0, p).
  RingFunctions::Binary divide;
  Choice (*is_residue)(const Limb* a);
  bool (*is_residue_vartime)(const Limb* a);

  const LaneTable* lanes = nullptr;  // if the program has compiled them
};

/// Gives a function on arrays of Count limbs the signature of the table.
template <std::size_t Count>
struct OnLimbs {
  using Raw = Limbs<Count>;

  template <auto Function, class... Operands>
  static void writing(Limb* out, const Operands*... operands) {
    Function(whole(out), whole(operands)...);
  }

  template <auto Function, class... Operands>
  static void assigning(Limb* out, const Operands*... operands) {
    whole(out) = Function(whole(operands)...);
  }

  template <auto Function>
  static auto testing(const Limb* a) {
    return Function(whole(a));
  }

 private:
  // NOLINTNEXTLINE(readability-non-const-parameter): it is written through the result
  static Raw& whole(Limb* a) { return *reinterpret_cast<Raw*>(a); }
  static const Raw& whole(const Limb* a) { return *reinterpret_cast<const Raw*>(a); }
};

/// The functions that formulas spend their time in are the kernels themselves, to save a jump.
template <class Prime, std::size_t Degree>
constexpr RingFunctions ring_functions() {
  using Ring = LimbRing<Prime, Degree>;
  using Kernels = KernelsOf<Prime, typename Prime::Backend>;
  using On = OnLimbs<Degree * Ring::limbs>;
  constexpr bool is_lazy = Ring::operand_limit >= runtime_operand_limit;
  constexpr unsigned loosest = is_lazy ? runtime_operand_limit : Ring::reduced_bound;

  RingFunctions functions{};
  functions.add = functions.add_reduced = On::template writing<Ring::add_inline, Limb, Limb>;
  functions.subtract = functions.subtract_reduced = On::template writing<Ring::subtract_inline, Limb, Limb>;
  functions.reduce = On::template assigning<Ring::template reduce<loosest>, Limb>;
  functions.canonical = On::template assigning<Ring::canonical, Limb>;
  if constexpr (is_lazy) {
    functions.add = [](Limb* out, const Limb* a, const Limb* b) {
      Kernels::template add<Degree * Ring::limbs>(out, a, b);
    };
    functions.subtract = [](Limb* out, const Limb* a, const Limb* b) {
      const auto& offset = Modulus<Prime>::template multiple<runtime_reduced_bound, Degree>();
      Kernels::template subtract<Degree * Ring::limbs>(out, a, b, offset.data());
    };
  }
  if constexpr (Degree == 1) {
    functions.multiply = On::template writing<Ring::multiply, Limb, Limb>;
    functions.square = Kernels::square;
  } else {
    functions.multiply = Ring::template ComplexKernels<Kernels>::multiply_complex;
    functions.square = Ring::template ComplexKernels<Kernels>::square_complex;
  }
  return functions;
}

template <Shape Covering, class Backend>
constexpr Arithmetic arithmetic_of(std::size_t rank) {
  using Prime = ShapedPrime<Covering, Backend>;
  constexpr std::size_t limbs = Covering.limbs;
  // Division steps gain little from a shape, so all of one length share them.
  using Any = ShapedPrime<Shape{limbs, 64 * limbs, 0, 0, false}, PortableBackend>;
  using On = OnLimbs<limbs>;
  return {Covering,
          Backend::name,
          rank,
          [](const Shape& own) { return Covering.covers(own) && Backend::is_available(); },
          TableLayout::block_for<limbs>,
          {ring_functions<Prime, 1>(), ring_functions<Prime, 2>()},
          On::template assigning<divide_modulo<Any, Limbs<limbs>>, Limb, Limb>,
          On::template testing<is_residue<Any, Limbs<limbs>>>,
          On::template testing<is_residue_vartime<Any, Limbs<limbs>>>};
}

}  // namespace sidh::detail
