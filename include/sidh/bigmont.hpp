// sidh::BigMont and sidh::Hybrid, with the parameters that they run on.
#pragma once

#include "sidh.hpp"

#if SIDH_DETAIL_CXX20
#include "params/p751.hpp"
#include "params/p751_cln.hpp"
#endif
