#include "starting_curve.hpp"

#include <array>
#include <sidh/curve/isomorphism.hpp>
#include <sidh/curve/supersingular.hpp>
#include <sidh/isogeny/neighbours.hpp>
#include <sidh/isogeny/two.hpp>
#include <span>
#include <sstream>
#include <vector>

#include "digest.hpp"
#include "refusal.hpp"

namespace sidh::codegen {
namespace {

struct ComplexMultiplication {
  int discriminant;
  int cube_root_of_j;
};

/// The maximal orders of class number one, but for Z[i], in which every p = 1 mod 4 splits.
constexpr std::array<ComplexMultiplication, 8> class_number_one{
    {{-3, 0}, {-7, -15}, {-8, 20}, {-11, -32}, {-19, -96}, {-43, -960}, {-67, -5280}, {-163, -640320}}};

/// Coefficients from the constant up, with no leading zero.
using Polynomial = std::vector<BigFp>;

Polynomial remainder_by_monic(Polynomial a, const Polynomial& monic) {
  while (!a.empty() && (a.size() >= monic.size() || a.back() == BigFp{})) {
    const BigFp leading = a.back();
    for (std::size_t k = 1; leading != BigFp{} && k <= monic.size(); ++k) {
      a[a.size() - k] = a[a.size() - k] - leading * monic[monic.size() - k];
    }
    a.pop_back();
  }
  return a;
}

/// The root of a monic f that has exactly one in Fp, from the gcd of f and x^p - x.
BigFp only_root(Polynomial f) {
  const Integer& p = ModulusScope::current().prime();
  Polynomial g{BigFp::one()};
  for (auto bit = static_cast<unsigned>(bit_length(p)); bit-- > 0;) {
    const std::size_t shift = bit_test(p, bit) ? 1 : 0;
    Polynomial next(2 * g.size() + 1);
    for (std::size_t m = 0; m < g.size(); ++m) {
      for (std::size_t n = 0; n < g.size(); ++n) next[m + n + shift] = next[m + n + shift] + g[m] * g[n];
    }
    if (bit == 0) next[1] = next[1] - BigFp::one();
    g = remainder_by_monic(next, f);
  }
  while (!g.empty()) {
    const BigFp scale = g.back().inverse();
    for (BigFp& coefficient : g) coefficient = coefficient * scale;
    f = std::exchange(g, remainder_by_monic(f, g));
  }
  return -f[0];
}

/// A Montgomery curve with the supersingular invariant j ≠ 1728, for p = 1 mod 4.
BigCurve curve_with_invariant(const BigFp& j) {
  const BigFp k = BigFp{1728} - j;
  const BigFp a4 = BigFp{3} * j * k;
  const BigFp a6 = j == BigFp{} ? BigFp::one() : BigFp{2} * j * k.square();
  // The curve has p + 1 = 2 mod 4 points over Fp, so just one of them has order 2.
  const detail::Recentred<BigFp> moved{BigFp{}, a4, only_root({a6, a4, BigFp{}, BigFp::one()})};
  return *BigCurve::from_coefficient(BigFp2{moved.a2} * BigFp2{moved.a4}.sqrt()->inverse());
}

}  // namespace

BigCurve default_curve() {
  const Integer& p = ModulusScope::current().prime();
  if (p % 4 == 3) return *BigCurve::from_coefficient(BigFp2{6});
  for (const auto& [discriminant, cube_root_of_j] : class_number_one) {
    if (jacobi(discriminant, p) == -1) return curve_with_invariant(BigFp{cube_root_of_j}.pow(3));
  }
  refuse(
      "No curve of class number one is supersingular for this prime. Give a supersingular curve with "
      "--coefficient, or ask for --prime-only.");
}

BigCurve random_walk(BigCurve curve, std::size_t steps, std::uint64_t seed, const Progress& progress) {
  Engine engine{seed};
  for (std::size_t step = 0; step < steps; ++step) {
    progress("walking: step " + std::to_string(step + 1) + " of " + std::to_string(steps));
    // The dual of each step has the kernel (0, 0), so the other two points of order 2 lead on.
    const Point<BigFp2> kernel = detail::kernels_vartime(curve, 2).value()[1 + engine() % 2];
    curve = detail::TwoIsogeny<BigFp2>{kernel}.codomain();
  }
  return curve;
}

bool is_supersingular(const BigCurve& curve) {
  // The points depend on the curve, because any fixed point has order 2 on some ordinary curve.
  std::ostringstream coefficient;
  coefficient << curve.coefficient();
  Engine engine{digest_of(coefficient.str())};
  return sidh::is_supersingular(curve, [&](std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(engine());
  });
}

}  // namespace sidh::codegen
