// The shape that every key, ciphertext and message shares.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "../core/result.hpp"
#include "../core/secret.hpp"
#include "../curve/curve.hpp"

namespace sidh::detail {

using Bytes = std::span<const std::uint8_t>;

/// Writes the parts one after another into `out`, which they fill exactly.
inline void join(std::span<std::uint8_t> out, std::initializer_list<Bytes> parts) {
  auto position = out.begin();
  for (const Bytes part : parts) position = std::copy_n(part.data(), part.size(), position);
}

/// The bytes of a T, whose check() judges bytes of the right length.
/// A T exists only if that check has passed, or if the library made it.
template <class T, std::size_t Size>
class PublicValue {
 public:
  using Temporary = detail::Temporary<T>;
  static constexpr std::size_t size = Size;

  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): T inherits it
  PublicValue(Unchecked /*tag*/, std::initializer_list<Bytes> parts) {
    join(bytes_, parts);
    declassify(bytes_);
  }

  static Result<T> from_bytes(Bytes bytes) {
    if (bytes.size() != size) return Error::wrong_length;
    if (const auto checked = T::check(Unchecked{}, bytes); !checked) return checked.error();
    return T{Unchecked{}, {bytes}};
  }

  [[nodiscard]] std::span<const std::uint8_t, Size> bytes() const& SIDH_DETAIL_VIEWED { return bytes_; }
  [[nodiscard]] auto bytes() const&& { return KeptSpan<std::uint8_t, Size>{bytes_}; }

  friend bool operator==(const T& a, const T& b) { return a.bytes_ == b.bytes_; }

  /// By default, the length is all that is checked.
  static Result<void> check(Unchecked /*tag*/, Bytes /*bytes*/) { return {}; }

 private:
  std::array<std::uint8_t, Size> bytes_{};
};

/// The same for a secret: it moves, wipes itself and compares in constant time.
template <class T, std::size_t Size>
class SecretValue {
 public:
  using Temporary = detail::Temporary<T>;
  static constexpr std::size_t size = Size;

  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): T inherits it
  SecretValue(Unchecked /*tag*/, std::initializer_list<Bytes> parts) { join(bytes_.writable(), parts); }

  /// A key that carries its public key computes that again, and is mismatched_key if the two differ.
  static Result<T> from_bytes(Bytes bytes) {
    auto value = from_bytes(bytes, unchecked);
    if constexpr (requires { T::is_consistent(Unchecked{}, bytes); }) {
      const auto is_consistent = [&] { return T::is_consistent(Unchecked{}, bytes); };
      if (value && !with_burnt_stack<4096 + 32 * Size>(is_consistent)) return Error::mismatched_key;
    }
    return value;
  }

  /// Checks only the form of each part.
  static Result<T> from_bytes(Bytes bytes, unchecked_t /*tag*/) {
    return with_burnt_stack<4096 + 32 * Size>([&]() -> Result<T> {
      if (bytes.size() != size) return Error::wrong_length;
      if (const auto checked = T::check(Unchecked{}, bytes); !checked) return checked.error();
      return T{Unchecked{}, {bytes}};
    });
  }

  [[nodiscard]] std::span<const std::uint8_t, Size> bytes() const& SIDH_DETAIL_VIEWED {
    return bytes_.bytes();
  }
  [[nodiscard]] auto bytes() const&& { return KeptSpan<std::uint8_t, Size>{bytes_.bytes()}; }

  friend bool operator==(const T& a, const T& b) { return equal_bytes(a.bytes(), b.bytes()).reveal(); }

  static Result<void> check(Unchecked /*tag*/, Bytes /*bytes*/) { return {}; }

 private:
  SecretBytes<Size> bytes_;
};

/// Whether `bytes` is a row of canonical elements of F.
template <class F>
Result<void> check_elements(Bytes bytes) {
  for (; !bytes.empty(); bytes = bytes.subspan(F::size)) {
    if (!F::from_bytes(bytes.first(F::size))) return Error::not_canonical;
  }
  return {};
}

/// Element `index` of a row that has been checked.
template <class F>
F element_at(Bytes bytes, std::size_t index = 0) {
  return *F::from_bytes(bytes.subspan(index * F::size, F::size));
}

/// A value that is public by design. Reading its bytes back gives the one representation that the
/// value alone decides; the limbs that came in may also show how it was computed.
template <class F>
F declassified(const F& value) {
  auto bytes = value.to_bytes();
  declassify(bytes);
  return element_at<F>(bytes);
}

}  // namespace sidh::detail
