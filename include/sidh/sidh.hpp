// sidh: supersingular isogenies, generic over the prime.
// SIDH and SIKE have been broken since 2022. This library is for research and teaching.
//
// This header has everything but dimension two (<sidh/surface.hpp>), compression (<sidh/compression.hpp>),
// batches (<sidh/batch.hpp>), quaternions (<sidh/quaternion.hpp>), SQIsign (<sidh/sqisign.hpp>) and CTIDH
// (<sidh/ctidh.hpp>). Add a prime or a parameter set, such as <sidh/params/p751.hpp>. For BigMont and the
// hybrid, <sidh/bigmont.hpp> adds their set.
#pragma once

#include "core/config.hpp"

#if SIDH_DETAIL_CXX20
#include "curve/curve_point.hpp"
#include "curve/elligator.hpp"
#include "curve/entangled_basis.hpp"
#include "curve/full_point.hpp"
#include "curve/isomorphism.hpp"
#include "curve/print.hpp"
#include "curve/supersingular.hpp"
#include "curve/supersingular_curve.hpp"
#include "curve/torsion.hpp"
#include "curve/weierstrass.hpp"
#include "field/counting.hpp"
#include "field/fp2.hpp"
#include "isogeny/chain.hpp"
#include "isogeny/images.hpp"
#include "isogeny/neighbours.hpp"
#include "isogeny/smooth_chain.hpp"
#include "pairing/decomposition.hpp"
#include "pairing/secret_log.hpp"
#include "pairing/smooth_basis.hpp"
#include "protocol/ecdh.hpp"
#include "protocol/exchange.hpp"
#include "protocol/hybrid.hpp"
#include "protocol/identification.hpp"
#include "protocol/kem.hpp"
#include "protocol/pke.hpp"
#endif
