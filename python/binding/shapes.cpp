#include "shapes.hpp"

#include <cstddef>
#include <sidh/runtime/shapes.hpp>

namespace sidh::python {
namespace {

using Choices = std::vector<detail::Arithmetic>;
using detail::general_shape;
using detail::tight_shape;

/// For any p = 3 mod 4.
template <std::size_t... Lengths>
void add_complex(Choices& choices) {
  detail::add_assembly_and_lanes<detail::roomy_shape(Lengths, 0)...>(choices);
}

Choices all_shapes() {
  Choices choices = detail::general_arithmetic();
  detail::add_assembly<general_shape(3), general_shape(5), general_shape(6), general_shape(9),
                       general_shape(10)>(choices);
  add_complex<2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 33, 47>(choices);
  // Such as those of B-SIDH and CSIDH.
  detail::add_assembly_and_lanes<tight_shape(4), tight_shape(8), tight_shape(16), tight_shape(32)>(choices);
  add_fast_shapes(choices);
  return choices;
}

}  // namespace

const Choices& shapes() {
  // It is never destroyed, since a thread may still compute while the interpreter ends.
  static const Choices* const all = new Choices(all_shapes());
  return *all;
}

}  // namespace sidh::python
