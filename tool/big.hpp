// A set's numbers in the generator's field, whose prime is chosen at run time. What makes or takes an element
// runs under a ModulusScope.
#pragma once

#include <cstddef>
#include <sidh/curve/curve.hpp>
#include <span>
#include <sstream>
#include <string>

#include "codegen/big_field.hpp"
#include "set.hpp"

namespace sidh::tool {

using codegen::BigFp2;
using codegen::Integer;
using codegen::ModulusScope;

/// From little-endian bytes or words.
template <class Digit>
Integer integer_of(std::span<const Digit> digits) {
  Integer value;
  for (std::size_t k = digits.size(); k-- > 0;) value = (value << (8 * sizeof(Digit))) + digits[k];
  return value;
}

/// The lowest `size` bytes of a value that is not negative.
inline Bytes little_endian(Integer value, std::size_t size) {
  Bytes bytes;
  for (; bytes.size() < size; value >>= 8) bytes.push_back(static_cast<std::uint8_t>(value & 255));
  return bytes;
}

/// From the real part and then the imaginary part.
template <class Digit>
BigFp2 element_of(std::span<const Digit> digits) {
  return BigFp2{integer_of(digits.first(digits.size() / 2)), integer_of(digits.last(digits.size() / 2))};
}

template <class Digit>
Basis<BigFp2> basis_of(std::span<const Digit> digits) {
  const std::size_t size = digits.size() / 3;
  return {element_of(digits.first(size)), element_of(digits.subspan(size, size)),
          element_of(digits.last(size))};
}

inline std::string j_text(const Curve<BigFp2>& curve) {
  std::ostringstream text;
  text << curve.j_invariant();
  return text.str();
}

}  // namespace sidh::tool
