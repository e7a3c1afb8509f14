// The values of evaluator.hpp, as the generator's integers.
#pragma once

#include <string_view>

#include "evaluator.hpp"
#include "integer.hpp"

namespace sidh::codegen {

struct Complex {
  Integer real;
  Integer imaginary;
};

inline Integer to_integer(const sidh::Integer& n) {
  return n.is_negative() ? -to_integer(n.magnitude()) : to_integer(n.magnitude());
}

inline Integer parse_integer(std::string_view text) { return to_integer(evaluate_integer(text)); }

inline Complex parse_complex(std::string_view text) {
  const LinearInI value = evaluate_complex(text);
  return {to_integer(value.real), to_integer(value.imaginary)};
}

}  // namespace sidh::codegen
