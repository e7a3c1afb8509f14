// Multipliers and exponents of any length.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "limbs.hpp"
#include "result.hpp"
#include "secret.hpp"

namespace sidh {
namespace detail {

template <class T>
concept ByteDigits = std::convertible_to<T, std::span<const std::uint8_t>>;

template <class T>
concept DigitSource = ByteDigits<T> || std::convertible_to<T, std::span<const std::uint64_t>>;

/// A span, or the like.
template <class T>
concept DigitView = DigitSource<T> && std::ranges::enable_borrowed_range<T>;

/// A container, whose digits die with it.
template <class T>
concept DigitOwner = DigitSource<T> && !DigitView<T>;

template <DigitSource T>
using DigitSpan = std::span<const std::conditional_t<ByteDigits<T>, std::uint8_t, std::uint64_t>>;

/// Little-endian bytes on the heap, wiped when they go. A Scalar may be constexpr, which rules out a
/// SecretVector. A move copies too, so that a Scalar keeps its value when it is moved from.
class CopiedDigits {  // NOLINT(*-special-member-functions)
 public:
  constexpr CopiedDigits() = default;

  template <class Digit>
  constexpr explicit CopiedDigits(std::span<const Digit> digits) : size_{digits.size_bytes()} {
    if (size_ > 0) bytes_ = new std::uint8_t[size_];
    for (std::size_t i = 0; i < size_; ++i)
      bytes_[i] = static_cast<std::uint8_t>(digits[i / sizeof(Digit)] >> (8 * (i % sizeof(Digit))));
  }

  constexpr CopiedDigits(const CopiedDigits& other) : CopiedDigits{other.bytes()} {}
  constexpr CopiedDigits& operator=(CopiedDigits other) {
    std::swap(bytes_, other.bytes_);
    std::swap(size_, other.size_);
    return *this;
  }
  constexpr ~CopiedDigits() {
    if (size_ == 0) return;
    if (!std::is_constant_evaluated()) wipe(bytes_, size_);
    delete[] bytes_;
  }

  [[nodiscard]] constexpr std::span<const std::uint8_t> bytes() const { return {bytes_, size_}; }
  [[nodiscard]] constexpr std::size_t bits() const { return 8 * size_; }

 private:
  std::uint8_t* bytes_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace detail

/// A non-negative integer, as a function takes it: a machine integer, or little-endian bytes or
/// 64-bit words. It copies a temporary container, and is a view of any other digits, which must
/// outlive it. The time that a ladder takes depends on the length, size(), and not on the value.
class Scalar {
 public:
  template <std::integral Integer>
  constexpr Scalar(Integer value) : word_{static_cast<std::uint64_t>(value)}, size_{8 * sizeof value} {
    static_assert(sizeof value <= sizeof word_, "Pass an integer of more than 64 bits as bytes or words.");
    if constexpr (std::is_signed_v<Integer>) {
      if (value < 0) detail::fail<std::invalid_argument>("A scalar cannot be negative.");
    }
  }

  template <detail::DigitView View>
  constexpr Scalar(View view SIDH_DETAIL_VIEWED) : size_{8 * detail::DigitSpan<View>(view).size_bytes()} {
    if constexpr (detail::ByteDigits<View>) {
      bytes_ = view;
    } else {
      words_ = view;
    }
  }

  template <detail::DigitOwner Owner>
  constexpr Scalar(const Owner& owner SIDH_DETAIL_VIEWED) : Scalar{detail::DigitSpan<Owner>(owner)} {}

  template <detail::DigitOwner Owner>
  constexpr Scalar(const Owner&& temporary)
      : copy_{detail::DigitSpan<Owner>(temporary)}, size_{copy_.bits()} {}

  /// The length in bits, leading zeros included.
  [[nodiscard]] constexpr std::size_t size() const { return size_; }

  /// Bit `index`, counted from the lowest; zero past the end.
  constexpr Choice bit(std::size_t index) const {
    if (index >= size_) return {};
    const auto bytes = bytes_.empty() ? copy_.bytes() : bytes_;
    if (!bytes.empty()) return Choice::from_bit(std::uint64_t{bytes[index / 8]} >> (index % 8));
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
  // At most one of these four holds the value.
  std::span<const std::uint8_t> bytes_;
  std::span<const std::uint64_t> words_;
  detail::CopiedDigits copy_;
  std::uint64_t word_ = 0;
  std::size_t size_;
};

}  // namespace sidh
