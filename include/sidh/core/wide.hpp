// 128-bit accumulators, unsigned and signed, for sums of 64-bit products. The unsigned one wraps around.
#pragma once

#include <cstdint>

namespace sidh::detail {

#if defined(__SIZEOF_INT128__)

class Wide {
 public:
  constexpr Wide() = default;
  constexpr explicit Wide(std::uint64_t word) : value_{word} {}

  static constexpr Wide product(std::uint64_t a, std::uint64_t b) {
    Wide result{a};
    result.value_ *= b;
    return result;
  }
  /// (2^64 high + low)/divisor, for high < divisor.
  static constexpr std::uint64_t quotient_vartime(std::uint64_t high, std::uint64_t low,
                                                  std::uint64_t divisor) {
    return static_cast<std::uint64_t>((Wide{high}.value_ << 64 | low) / divisor);
  }
  constexpr void operator+=(const Wide& other) { value_ += other.value_; }
  constexpr void operator-=(const Wide& other) { value_ -= other.value_; }
  void add_product(std::uint64_t a, std::uint64_t b) { add_term(product(a, b)); }
  /// For factors in two's complement.
  void add_signed_product(std::uint64_t a, std::uint64_t b) {
    __extension__ const __int128 first = static_cast<std::int64_t>(a);
    Wide term;
    term.value_ = static_cast<decltype(value_)>(first * static_cast<std::int64_t>(b));
    add_term(term);
  }
  /// For 0 < bits < 64.
  constexpr void operator>>=(unsigned bits) { value_ >>= bits; }

  [[nodiscard]] constexpr std::uint64_t low() const { return static_cast<std::uint64_t>(value_); }
  [[nodiscard]] constexpr std::uint64_t high() const { return static_cast<std::uint64_t>(value_ >> 64); }

 private:
  void add_term(const Wide& term) {
#if defined(__clang__)
    // Clang adds into the value that it computed last. Unless that seems to be the sum, it copies
    // both halves of every product, which costs a fifth of the time.
    std::uint64_t bottom = low();
    std::uint64_t top = high();
    __asm__("" : "+r"(bottom), "+r"(top) : "r"(term.low()), "r"(term.high()));
    value_ = top;
    value_ = value_ << 64 | bottom;
#endif
    value_ += term.value_;
  }

  __extension__ unsigned __int128 value_ = 0;
};

class SignedWide {
 public:
  constexpr void add_product(std::int64_t a, std::int64_t b) {
    value_ += static_cast<decltype(value_)>(a) * b;
  }
  /// Rounds down. For 0 < bits < 64.
  constexpr void operator>>=(unsigned bits) { value_ >>= bits; }

  [[nodiscard]] constexpr std::int64_t low() const { return static_cast<std::int64_t>(value_); }

 private:
  __extension__ __int128 value_ = 0;
};

#else

class Wide {
 public:
  constexpr Wide() = default;
  constexpr explicit Wide(std::uint64_t word) : low_{word} {}

  static constexpr Wide product(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t half = 0xFFFFFFFF;
    const std::uint64_t bottom = (a & half) * (b & half);
    const std::uint64_t left = (a >> 32) * (b & half) + (bottom >> 32);
    const std::uint64_t right = (a & half) * (b >> 32) + (left & half);
    Wide result{(right << 32) | (bottom & half)};
    result.high_ = (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32);
    return result;
  }
  /// By long division in binary. The quotient's bits enter `low` as the dividend's leave it.
  static constexpr std::uint64_t quotient_vartime(std::uint64_t high, std::uint64_t low,
                                                  std::uint64_t divisor) {
    for (int bit = 0; bit < 64; ++bit) {
      const std::uint64_t rest = 2 * high + (low >> 63);
      const bool fits = high >> 63 != 0 || rest >= divisor;
      high = rest - (fits ? divisor : 0);
      low = 2 * low + (fits ? 1 : 0);
    }
    return low;
  }
  constexpr void operator+=(const Wide& other) {
    const std::uint64_t sum = low_ + other.low_;
    high_ += other.high_ + (((low_ & other.low_) | ((low_ | other.low_) & ~sum)) >> 63);
    low_ = sum;
  }
  constexpr void operator-=(const Wide& other) {
    const std::uint64_t difference = low_ - other.low_;
    high_ -= other.high_ + (((~low_ & other.low_) | ((~low_ | other.low_) & difference)) >> 63);
    low_ = difference;
  }
  void add_product(std::uint64_t a, std::uint64_t b) { *this += product(a, b); }
  /// For factors in two's complement. Read as unsigned, a negative one is 2^64 too large.
  void add_signed_product(std::uint64_t a, std::uint64_t b) {
    add_product(a, b);
    high_ -= (b & (0 - (a >> 63))) + (a & (0 - (b >> 63)));
  }
  /// For 0 < bits < 64.
  constexpr void operator>>=(unsigned bits) {
    low_ = (low_ >> bits) | (high_ << (64 - bits));
    high_ >>= bits;
  }

  [[nodiscard]] constexpr std::uint64_t low() const { return low_; }
  [[nodiscard]] constexpr std::uint64_t high() const { return high_; }

 private:
  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

class SignedWide {
 public:
  /// The upper halves carry the signs, so no step asks for one.
  constexpr void add_product(std::int64_t a, std::int64_t b) {
    constexpr std::int64_t half = 0xFFFFFFFF;
    const auto bottom = static_cast<std::uint64_t>(a & half) * static_cast<std::uint64_t>(b & half);
    const std::int64_t left = (a >> 32) * (b & half) + static_cast<std::int64_t>(bottom >> 32);
    const std::int64_t right = (a & half) * (b >> 32) + (left & half);
    Wide sum{low_};
    sum += Wide{static_cast<std::uint64_t>(right << 32) | (bottom & half)};
    low_ = sum.low();
    high_ += (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32) + static_cast<std::int64_t>(sum.high());
  }
  /// Rounds down. For 0 < bits < 64.
  constexpr void operator>>=(unsigned bits) {
    low_ = (low_ >> bits) | static_cast<std::uint64_t>(high_ << (64 - bits));
    high_ >>= bits;
  }

  [[nodiscard]] constexpr std::int64_t low() const { return static_cast<std::int64_t>(low_); }

 private:
  std::uint64_t low_ = 0;
  std::int64_t high_ = 0;
};

#endif

}  // namespace sidh::detail
