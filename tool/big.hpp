// A set's numbers in the field whose prime is chosen at run time. What makes or takes an element
// runs under a FieldScope.
#pragma once

#include <cstddef>
#include <sidh/curve/curve.hpp>
#include <span>
#include <string>

#include "codegen/field.hpp"
#include "set.hpp"

namespace sidh::tool {

using codegen::FieldScope;
using codegen::Integer;
using codegen::RuntimeFp2;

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
RuntimeFp2 element_of(std::span<const Digit> digits) {
  return {codegen::real_of(integer_of(digits.first(digits.size() / 2))),
          codegen::real_of(integer_of(digits.last(digits.size() / 2)))};
}

template <class Digit>
Basis<RuntimeFp2> basis_of(std::span<const Digit> digits) {
  const std::size_t size = digits.size() / 3;
  return {element_of(digits.first(size)), element_of(digits.subspan(size, size)),
          element_of(digits.last(size))};
}

inline std::string j_text(const Curve<RuntimeFp2>& curve) { return codegen::text_of(curve.j_invariant()); }

}  // namespace sidh::tool
