// Dimension two: (2^e, 2^e)-isogenies from a product of two curves, and Kani's lemma.
#pragma once

#include "sidh.hpp"

#if SIDH_DETAIL_CXX20
#include "surface/chain.hpp"
#include "surface/kani.hpp"
#endif
