// Numbers as people type them: 2^372*3^239-1, p = 2^{372} \cdot 3^{239} − 1, 2⁴·3³−1, 0x1af, 329i + 423,
// 4*3*5*...*373*587-1, 2*373#*587-1, (1<<127)-1. It needs no Boost, so the Python package has it too.
#pragma once

#include <cstddef>
#include <sidh/core/integer.hpp>
#include <string_view>

#include "limits.hpp"

namespace sidh::codegen {

/// No part of an expression may be larger, which bounds the parser's time and memory.
inline constexpr std::size_t max_value_bits = 2 * max_prime_bits;

/// real + imaginary * i, before any prime is chosen.
struct LinearInI {
  sidh::Integer real = 0;
  sidh::Integer imaginary = 0;
};

/// The value of sums, products and powers of decimal and hexadecimal numbers, perhaps after "p =".
/// Any other text, whatever its bytes, throws a Refusal that says where it goes wrong.
sidh::Integer evaluate_integer(std::string_view text);

/// The same with no name, and `i` may appear, though not squared: its square depends on the prime.
LinearInI evaluate_complex(std::string_view text);

}  // namespace sidh::codegen
