// Quaternions, their orders and ideals, and the Deuring correspondence between ideals and isogenies.
#pragma once

#include "surface.hpp"

#if SIDH_DETAIL_CXX20
#include "deuring/deuring.hpp"
#endif
