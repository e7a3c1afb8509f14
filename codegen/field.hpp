// The library's run-time field, with the generator's integers.
#pragma once

#include <sidh/runtime/field.hpp>
#include <string>

#include "integer.hpp"

namespace sidh::codegen {

using detail::RuntimeFp;
using detail::RuntimeFp2;

/// For n of at most max_prime_bits. A composite passes with a chance below 2^-64.
bool is_probable_prime(const Integer& n);

/// Sets this thread's prime for as long as it lives. An element may be used only under the prime that it was
/// made with.
class FieldScope {
 public:
  /// For a prime from 5 on.
  explicit FieldScope(const Integer& p);

  static Integer prime() { return to_integer(RuntimeFp::characteristic()); }
  static int nonresidue() { return detail::PrimeScope::prime().nonresidue(); }

 private:
  detail::RuntimePrime prime_;
  detail::PrimeScope scope_{prime_};
};

/// Any integer, reduced.
RuntimeFp real_of(const Integer& n);

/// In [0, p).
Integer value_of(const RuntimeFp& x);

inline bool is_real(const RuntimeFp2& x) { return x.imaginary().is_zero().reveal(); }

/// "a*i + b", or "b" if it is real, as recorded commands have it.
inline std::string text_of(const RuntimeFp2& x) { return is_real(x) ? x.real().to_string() : x.to_string(); }

}  // namespace sidh::codegen
