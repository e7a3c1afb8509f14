// sidh::product_chain: (2^e, 2^e)-isogenies between products of two curves.
#pragma once

#include "sidh.hpp"

#if SIDH_DETAIL_CXX20
#include "surface/leg.hpp"
#endif
