// This must not compile: p431 has one limb, and the x86-64 assembly needs two.
#include <sidh/params/p431.hpp>
#include <sidh/sidh.hpp>

void square(sidh::detail::Limb* out, const sidh::detail::Limb* a) {
  sidh::detail::AdxKernels<sidh::primes::P431>::multiply(out, a, a);
}
