// The version, the language level and what the build may assume about the machine.
#pragma once

#define SIDH_VERSION_MAJOR 1
#define SIDH_VERSION_MINOR 1
#define SIDH_VERSION_PATCH 0
#define SIDH_VERSION_STRING "1.1.0"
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

#if defined(__aarch64__) && defined(__LP64__) && !defined(SIDH_FORCE_PORTABLE)
#define SIDH_DETAIL_AARCH64 1
#else
#define SIDH_DETAIL_AARCH64 0
#endif

// Marks a function that is built for another processor than its callers, which must pass it exactly
// the arguments that it declares. With noinline alone, g++ may clone it and turn a pointer to a vector
// into the vector itself, which the two sides would then look for in different places.
#if __has_cpp_attribute(gnu::noipa)
#define SIDH_DETAIL_BOUNDARY gnu::noipa
#else
#define SIDH_DETAIL_BOUNDARY gnu::noinline
#endif

// Marks an argument, or after a member function its object, that the result points into. Clang then
// warns if the result outlives it.
#if __has_cpp_attribute(clang::lifetimebound)
#define SIDH_DETAIL_VIEWED [[clang::lifetimebound]]
#else
#define SIDH_DETAIL_VIEWED
#endif
