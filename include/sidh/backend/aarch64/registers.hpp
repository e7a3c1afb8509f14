// The registers that the assembly in this folder uses, and its rules.
//
// Registers have fixed names, because an asm statement takes at most 30 operands:
//
//   x6 to x17               the *accumulator*, a number of up to twelve limbs
//   x5, x19 to x28, x30     the *factor*, another
//   x4                      half of a word product; with x5, two limbs on their way from memory
//   x0 to x3                left to the compiler, for the operands
//
// - Nothing touches sp, the frame pointer x29, or x18, which macOS reserves. The compiler saves the
//   registers and describes the frame, so there are no unwind directives.
// - One text serves ELF and Mach-O: labels are numbers, and each instruction has a line to itself,
//   because a semicolon begins a comment on macOS.
// - Macros and symbols share a file with the user's, so each has the prefix sidh_. Comments leave it out.
// - Only counts of rows reach a branch, and no limb reaches an address.
#pragma once

#include <cstddef>

#include "../../core/config.hpp"

// Clang checks these names even in a template that is never used, so other processors get none.
#if SIDH_DETAIL_AARCH64
#define SIDH_DETAIL_X4_TO_X16 \
  "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15", "x16"
#define SIDH_DETAIL_CALLEE_SAVED "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30"
/// A sum has no factor, so its caller saves nothing.
#define SIDH_DETAIL_SUM_CLOBBERS SIDH_DETAIL_X4_TO_X16, "x17", "cc", "memory"
/// A band is at most eleven limbs wide, which leaves x17 for a fifth operand.
#define SIDH_DETAIL_BAND_CLOBBERS SIDH_DETAIL_X4_TO_X16, SIDH_DETAIL_CALLEE_SAVED, "cc", "memory"
#define SIDH_DETAIL_ALL_CLOBBERS SIDH_DETAIL_BAND_CLOBBERS, "x17"
#else
#define SIDH_DETAIL_SUM_CLOBBERS "memory"
#define SIDH_DETAIL_BAND_CLOBBERS "memory"
#define SIDH_DETAIL_ALL_CLOBBERS "memory"
#endif

namespace sidh::detail {

/// The limbs in the accumulator, and in the factor.
inline constexpr std::size_t aarch64_register_limbs = 12;

}  // namespace sidh::detail
