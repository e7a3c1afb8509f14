// Sources of random bytes.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <unistd.h>
#if __has_include(<sys/random.h>)
#include <sys/random.h>
#endif

#include "result.hpp"

namespace sidh {

/// Anything that fills a span with random bytes. It reports a failure by throwing, or by returning
/// false if it returns bool; no key comes out then.
template <class R>
concept RandomSource = std::invocable<R&, std::span<std::uint8_t>>;

/// The operating system's random source. A failure throws std::runtime_error, or aborts.
struct SystemRandom {
  void operator()(std::span<std::uint8_t> out) const {
    constexpr std::size_t most_per_call = 256;
    while (!out.empty()) {
      const std::size_t count = std::min<std::size_t>(out.size(), most_per_call);
      if (::getentropy(out.data(), count) != 0) {
        detail::fail<std::runtime_error>("The system's random source failed.");
      }
      out = out.subspan(count);
    }
  }
};

namespace detail {

template <RandomSource Random>
void draw(Random& random, std::span<std::uint8_t> out) {
  using Returned = std::remove_cvref_t<std::invoke_result_t<Random&, std::span<std::uint8_t>>>;
  if constexpr (std::same_as<Returned, bool>) {
    if (!random(out)) fail<std::runtime_error>("The random source failed.");
  } else {
    // RAND_bytes() fails with 0, and getentropy() succeeds with it. To pass over either would give keys of
    // zeros.
    static_assert(
        std::is_pointer_v<Returned> || !std::is_constructible_v<bool, Returned>,
        "A random source that returns a status must return it as a bool, which is true for success.");
    random(out);
  }
}

}  // namespace detail
}  // namespace sidh
