// The shape of a prime: which powers of small primes divide p + 1 or p - 1.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "integer.hpp"
#include "limits.hpp"

namespace sidh::codegen {

/// One party's subgroup, E[degree^exponent].
struct Torsion {
  unsigned degree = 0;
  std::size_t exponent = 0;

  [[nodiscard]] Integer order() const { return power(degree, exponent); }

  friend bool operator==(const Torsion&, const Torsion&) = default;
};

struct Shape {
  bool in_p_plus_one = true;
  Torsion alice;  // has the smaller degree
  Torsion bob;

  /// p + 1 or p - 1, which kills every point of the twist that holds the torsion.
  [[nodiscard]] Integer group_exponent(const Integer& p) const { return in_p_plus_one ? p + 1 : p - 1; }

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// The two largest powers of primes below the limit, squares at least, on the side where their product is
/// larger. Nothing if that side has only one.
std::optional<Shape> natural_shape(const Integer& p, unsigned limit = chosen_degree_limit);

/// The two degrees in rising order. Refuses all but two different primes below degree_limit.
std::array<unsigned, 2> checked_degrees(std::array<unsigned, 2> degrees);

/// The shape on these degrees. Refuses degrees that p does not support.
Shape shape_on(const Integer& p, std::array<unsigned, 2> degrees);

/// The one spelling of p that headers use: 2^63*3^41*11-1, or decimal if p has no such form.
std::string canonical_expression(const Integer& p);

}  // namespace sidh::codegen
