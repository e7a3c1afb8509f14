// Everything that a set adds to its prime, derived and checked.
#pragma once

#include <cstddef>
#include <sidh/isogeny/strategy.hpp>

#include "group.hpp"
#include "progress.hpp"
#include "request.hpp"
#include "secrets.hpp"
#include "shape.hpp"
#include "tables.hpp"

namespace sidh::codegen {

struct Party {
  Torsion torsion;
  BigBasis basis;
  std::size_t independence_exponent;
  Secrets secrets;
  Strategy strategy;
  Tables tables;
};

struct ParameterSet {
  bool torsion_in_p_plus_one;
  RuntimeFp2 coefficient;
  Party alice;
  Party bob;
};

/// The element that a user typed.
RuntimeFp2 parse_element(const std::string& text);

/// The set on the current prime. Refuses options that contradict each other or the prime.
ParameterSet derive_set(const Shape& shape, const SetRequest& request, const Progress& progress);

}  // namespace sidh::codegen
