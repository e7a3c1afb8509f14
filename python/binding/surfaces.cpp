// The legs of chains in dimension two, compiled for the shapes of SQIsign's and SIKE's primes. Each takes
// seconds to compile.
#include <sidh/runtime/shapes.hpp>

#include "shapes.hpp"

namespace sidh::python {
namespace {

using detail::RuntimeFp2;

template <detail::Shape... Each>
detail::LegFunction<RuntimeFp2> among() {
  const detail::Shape& own = detail::PrimeScope::prime().arithmetic().shape;
  detail::LegFunction<RuntimeFp2> best = detail::fastest_leg<RuntimeFp2>;
  ((best = own == Each ? detail::shaped_leg<Each> : best), ...);
  return best;
}

}  // namespace

detail::LegFunction<RuntimeFp2> shaped_leg_function() {
  using detail::roomy_shape;
  return among<roomy_shape(4, 208), roomy_shape(6, 320), roomy_shape(8, 486), roomy_shape(11, 640),
               roomy_shape(7, 192), roomy_shape(8, 192), roomy_shape(10, 256), roomy_shape(12, 372)>();
}

}  // namespace sidh::python
