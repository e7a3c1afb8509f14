// Chains in dimension two, compiled for the shapes of SQIsign's and SIKE's primes. Each takes seconds to
// compile.
#include <sidh/runtime/shapes.hpp>

#include "shapes.hpp"

namespace sidh::python {
namespace {

using detail::RuntimeFp2;

template <detail::Shape... Each>
detail::ChainFunction<RuntimeFp2> among() {
  const detail::Shape& own = detail::PrimeScope::prime().arithmetic().shape;
  detail::ChainFunction<RuntimeFp2> best = detail::finished_chain<RuntimeFp2>;
  ((best = own == Each ? detail::finished_chain<RuntimeFp2, Fp2<detail::ShapedPrime<Each>>> : best), ...);
  return best;
}

}  // namespace

detail::ChainFunction<RuntimeFp2> product_chain_function() {
  using detail::roomy_shape;
  return among<roomy_shape(4, 208), roomy_shape(6, 320), roomy_shape(8, 486), roomy_shape(11, 640),
               roomy_shape(7, 192), roomy_shape(8, 192), roomy_shape(10, 256), roomy_shape(12, 372)>();
}

}  // namespace sidh::python
