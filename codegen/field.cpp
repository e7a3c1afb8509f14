#include "field.hpp"

#include <sidh/core/large_primes.hpp>
#include <sidh/runtime/shapes.hpp>

namespace sidh::codegen {

bool is_probable_prime(const Integer& n) { return n > 0 && detail::is_probable_prime_vartime(to_natural(n)); }

FieldScope::FieldScope(const Integer& p)
    : prime_{{}, to_natural(p), detail::nonresidue_vartime(to_natural(p)), detail::general_arithmetic()} {}

RuntimeFp real_of(const Integer& n) { return n < 0 ? -real_of(-n) : RuntimeFp{to_natural(n)}; }

Integer value_of(const RuntimeFp& x) { return to_integer(Natural::from_words(x.to_words())); }

}  // namespace sidh::codegen
