// Many operations at once: keys, agreements and KEMs by sidh::Batch, and isogenies by sidh::isogeny_chains().
#pragma once

#include "sidh.hpp"

#if SIDH_DETAIL_CXX20
#include "batch/batch.hpp"
#include "batch/chains.hpp"
#endif
