// Compressed public keys and compressed SIKE, for any set on the degrees 2 and 3.
#pragma once

#include "sidh.hpp"

#if SIDH_DETAIL_CXX20
#include "compression/compress.hpp"
#include "compression/compressed_kem.hpp"
#include "compression/decompress.hpp"
#endif
