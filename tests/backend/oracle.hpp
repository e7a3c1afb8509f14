// Checks one backend's kernels for one modulus against big integers, over the ranges that
// backend/kernels.hpp states. It is compiled apart, so that it stays fast when the kernels are unoptimised.
#pragma once

#include <array>
#include <sidh/core/limbs.hpp>
#include <span>
#include <string_view>

namespace sidh::test {

using detail::Limb;

/// A modulus and its kernels. In each array, the first kernel is for one part and the second for two.
struct KernelTable {
  using Unary = void (*)(Limb*, const Limb*);
  using Binary = void (*)(Limb*, const Limb*, const Limb*);
  using Ternary = void (*)(Limb*, const Limb*, const Limb*, const Limb*);

  std::string_view backend;
  std::span<const Limb> p;
  int nonresidue;
  unsigned reduced_bound;
  unsigned operand_limit;
  unsigned complex_operand_limit;

  std::array<Binary, 2> add;
  std::array<Ternary, 2> subtract;
  std::array<Binary, 2> add_reduced;
  std::array<Ternary, 2> subtract_modulo;
  Binary multiply;
  Unary square;
  Binary multiply_complex;
  Unary square_complex;
};

/// Prints the first wrong result of each kernel, and tells whether there was none.
bool agrees_with_big_integers(const KernelTable& kernels);

}  // namespace sidh::test
