// Multipliers and exponents of any length.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "limbs.hpp"
#include "result.hpp"
#include "secret.hpp"

namespace sidh {
namespace detail {

template <class T>
concept ByteDigits = std::convertible_to<const T&, std::span<const std::uint8_t>>;

template <class T>
concept WordDigits = !ByteDigits<T> && std::convertible_to<const T&, std::span<const Limb>>;

}  // namespace detail

/// A non-negative integer, as a function takes it: a machine integer, or little-endian bytes or 64-bit words.
/// It has its own copy of the digits, and wipes them. The time that a ladder takes depends on the length,
/// size(), and not on the value.
class Scalar {  // NOLINT(*-special-member-functions): a move copies, so that it leaves the value behind
  using Limb = detail::Limb;

 public:
  template <std::integral Integer>
  constexpr Scalar(Integer value) : Scalar{Bits{8 * sizeof value}} {
    static_assert(sizeof value <= sizeof(Limb), "Pass an integer of more than 64 bits as bytes or words.");
    if constexpr (std::is_signed_v<Integer>) {
      if (value < 0) detail::fail<std::invalid_argument>("A scalar cannot be negative.");
    }
    words()[0] = static_cast<Limb>(value);  // NOLINT(*-signed-char-misuse,cert-str34-c)
  }

  template <detail::ByteDigits Digits>
  constexpr Scalar(const Digits& digits) : Scalar{Bits{8 * std::span<const std::uint8_t>(digits).size()}} {
    const std::span<const std::uint8_t> bytes = digits;
    for (std::size_t i = 0; i < bytes.size(); ++i)
      words()[i / 8] = (i % 8 == 0 ? 0 : words()[i / 8]) | Limb{bytes[i]} << (8 * (i % 8));
  }

  template <detail::WordDigits Digits>
  constexpr Scalar(const Digits& digits) : Scalar{Bits{64 * std::span<const Limb>(digits).size()}} {
    fill_from(std::span<const Limb>(digits).data());
  }

  constexpr Scalar(const Scalar& other) : Scalar{other, other.size_} {}

  constexpr Scalar& operator=(const Scalar& other) {
    if (this != &other) {
      release();
      reserve(other.size_);
      fill_from(other.words());
    }
    return *this;
  }

  constexpr ~Scalar() { release(); }

  /// The length in bits, leading zeros included.
  [[nodiscard]] constexpr std::size_t size() const { return size_; }

  /// Bit `index`, counted from the lowest; zero past the end.
  constexpr Choice bit(std::size_t index) const {
    return index < size_ ? Choice::from_bit(words()[index / 64] >> (index % 64)) : Choice{};
  }

  /// The value modulo 2^bits.
  [[nodiscard]] constexpr Scalar truncated(std::size_t bits) const {
    return {*this, bits < size_ ? bits : size_};
  }

  /// The same value without its leading zeros.
  [[nodiscard]] constexpr Scalar trimmed_vartime() const {
    std::size_t bits = size_;
    while (bits > 0 && bit(bits - 1).mask() == 0) --bits;
    return truncated(bits);
  }

 private:
  /// As long as the generator's largest prime, so that the schemes never allocate.
  static constexpr std::size_t local_words = 48;

  struct Bits {
    std::size_t count;
  };

  // NOLINTNEXTLINE(*-member-init): only the words in use are written, since most scalars are short
  constexpr explicit Scalar(Bits bits) {
    if (std::is_constant_evaluated()) local_ = {};
    reserve(bits.count);
  }

  constexpr Scalar(const Scalar& other, std::size_t bits) : Scalar{Bits{bits}} { fill_from(other.words()); }

  [[nodiscard]] constexpr std::size_t word_count() const { return detail::divide_rounding_up(size_, 64); }
  [[nodiscard]] constexpr Limb* words() { return heap_ != nullptr ? heap_ : local_.data(); }
  [[nodiscard]] constexpr const Limb* words() const { return heap_ != nullptr ? heap_ : local_.data(); }

  constexpr void fill_from(const Limb* source) {
    for (std::size_t i = 0; i < word_count(); ++i) words()[i] = source[i];
  }

  constexpr void reserve(std::size_t bits) {
    if (bits > 64 * local_words) heap_ = new Limb[detail::divide_rounding_up(bits, 64)];
    size_ = bits;
  }

  constexpr void release() {
    if (!std::is_constant_evaluated()) detail::wipe(words(), sizeof(Limb) * word_count());
    if (heap_ == nullptr) return;
    delete[] heap_;
    heap_ = nullptr;
    size_ = 0;
  }

  std::array<Limb, local_words> local_;
  Limb* heap_ = nullptr;  // a SecretVector could not be constexpr
  std::size_t size_ = 0;
};

}  // namespace sidh
