// Smooth numbers, known by their prime factors: the degrees of isogenies and the orders of points.
#pragma once

#include <algorithm>
#include <cmath>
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

  /// Reads "2^4*3*7^16", or "1". What the constructor would refuse is out_of_range, and any other text is
  /// malformed_text.
  static Result<Factored> parse(std::string_view text) {
    const auto word = [](const Natural& n) { return n < limit ? detail::extract_bits(n, 0, 64) : limit; };
    detail::TextReader reader{text};
    std::vector<Power> powers;
    while (powers.empty() || reader.take_times()) {
      const auto base = detail::read_natural(reader);
      const auto exponent = reader.take_power() ? detail::read_natural(reader) : Natural{1};
      if (!base || !exponent) return Error::malformed_text;
      powers.emplace_back(word(*base), word(*exponent));
    }
    if (!reader.at_end()) return Error::malformed_text;

    Factored product;
    if (powers.size() == 1 && powers[0] == Power{1, 1}) return product;
    for (const Power& power : powers) {
      if (!product.multiply_by(power)) return Error::out_of_range;
    }
    return product;
  }

  /// By rising prime, with no exponent of zero.
  [[nodiscard]] std::span<const Power> powers() const SIDH_DETAIL_VIEWED { return powers_; }

  /// The logarithm to the base 2, which is cheap however large the product.
  [[nodiscard]] double bits() const {
    double sum = 0;
    for (const auto& [prime, exponent] : powers_) sum += exponent * std::log2(prime);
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
  template <std::integral Integer>
  static constexpr std::uint32_t clamped(Integer value) {
    return std::cmp_less(value, 0) || std::cmp_greater(value, limit) ? limit
                                                                     : static_cast<std::uint32_t>(value);
  }

  /// Returns whether the power was acceptable.
  bool multiply_by(const Power& power) {
    if (power.prime >= limit || power.exponent >= limit || !detail::is_prime(power.prime)) return false;
    if (power.exponent == 0) return true;
    auto place = std::ranges::lower_bound(powers_, power.prime, {}, &Power::prime);
    if (place == powers_.end() || place->prime != power.prime)
      place = powers_.insert(place, {power.prime, 0});
    place->exponent += power.exponent;
    return place->exponent < limit;
  }

  std::vector<Power> powers_;
};

}  // namespace sidh
