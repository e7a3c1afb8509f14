// Reading a fuzzer's bytes as choices and values.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../support/expect.hpp"

namespace sidh::test {

/// Reads zeros once the bytes run out.
class Input {
 public:
  explicit Input(std::span<const std::uint8_t> bytes) : rest_{bytes} {}

  std::uint8_t byte() {
    if (rest_.empty()) return 0;
    const std::uint8_t first = rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }

  /// Calls one of the functions with this input.
  template <class... Functions>
  void choose(Functions... functions) {
    const std::size_t chosen = byte() % sizeof...(Functions);
    std::size_t index = 0;
    ((index++ == chosen ? functions(*this) : void()), ...);
  }

  /// The rest of the input, of any length, or else an honest encoding with some bytes changed. Random
  /// bytes alone would seldom get past a decoder's first check.
  std::vector<std::uint8_t> forgery_of(std::span<const std::uint8_t> honest) {
    if (byte() % 4 == 3) return {rest_.begin(), rest_.end()};
    std::vector forged(honest.begin(), honest.end());
    while (!rest_.empty()) {
      const std::size_t low = byte();
      const std::size_t position = (low + 256 * std::size_t{byte()}) % forged.size();
      const std::size_t run = std::min<std::size_t>(1 + byte(), forged.size() - position);
      std::ranges::fill(std::span{forged}.subspan(position, run), byte());
    }
    return forged;
  }

 private:
  std::span<const std::uint8_t> rest_;
};

/// Decodes a forgery of `honest`. Whatever is accepted must encode to the same bytes.
template <class T>
auto decode_forgery(Input& input, const T& honest) {
  const auto bytes = input.forgery_of(honest.bytes());
  auto decoded = T::from_bytes(bytes);
  if (decoded) expect(same(decoded->bytes(), bytes), "each value has one encoding");
  return decoded;
}

}  // namespace sidh::test
