// The tag of constructors and functions that skip a check.
#pragma once

namespace sidh::detail {

/// Builds a value whose invariant the caller vouches for.
struct Unchecked {};

}  // namespace sidh::detail
