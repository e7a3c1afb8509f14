// sidh::Batch: many key generations, agreements, encapsulations or decapsulations at once.
#pragma once

#include "sidh.hpp"

#if SIDH_DETAIL_CXX20
#include "batch/batch.hpp"
#endif
