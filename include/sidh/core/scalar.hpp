// Multipliers and exponents of any length.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "limbs.hpp"
#include "result.hpp"

namespace sidh {

/// A non-negative integer, as a function takes it: a machine integer, or a view of little-endian
/// bytes or 64-bit words, which must outlive the call. The time that a ladder takes depends on
/// the length, size(), and not on the value.
class Scalar {
 public:
  template <std::integral Integer>
  constexpr Scalar(Integer value) : word_{static_cast<std::uint64_t>(value)}, size_{8 * sizeof value} {
    static_assert(sizeof value <= sizeof word_, "Pass an integer of more than 64 bits as bytes or words.");
    if constexpr (std::is_signed_v<Integer>) {
      if (value < 0) detail::fail<std::invalid_argument>("A scalar cannot be negative.");
    }
  }

  template <std::convertible_to<std::span<const std::uint8_t>> Bytes>
  constexpr Scalar(const Bytes& bytes) : bytes_{bytes}, size_{8 * bytes_.size()} {}

  template <std::convertible_to<std::span<const std::uint64_t>> Words>
  constexpr Scalar(const Words& words) : words_{words}, size_{64 * words_.size()} {}

  /// The length in bits, leading zeros included.
  [[nodiscard]] constexpr std::size_t size() const { return size_; }

  /// Bit `index`, counted from the lowest; zero past the end.
  constexpr Choice bit(std::size_t index) const {
    if (index >= size_) return {};
    if (!bytes_.empty()) return Choice::from_bit(std::uint64_t{bytes_[index / 8]} >> (index % 8));
    return Choice::from_bit((words_.empty() ? word_ : words_[index / 64]) >> (index % 64));
  }

  /// The value modulo 2^bits.
  [[nodiscard]] constexpr Scalar truncated(std::size_t bits) const {
    Scalar result = *this;
    if (bits < size_) result.size_ = bits;
    return result;
  }

  /// The same value without its leading zeros.
  [[nodiscard]] constexpr Scalar trimmed_vartime() const {
    std::size_t bits = size_;
    while (bits > 0 && bit(bits - 1).mask() == 0) --bits;
    return truncated(bits);
  }

 private:
  std::span<const std::uint8_t> bytes_;
  std::span<const std::uint64_t> words_;
  std::uint64_t word_ = 0;
  std::size_t size_;
};

}  // namespace sidh
