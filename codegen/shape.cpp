#include "shape.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <sidh/core/primality.hpp>
#include <vector>

#include "limits.hpp"
#include "refusal.hpp"

namespace sidh::codegen {
namespace {

/// The powers of primes below a limit, squares at least, in p + 1 or in p - 1.
struct Side {
  Side(const Integer& p, bool plus, unsigned limit) : is_plus{plus}, value{plus ? p + 1 : p - 1} {
    Integer rest = value;
    for (unsigned ell = 2; ell < limit && std::uint64_t{ell} * ell <= rest; ell += ell == 2 ? 1 : 2) {
      if (integer_modulus(rest, ell) != 0) continue;
      const Torsion torsion{ell, valuation(rest, ell)};
      rest /= torsion.order();
      if (torsion.exponent >= 2) powers.push_back(torsion);
    }
    largest_two = powers;
    std::ranges::sort(largest_two, std::greater{}, &Torsion::order);
    largest_two.resize(std::min<std::size_t>(powers.size(), 2));
    std::ranges::sort(largest_two, {}, &Torsion::degree);
  }

  bool is_plus;
  Integer value;
  std::vector<Torsion> powers;       // by rising degree
  std::vector<Torsion> largest_two;  // likewise
};

Integer product_of(const std::vector<Torsion>& powers) {
  Integer product = 1;
  for (const Torsion& torsion : powers) product *= torsion.order();
  return product;
}

Side smoother_side(const Integer& p, unsigned limit) {
  const Side plus{p, true, limit};
  const Side minus{p, false, limit};
  return product_of(plus.largest_two) >= product_of(minus.largest_two) ? plus : minus;
}

}  // namespace

std::optional<Shape> natural_shape(const Integer& p, unsigned limit) {
  const Side side = smoother_side(p, limit);
  if (side.largest_two.size() < 2) return std::nullopt;
  return Shape{side.is_plus, side.largest_two[0], side.largest_two[1]};
}

std::array<unsigned, 2> checked_degrees(std::array<unsigned, 2> degrees) {
  for (const unsigned ell : degrees) {
    if (ell >= degree_limit || !detail::is_prime(ell)) {
      refuse("A degree must be a prime below ", degree_limit, ", which ", ell, " is not.");
    }
  }
  if (degrees[0] == degrees[1]) refuse("The two degrees must differ.");
  std::ranges::sort(degrees);
  return degrees;
}

Shape shape_on(const Integer& p, std::array<unsigned, 2> degrees) {
  const auto [small, large] = checked_degrees(degrees);
  // A walk on 2 begins with a step of degree 4.
  const Integer needed = Integer{small == 2 ? 4 : small} * large;
  const bool plus = (p + 1) % needed == 0;
  const Integer side = plus ? p + 1 : p - 1;
  if (side % needed != 0) {
    refuse("The degrees ", small, " and ", large, " need ", needed,
           " to divide p + 1 or p - 1, and it does not.");
  }
  return {plus, {small, valuation(side, small)}, {large, valuation(side, large)}};
}

std::string canonical_expression(const Integer& p) {
  const Side side = smoother_side(p, chosen_degree_limit);
  const Integer smooth = product_of(side.powers);
  const Integer cofactor = side.value / smooth;
  if (cofactor > smooth) return p.str();
  std::string text;
  for (const auto& [degree, exponent] : side.powers) {
    text += (text.empty() ? "" : "*") + std::to_string(degree) + "^" + std::to_string(exponent);
  }
  if (cofactor != 1) text += "*" + cofactor.str();
  return text + (side.is_plus ? "-1" : "+1");
}

}  // namespace sidh::codegen
