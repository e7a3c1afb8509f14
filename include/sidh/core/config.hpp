// The version, the language level and what the build may assume about the machine.
#pragma once

#define SIDH_VERSION_MAJOR 1
#define SIDH_VERSION_MINOR 0
#define SIDH_VERSION_PATCH 0
#define SIDH_VERSION_STRING "1.0.0"
/// For comparisons in #if: 10000 major + 100 minor + patch.
#define SIDH_VERSION (SIDH_VERSION_MAJOR * 10000 + SIDH_VERSION_MINOR * 100 + SIDH_VERSION_PATCH)

// The entry headers test this, so that an older compiler reports one error and not hundreds.
#if __cplusplus >= 202002L
#define SIDH_DETAIL_CXX20 1
#else
#define SIDH_DETAIL_CXX20 0
#error "sidh needs C++20: compile with -std=c++20 or later"
#endif

#if defined(__x86_64__) && defined(__LP64__) && !defined(SIDH_FORCE_PORTABLE)
#define SIDH_DETAIL_X86_64 1
#else
#define SIDH_DETAIL_X86_64 0
#endif

// Unoptimised, the IFMA kernels spread secrets over more stack than an operation overwrites.
#if SIDH_DETAIL_X86_64 && defined(__OPTIMIZE__) && !defined(SIDH_FORCE_ADX)
#define SIDH_DETAIL_IFMA 1
#else
#define SIDH_DETAIL_IFMA 0
#endif
