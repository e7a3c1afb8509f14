// sidh::Sqisign: the signature scheme SQIsign 3.0, with its three primes. It is not audited.
#pragma once

#include "quaternion.hpp"

#if SIDH_DETAIL_CXX20
#include "params/sqisign_324.hpp"
#include "params/sqisign_500.hpp"
#include "params/sqisign_664.hpp"
#include "sqisign/scheme.hpp"
#endif
