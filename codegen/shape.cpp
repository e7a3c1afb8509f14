#include "shape.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "limits.hpp"
#include "refusal.hpp"

namespace sidh::codegen {
namespace {

/// The powers of small primes, squares at least, in p + 1 or in p - 1.
struct Side {
  Side(const Integer& p, bool plus) : is_plus{plus}, value{plus ? p + 1 : p - 1} {
    for (unsigned ell = 2; ell < degree_limit; ++ell) {
      const Torsion torsion{ell, valuation(value, ell)};
      if (torsion.exponent >= 2 && is_probable_prime(ell)) powers.push_back(torsion);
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

Side smoother_side(const Integer& p) {
  const Side plus{p, true};
  const Side minus{p, false};
  return product_of(plus.largest_two) >= product_of(minus.largest_two) ? plus : minus;
}

}  // namespace

std::optional<Shape> natural_shape(const Integer& p) {
  const Side side = smoother_side(p);
  if (side.largest_two.size() < 2) return std::nullopt;
  return Shape{side.is_plus, side.largest_two[0], side.largest_two[1]};
}

std::array<unsigned, 2> checked_degrees(std::array<unsigned, 2> degrees) {
  for (const unsigned ell : degrees) {
    if (ell >= degree_limit || !is_probable_prime(ell)) {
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
  const unsigned needed = (small == 2 ? 4 : small) * large;
  const bool plus = (p + 1) % needed == 0;
  const Integer side = plus ? p + 1 : p - 1;
  if (side % needed != 0) {
    refuse("The degrees ", small, " and ", large, " need ", needed,
           " to divide p + 1 or p - 1, and it does not.");
  }
  return {plus, {small, valuation(side, small)}, {large, valuation(side, large)}};
}

std::string canonical_expression(const Integer& p) {
  const Side side = smoother_side(p);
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
