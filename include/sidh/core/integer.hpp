// Integers with a sign.
#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "digits.hpp"
#include "natural.hpp"
#include "poll.hpp"
#include "small_buffer.hpp"
#include "unchecked.hpp"

namespace sidh {

/// It holds 3584 bits in place, and takes the heap only for more. So nothing ever wraps around: past
/// most_bits it throws std::overflow_error, and a zero divisor throws std::invalid_argument. `/` and `>>`
/// round towards zero. The time depends on the values.
class Integer {
  using Limb = detail::Limb;
  using Out = detail::digits::Out;

 public:
  static constexpr std::size_t most_bits = std::size_t{1} << 20;

  Integer() {}  // NOLINT(*-use-equals-default): that would have Integer{} write all its room

  template <std::integral Word>
  Integer(Word value) : size_{value != 0}, is_negative_{value < Word{1} && value != 0} {
    static_assert(sizeof value <= sizeof(Limb), "Pass an integer of more than 64 bits as a Natural.");
    const auto word = static_cast<Limb>(value);  // NOLINT(*-signed-char-misuse,cert-str34-c)
    buffer_.data()[0] = is_negative_ ? 0 - word : word;
  }

  Integer(const Natural& value) { assign(value, false); }

  Integer(const Integer& other) { assign(other.view(), other.is_negative_); }
  Integer(Integer&& other) noexcept { *this = std::move(other); }
  ~Integer() = default;

  Integer& operator=(const Integer& other) {
    if (this != &other) assign(other.view(), other.is_negative_);
    return *this;
  }

  Integer& operator=(Integer&& other) noexcept {
    if (this == &other || !other.buffer_.is_on_heap()) return *this = other;  // NOLINT(*-assign-operator)
    buffer_.take(other.buffer_);
    size_ = std::exchange(other.size_, 0);
    is_negative_ = std::exchange(other.is_negative_, false);
    return *this;
  }

  /// What Natural::parse() reads, perhaps after a minus sign.
  static Result<Integer> parse(std::string_view text) {
    detail::TextReader reader{text};
    const bool has_minus = !reader.take({"+"}) && reader.take_minus();
    const auto value = detail::read_natural(reader);
    if (!value || !reader.at_end()) return Error::malformed_text;
    return has_minus ? -Integer{*value} : Integer{*value};
  }

  [[nodiscard]] bool is_negative() const { return is_negative_; }
  [[nodiscard]] bool is_odd() const { return size_ > 0 && view()[0] % 2 == 1; }
  [[nodiscard]] Natural magnitude() const { return Natural::from_words(view()); }

  /// Of the magnitude.
  [[nodiscard]] std::size_t bit_length() const { return detail::bit_length_vartime(view()); }

  friend Integer operator-(const Integer& a) {
    Integer negative;
    negative.assign(a.view(), !a.is_negative_);
    return negative;
  }
  friend Integer operator+(const Integer& a, const Integer& b) { return sum(a, b, b.is_negative_); }
  friend Integer operator-(const Integer& a, const Integer& b) { return sum(a, b, !b.is_negative_); }

  [[gnu::noinline]] friend Integer operator*(const Integer& a, const Integer& b) {
    if (a.size_ + b.size_ > 64) detail::count_word_products(a.size_ * b.size_);
    return written({}, a.size_ + b.size_, a.is_negative_ != b.is_negative_,
                   [&](Out product) { detail::digits::multiply(product, a.view(), b.view()); });
  }

  friend Integer operator/(const Integer& a, const Integer& b) {
    Integer remainder;
    return divide({}, a, b, remainder);
  }

  /// It has the sign of a.
  friend Integer operator%(const Integer& a, const Integer& b) {
    Integer remainder;
    divide({}, a, b, remainder);
    return remainder;
  }

  [[gnu::noinline]] friend Integer operator<<(const Integer& a, std::size_t bits) {
    if (a.size_ == 0) return a;
    return written({}, a.size_ + bits / 64 + 1, a.is_negative_,
                   [&](Out result) { detail::digits::shift_left(result, a.view(), bits); });
  }

  [[gnu::noinline]] friend Integer operator>>(const Integer& a, std::size_t bits) {
    return written({}, a.size_ - std::min<std::size_t>(a.size_, bits / 64), a.is_negative_, [&](Out result) {
      for (std::size_t i = 0; i < result.size(); ++i)
        result[i] = detail::extract_bits(a.view(), 64 * i + bits, 64);
    });
  }

