// The version, the language level and what the build may assume about the machine.
#pragma once

#define SIDH_VERSION_MAJOR 1
#define SIDH_VERSION_MINOR 2
#define SIDH_VERSION_PATCH 0
#define SIDH_VERSION_STRING "1.2.0"
/// For comparisons in #if: 10000 major + 100 minor + patch.
#define SIDH_VERSION (SIDH_VERSION_MAJOR * 10000 + SIDH_VERSION_MINOR * 100 + SIDH_VERSION_PATCH)

// The entry headers test this, so that an older compiler reports one error and not hundreds.
#if __cplusplus >= 202002L
#define SIDH_DETAIL_CXX20 1
#else
#define SIDH_DETAIL_CXX20 0
#error "sidh needs C++20: compile with -std=c++20 or later"
#endif

// MemorySanitizer cannot see what assembly stores, and would report it as never written.
#if defined(__has_feature)
#if __has_feature(memory_sanitizer)
#define SIDH_DETAIL_NO_ASSEMBLY
#endif
#endif
#if defined(SIDH_FORCE_PORTABLE) || !defined(__LP64__)
#define SIDH_DETAIL_NO_ASSEMBLY
#endif

#if defined(__x86_64__) && !defined(SIDH_DETAIL_NO_ASSEMBLY)
#define SIDH_DETAIL_X86_64 1
#else
#define SIDH_DETAIL_X86_64 0
#endif

#if defined(__aarch64__) && !defined(SIDH_DETAIL_NO_ASSEMBLY)
#define SIDH_DETAIL_AARCH64 1
#else
#define SIDH_DETAIL_AARCH64 0
#endif

// Unoptimised vector kernels lose to the assembly, and spread secrets over more stack than an operation
// overwrites. So a file at -O0 holds none. The linker keeps any one file's copy of a function, so those that
// choose a kernel lie in an inline namespace, with one name for each kind of file.
#if defined(__OPTIMIZE__)
#define SIDH_DETAIL_VECTORS SIDH_DETAIL_X86_64
#define SIDH_DETAIL_BUILD optimised
#else
#define SIDH_DETAIL_VECTORS 0
#define SIDH_DETAIL_BUILD unoptimised
#endif

// The features of a function that uses AVX-512. These compilers have a flag, -mno-evex512, that takes the
// vectors of 512 bits away unless a function asks for them; earlier and later ones refuse the word.
#if defined(__clang__) ? !defined(__apple_build_version__) && __clang_major__ >= 18 && __clang_major__ <= 21 \
                       : __GNUC__ == 14
#define SIDH_DETAIL_AVX512 "avx512f,evex512"
#else
#define SIDH_DETAIL_AVX512 "avx512f"
#endif

// Marks a function that is built for another processor than its callers, which must pass it exactly
// the arguments that it declares. With noinline alone, g++ may clone it and turn a pointer to a vector
// into the vector itself, which the two sides would then look for in different places.
#if __has_cpp_attribute(gnu::noipa)
#define SIDH_DETAIL_BOUNDARY gnu::noipa
#else
#define SIDH_DETAIL_BOUNDARY gnu::noinline
#endif

// Should a compiler still pass a vector by value between these two, stop the build: the results would be
// wrong.
#if SIDH_DETAIL_X86_64
#define SIDH_DETAIL_BEGIN_VECTOR_CODE \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wpsabi\"")
#else
#define SIDH_DETAIL_BEGIN_VECTOR_CODE _Pragma("GCC diagnostic push")
#endif
#define SIDH_DETAIL_END_VECTOR_CODE _Pragma("GCC diagnostic pop")

// Marks an argument, or after a member function its object, that the result points into. Clang then
// warns if the result outlives it.
#if __has_cpp_attribute(clang::lifetimebound)
#define SIDH_DETAIL_VIEWED [[clang::lifetimebound]]
#else
#define SIDH_DETAIL_VIEWED
#endif
