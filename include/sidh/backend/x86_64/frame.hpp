// How assembly that needs every register still gets memory of its own.
#pragma once

namespace sidh::detail {

/// Makes the compiler give the calling function a frame pointer, and describe its frame by that. The
/// assembly can then lower rsp, and address its own slots from there, while a profiler or a debugger that
/// stops it at any instruction still finds the caller. It never touches rbp.
[[gnu::always_inline]] inline void keep_frame_pointer() {
  __asm__ volatile("" : : "r"(__builtin_frame_address(0)));
}

}  // namespace sidh::detail
