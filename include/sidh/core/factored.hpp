// Smooth numbers, known by their prime factors: the degrees of isogenies and the orders of points.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "natural.hpp"
#include "primality.hpp"
#include "result.hpp"
#include "text.hpp"

namespace sidh {

/// A product of powers of primes. The default is 1.
class Factored {
 public:
  using Temporary = detail::Temporary<Factored>;

  /// Every prime, and every exponent, lies below this.
  static constexpr std::uint32_t limit = std::uint32_t{1} << 24;

  struct Power {
    /// From any types of integer. A value that is negative or too large becomes `limit`, and so is refused.
    template <std::integral Base, std::integral Exponent>
    constexpr Power(Base base, Exponent count) : prime{clamped(base)}, exponent{clamped(count)} {}

    friend bool operator==(const Power&, const Power&) = default;

    std::uint32_t prime;
    std::uint32_t exponent;
  };

  Factored() = default;

  /// The powers may come in any order, and those of one prime merge. A factor that is no prime, or a number
  /// past the limit, throws std::invalid_argument.
  explicit Factored(std::span<const Power> powers) {
    for (const Power& power : powers) {
      if (!multiply_by(power)) {
        detail::fail<std::invalid_argument>("A Factored has prime factors and exponents below 2^24.");
      }
    }
  }
  Factored(std::initializer_list<Power> powers) : Factored{std::span{powers}} {}

  /// Reads a product of powers, such as "2^4*3*7^16" or "4*15", and factors it. A prime or an exponent past
  /// the limit is out_of_range, and so is zero. Any other text is malformed_text.
  static Result<Factored> parse(std::string_view text) {
    detail::TextReader reader{text};
    std::vector<Unfactored> powers;
    while (powers.empty() || reader.take_times()) {
      const auto base = detail::read_natural(reader);
      const auto exponent = reader.take_power() ? detail::read_natural(reader) : Natural{1};
      if (!base || !exponent) return Error::malformed_text;
      powers.push_back({*base, *exponent < limit ? detail::extract_bits(*exponent, 0, 64) : limit});
    }
    if (!reader.at_end()) return Error::malformed_text;
    return by_trial_division(std::move(powers));
  }

  /// By rising prime, with no exponent of zero.
  [[nodiscard]] std::span<const Power> powers() const& SIDH_DETAIL_VIEWED { return powers_; }
  [[nodiscard]] detail::KeptSpan<Power> powers() const&& { return detail::KeptSpan<Power>{powers_}; }

  /// The logarithm to the base 2, which is cheap however large the product.
  [[nodiscard]] double bits() const {
    double sum = 0;
    for (const auto& [prime, exponent] : powers_) sum += exponent * __builtin_log2(prime);
    return sum;
  }

  /// The product. One of more than 2^20 bits throws std::length_error.
  [[nodiscard]] Natural value() const {
    if (bits() > 1 << 20) detail::fail<std::length_error>("The product is too large to multiply out.");
    Natural product = 1;
    for (const auto& [prime, exponent] : powers_) product *= Natural{prime}.pow(exponent);
    return product;
  }

  friend bool operator==(const Factored&, const Factored&) = default;

  /// As parse() reads it.
  [[nodiscard]] std::string to_string() const {
    std::string text;
    for (const auto& [prime, exponent] : powers_) {
      if (!text.empty()) text += '*';
      text += std::to_string(prime);
      if (exponent > 1) (text += '^') += std::to_string(exponent);
    }
    return text.empty() ? "1" : text;
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const Factored& n) {
    return out << n.to_string();
  }

 private:
  struct Unfactored {
    Natural base;
    std::uint64_t exponent;  // at most the limit
  };

  /// A base past the limit may meet a million primes, so those bases may have only so many bits between them.
  static constexpr std::size_t most_bits_to_factor = 4096;

  static Result<Factored> by_trial_division(std::vector<Unfactored> powers) {
    std::size_t bits = 0;
    for (const auto& [base, exponent] : powers) {
      if (base >= limit) bits += base.bit_length();
      if (base == 0 || exponent == limit || bits > most_bits_to_factor) return Error::out_of_range;
    }
    Factored product;
    bool is_in_range = true;
    std::vector<detail::Limb> quotient;
    detail::for_each_prime_below(limit, [&](std::uint32_t prime) {
      for (auto& [base, exponent] : powers) {
        for (quotient = base.words(); detail::divide_vartime(quotient, prime) == 0;) {
          base = Natural::from_words(quotient);
          is_in_range = is_in_range && product.multiply_by({prime, exponent});
        }
      }
      // What is left of a base has only larger factors. Below this square, it is 1 or a prime.
      std::erase_if(powers, [&](const Unfactored& power) {
        const std::uint64_t rest = power.base.words()[0];
        if (power.base.words().size() > 1 || rest > std::uint64_t{prime} * prime) return false;
        is_in_range = is_in_range && (rest == 1 || product.multiply_by({rest, power.exponent}));
        return true;
      });
      return is_in_range && !powers.empty();
    });
    if (!is_in_range || !powers.empty()) return Error::out_of_range;
    return product;
  }

  template <std::integral Integer>
  static constexpr std::uint32_t clamped(Integer value) {
    return std::cmp_less(value, 0) || std::cmp_greater(value, limit) ? limit
                                                                     : static_cast<std::uint32_t>(value);
  }

  /// Returns whether the power was acceptable.
  bool multiply_by(const Power& power) {
    if (power.prime >= limit || power.exponent >= limit || !detail::is_prime(power.prime)) return false;
    if (power.exponent == 0) return true;
    auto place = std::partition_point(powers_.begin(), powers_.end(),
                                      [&](const Power& known) { return known.prime < power.prime; });
    if (place == powers_.end() || place->prime != power.prime)
      place = powers_.insert(place, {power.prime, 0});
    place->exponent += power.exponent;
    return place->exponent < limit;
  }

  std::vector<Power> powers_;
};

}  // namespace sidh
