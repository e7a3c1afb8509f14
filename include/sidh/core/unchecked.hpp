// The tags of functions that skip a check.
#pragma once

namespace sidh {

/// Asks for the faster form of a function, which trusts its caller with one check.
struct unchecked_t {
  explicit unchecked_t() = default;
};
inline constexpr unchecked_t unchecked{};

namespace detail {

/// Builds a value whose invariant the library vouches for.
struct Unchecked {};

}  // namespace detail
}  // namespace sidh