  friend Integer& operator+=(Integer& a, const Integer& b) { return a = a + b; }
  friend Integer& operator-=(Integer& a, const Integer& b) { return a = a - b; }
  friend Integer& operator*=(Integer& a, const Integer& b) { return a = a * b; }
  friend Integer& operator/=(Integer& a, const Integer& b) { return a = a / b; }
  friend Integer& operator%=(Integer& a, const Integer& b) { return a = a % b; }

  friend bool operator==(const Integer& a, const Integer& b) { return std::is_eq(a <=> b); }
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    if (a.is_negative_ != b.is_negative_)
      return a.is_negative_ ? std::strong_ordering::less : std::strong_ordering::greater;
    return a.is_negative_ ? detail::digits::compare(b.view(), a.view())
                          : detail::digits::compare(a.view(), b.view());
  }

  /// In decimal.
  [[nodiscard]] std::string to_string() const { return (is_negative_ ? "-" : "") + magnitude().to_string(); }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const Integer& n) {
    return out << n.to_string();
  }

  [[nodiscard]] std::size_t hash(detail::HashKey /*key*/) const {
    return detail::hash_of_words(view()) + (is_negative_ ? 1 : 0);
  }

  // The rest are for the library, which must keep secrets out of a Natural: that is never wiped.

  /// Of the magnitude, little-endian and with no leading zero.
  [[nodiscard]] std::span<const Limb> words(detail::Unchecked /*tag*/) const SIDH_DETAIL_VIEWED {
    return view();
  }

  /// write(words) fills that many words.
  template <class Write>
  static Integer written(detail::Unchecked /*tag*/, std::size_t count, bool is_negative, Write write) {
    Integer result;
    write(result.room_for(count));
    result.settle(count, is_negative);
    return result;
  }

  /// The quotient. `remainder` is neither operand.
  [[gnu::noinline]] static Integer divide(detail::Unchecked tag, const Integer& a, const Integer& b,
                                          Integer& remainder) {
    if (b.size_ == 0) detail::fail<std::invalid_argument>("An Integer cannot be divided by zero.");
    const Out rest = remainder.room_for(a.size_ + 1);
    *std::copy_n(a.view().data(), a.view().size(), rest.data()) = 0;
    Integer quotient = written(tag, rest.size() - std::min<std::size_t>(rest.size(), b.size_),
                               a.is_negative_ != b.is_negative_,
                               [&](Out out) { detail::digits::divide(out, rest, b.view()); });
    remainder.settle(std::min<std::size_t>(a.size_, b.size_), a.is_negative_);
    return quotient;
  }

 private:
  [[nodiscard]] std::span<const Limb> view() const { return {buffer_.data(), size_}; }

  [[noreturn, gnu::noinline]] static void overflow() {
    detail::fail<std::overflow_error>("An Integer cannot have more than 2^20 bits.");
  }

  /// A result may be given a word more than it turns out to need.
  Out room_for(std::size_t count) {
    if (count > most_bits / 64 + 1) overflow();
    buffer_.make_room(count);
    return {buffer_.data(), count};
  }

  /// After that many words have been written.
  void settle(std::size_t count, bool is_negative) {
    size_ = detail::digits::length({buffer_.data(), count});
    if (size_ > most_bits / 64) overflow();
    is_negative_ = is_negative && size_ > 0;
  }

  [[gnu::noinline]] void assign(std::span<const Limb> words, bool is_negative) {
    const Out out = room_for(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) detail::store_limb(out.data(), i, words[i]);
    settle(words.size(), is_negative);
  }

  /// With the sign that is given for b.
  [[gnu::noinline]] static Integer sum(const Integer& a, const Integer& b, bool b_is_negative) {
    const bool b_leads = std::is_lt(detail::digits::compare(a.view(), b.view()));
    const auto larger = (b_leads ? b : a).view();
    const auto smaller = (b_leads ? a : b).view();
    return written({}, larger.size() + 1, b_leads ? b_is_negative : a.is_negative_, [&](Out out) {
      out.back() = a.is_negative_ == b_is_negative ? detail::digits::add(out, larger, smaller)
                                                   : detail::digits::subtract(out, larger, smaller);
    });
  }

  std::size_t size_ = 0;
  bool is_negative_ = false;
  detail::SmallBuffer<56> buffer_;
};

}  // namespace sidh
