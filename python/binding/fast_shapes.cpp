#include <sidh/runtime/shapes.hpp>

#include "shapes.hpp"

namespace sidh::python {

void add_fast_shapes(std::vector<detail::Arithmetic>& choices) {
  using detail::roomy_shape;
  // c 2^e - 1, where p + 1 has one limb that is not zero. Digits in lanes are shorter than limbs, so
  // SQIsign's primes of 4 and 8 limbs gain by a closer bound.
  detail::add_assembly_and_lanes<
      roomy_shape(2, 64), roomy_shape(3, 128), roomy_shape(4, 192), roomy_shape(4, 208), roomy_shape(5, 256),
      roomy_shape(6, 320), roomy_shape(7, 384), roomy_shape(8, 448), roomy_shape(8, 486), roomy_shape(9, 512),
      roomy_shape(10, 576), roomy_shape(11, 640), roomy_shape(12, 704)>(choices);
  // 65 2^376 - 1, which has room for the kernels in Fp2, and for no unreduced sum.
  detail::add_assembly_and_lanes<detail::Shape{6, 383, 320, 1, true}>(choices);
  // 2^a 3^b - 1 and its like, where half of p + 1 is zero. The last is p751's.
  detail::add_assembly_and_lanes<roomy_shape(3, 64), roomy_shape(4, 64), roomy_shape(5, 128),
                                 roomy_shape(6, 128), roomy_shape(7, 192), roomy_shape(8, 192),
                                 roomy_shape(9, 256), roomy_shape(10, 256), roomy_shape(11, 320),
                                 roomy_shape(12, 320), roomy_shape(12, 372)>(choices);
}

}  // namespace sidh::python
