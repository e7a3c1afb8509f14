// Non-negative integers of any length, for public values.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "digits.hpp"
#include "hash.hpp"
#include "limbs.hpp"
#include "result.hpp"
#include "scalar.hpp"
#include "text.hpp"
#include "word_divisor.hpp"

namespace sidh {

/// An integer that owns its digits and converts to a Scalar. The arithmetic is schoolbook, its time depends
/// on the values, and nothing is wiped. A negative result or a zero divisor throws std::invalid_argument.
class Natural {
  using Limb = detail::Limb;

 public:
  using Temporary = detail::Temporary<Natural>;

  Natural() = default;

  template <std::integral Integer>
  Natural(Integer value) : words_{static_cast<Limb>(value)} {  // NOLINT(*-signed-char-misuse,cert-str34-c)
    static_cast<void>(Scalar{value});                          // which refuses a negative or a wider one
    trim();
  }

  explicit Natural(const Scalar& value) : words_(detail::divide_rounding_up(value.size(), 64)) {
    for (std::size_t i = 0; i < value.size(); ++i) detail::deposit_bits(words_, i, value.bit(i).mask() & 1);
    trim();
  }

  /// From little-endian words, faster than through a Scalar.
  static Natural from_words(std::span<const Limb> words) {
    Natural result;
    result.words_.assign(words.begin(), words.end());
    result.trim();
    return result;
  }

  /// Decimal, or hexadecimal after 0x, between blanks. Anything else is malformed_text.
  static Result<Natural> parse(std::string_view text);

  /// Little-endian, with no leading zero.
  [[nodiscard]] const std::vector<Limb>& words() const& SIDH_DETAIL_VIEWED { return words_; }
  [[nodiscard]] std::vector<Limb> words() const&& { return words_; }
  operator std::span<const Limb>() const& SIDH_DETAIL_VIEWED { return words_; }
  operator std::span<const Limb>() const&& = delete;

  [[nodiscard]] std::size_t bit_length() const { return detail::bit_length_vartime(words_); }

  [[nodiscard]] Natural pow(std::size_t exponent) const {
    Natural result = 1;
    for (std::size_t bit = std::bit_floor(exponent); bit > 0; bit /= 2) {
      result = result * result;
      if ((exponent & bit) != 0) result = result * *this;
    }
    return result;
  }

  friend Natural operator+(const Natural& a, const Natural& b) {
    if (a.words_.size() < b.words_.size()) return b + a;
    return written(a.words_.size() + 1, [&](Out sum) { sum.back() = detail::digits::add(sum, a, b); });
  }

  friend Natural operator-(const Natural& a, const Natural& b) {
    if (a < b) detail::fail<std::invalid_argument>("A Natural cannot be negative.");
    return written(a.words_.size(), [&](Out difference) { detail::digits::subtract(difference, a, b); });
  }

  friend Natural operator*(const Natural& a, const Natural& b) {
    return written(a.words_.size() + b.words_.size(),
                   [&](Out product) { detail::digits::multiply(product, a, b); });
  }

  friend Natural operator/(const Natural& a, const Natural& b) { return divide_vartime(a, b).first; }
  friend Natural operator%(const Natural& a, const Natural& b) { return divide_vartime(a, b).second; }

  friend Natural operator<<(const Natural& a, std::size_t bits) {
    return written(a.words_.size() + bits / 64 + 1,
                   [&](Out result) { detail::digits::shift_left(result, a, bits); });
  }

  friend Natural operator>>(Natural a, std::size_t bits) {
    detail::shift_right_in_place(a.words_, std::min<std::size_t>(bits, a.bit_length()));
    a.trim();
    return a;
  }

  friend Natural& operator+=(Natural& a, const Natural& b) { return a = a + b; }
  friend Natural& operator-=(Natural& a, const Natural& b) { return a = a - b; }
  friend Natural& operator*=(Natural& a, const Natural& b) { return a = a * b; }
  friend Natural& operator/=(Natural& a, const Natural& b) { return a = a / b; }
  friend Natural& operator%=(Natural& a, const Natural& b) { return a = a % b; }

  friend bool operator==(const Natural& a, const Natural& b) { return a.words_ == b.words_; }
  friend std::strong_ordering operator<=>(const Natural& a, const Natural& b) {
    return detail::digits::compare(a, b);
  }

  /// In decimal. Each pass over the words gives 19 digits.
  [[nodiscard]] std::string to_string() const {
    constexpr detail::WordDivisor divisor{10'000'000'000'000'000'000U};
    std::string text;
    for (Natural rest = *this; !rest.words_.empty(); rest.trim()) {
      Limb digits = divisor.divide_vartime(rest.words_);
      for (int count = 0; count < 19; ++count, digits /= 10) text += static_cast<char>('0' + digits % 10);
    }
    while (text.ends_with('0')) text.pop_back();
    std::reverse(text.begin(), text.end());
    return text.empty() ? "0" : text;
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const Natural& n) {
    return out << n.to_string();
  }

  [[nodiscard]] std::size_t hash(detail::HashKey /*key*/) const { return detail::hash_of_words(words_); }

 private:
  using Out = detail::digits::Out;

  template <class Write>
  static Natural written(std::size_t count, Write write) {
    Natural result;
    result.words_.resize(count);
    write(result.words_);
    result.trim();
    return result;
  }

  void trim() { words_.resize(detail::digits::length(words_)); }

  /// The quotient and the remainder.
  static std::pair<Natural, Natural> divide_vartime(const Natural& a, const Natural& divisor) {
    if (divisor.words_.empty()) detail::fail<std::invalid_argument>("A Natural cannot be divided by zero.");
    if (a < divisor) return {0, a};
    Natural quotient;
    Natural remainder = written(a.words_.size() + 1, [&](Out rest) {
      std::copy_n(a.words_.data(), a.words_.size(), rest.data());
      quotient = written(rest.size() - divisor.words_.size(),
                         [&](Out out) { detail::digits::divide(out, rest, divisor); });
    });
    return {std::move(quotient), std::move(remainder)};
  }

  std::vector<Limb> words_;
};

namespace detail {

inline std::uint32_t remainder_vartime(std::span<const Limb> n, std::uint32_t divisor) {
  const WordDivisor multiple{Limb{divisor} << std::countl_zero(Limb{divisor})};
  return static_cast<std::uint32_t>(multiple.remainder_vartime(n) % divisor);
}

/// The next number of a text, if one is next.
inline std::optional<Natural> read_natural(TextReader& reader) {
  auto [base, digits] = reader.take_numeral();
  if (digits.empty()) return std::nullopt;
  Natural value;
  while (!digits.empty()) {
    const std::string_view word_digits = digits.substr(0, 15);
    Limb word = 0;
    for (const char digit : word_digits)
      word = word * base + static_cast<Limb>(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
    value = value * power<1>(base, word_digits.size())[0] + word;
    digits.remove_prefix(word_digits.size());
  }
  return value;
}

}  // namespace detail

inline Result<Natural> Natural::parse(std::string_view text) {
  detail::TextReader reader{text};
  reader.take({"+"});
  auto value = detail::read_natural(reader);
  if (!value || !reader.at_end()) return Error::malformed_text;
  return *std::move(value);
}

}  // namespace sidh
