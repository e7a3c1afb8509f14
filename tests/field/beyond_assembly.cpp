// This must not compile: p964 has more limbs than the x86-64 assembly has registers.
#include <sidh/params/p964.hpp>
#include <sidh/sidh.hpp>

void square(sidh::detail::Limb* out, const sidh::detail::Limb* a) {
  sidh::detail::AdxKernels<sidh::primes::P964>::multiply(out, a, a);
}
