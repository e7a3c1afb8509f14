// Montgomery products that hold the whole sum in registers, and reduce it by a limb after each row.
#pragma once

#include "montgomery/complex_product.hpp"
#include "montgomery/complex_square.hpp"
#include "montgomery/product.hpp"

namespace sidh::detail {

template <class Prime>
struct InterleavedProducts : InterleavedProduct<Prime>,
                             InterleavedComplexProduct<Prime>,
                             InterleavedComplexSquare<Prime> {};

}  // namespace sidh::detail
