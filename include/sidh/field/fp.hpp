// The prime field.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

#include "../core/hash.hpp"
#include "../core/natural.hpp"
#include "../core/random.hpp"
#include "../core/result.hpp"
#include "../core/scalar.hpp"
#include "element.hpp"
#include "integers.hpp"
#include "parse.hpp"
#include "ring.hpp"
#include "square_root.hpp"

namespace sidh {

/// An integer modulo the prime, with + - * / and their assignments, square(), is_zero() and
/// select(). Arithmetic takes constant time; a Result, a bool or a division reveals one bit.
template <class Prime>
class Fp : public detail::Element<Fp<Prime>, detail::LimbRing<Prime, 1>> {
  using Ring = detail::LimbRing<Prime, 1>;
  using Element = detail::Element<Fp, Ring>;
  using Key = detail::RawKey;

 public:
  /// An integer in [0, p), as little-endian 64-bit words.
  using Words = typename Ring::Words;

  static constexpr std::size_t size = detail::divide_rounding_up(Ring::bits, 8);

  using Element::Element;
  Fp() = default;

  template <std::integral Integer>
  explicit Fp(Integer value) {
    static_assert(sizeof value <= sizeof(detail::Limb), "Read a larger integer with from_bytes().");
    const auto word = static_cast<detail::Limb>(value);  // NOLINT(bugprone-signed-char-misuse,cert-str34-c)
    const Choice negative = Choice::from_bit(std::is_signed_v<Integer> ? word >> 63 : 0);
    const Fp magnitude = from_any_words(Words{(word ^ negative.mask()) - negative.mask()});
    *this = Element::select(negative, -magnitude, magnitude);
  }

  /// Reduced modulo p.
  explicit Fp(const Natural& value) : Fp{reduced(value)} {}

  static Fp one() { return Fp{Key{}, Ring::radix()}; }
  static Natural characteristic() { return Natural::from_words(Ring::p()); }

  /// Uniform, to within 2^-64.
  template <RandomSource Random = SystemRandom>
  static Fp random(Random&& source = {}) {
    std::array<std::uint8_t, 8 * Ring::limbs + 8> bytes{};
    const std::size_t count = detail::divide_rounding_up(detail::bit_length_vartime(Ring::p()), 64) + 1;
    detail::draw(source, std::span{bytes}.first(8 * count));
    const auto words = detail::limbs_from_bytes<Ring::limbs + 1>(bytes);
    return reduced(std::span{words}.first(count));
  }

  static Result<Fp> from_words(const Words& words) {
    if (!detail::is_less(words, Ring::p()).reveal()) return Error::not_canonical;
    return from_any_words(words);
  }

  [[nodiscard]] Words to_words() const {
    return Ring::words_of(Ring::canonical((*this * Fp{Key{}, Ring::raw_of({1})}).raw(Key{})));
  }

  /// Reads `size` little-endian bytes, which must hold a value below p.
  static Result<Fp> from_bytes(std::span<const std::uint8_t> bytes) {
    if (bytes.size() != size) return Error::wrong_length;
    return from_words(detail::limbs_from_bytes<Ring::limbs>(bytes));
  }

  [[nodiscard]] std::array<std::uint8_t, size> to_bytes() const {
    std::array<std::uint8_t, size> bytes{};
    detail::limbs_to_bytes(bytes, to_words());
    return bytes;
  }

  /// 1/x, and 0 for x = 0.
  [[nodiscard]] Fp inverse() const { return Fp{Key{}, Ring::inverse(this->raw(Key{}))}; }

  [[nodiscard]] Fp pow(const Scalar& exponent) const { return detail::power_of(*this, exponent); }

  Choice is_odd() const { return Choice::from_bit(to_words()[0]); }

  /// The even root, or not_square.
  Result<Fp> sqrt() const {
    const Fp root = detail::root_or_twisted_root<Prime>(*this);
    if (root.square() != *this) return Error::not_square;
    return Element::select(root.is_odd(), -root, root);
  }

  /// Zero counts as a square.
  Choice is_square() const { return Ring::is_square(this->raw(Key{})); }

  /// The same answer, a little sooner.
  [[nodiscard]] bool is_square_vartime() const { return Ring::is_square_vartime(this->raw(Key{})); }

  friend Fp operator/(const Fp& a, const Fp& b) { return detail::quotient(a, b); }
  friend bool operator==(const Fp& a, const Fp& b) { return (a - b).is_zero().reveal(); }

  /// Any integer, decimal or 0x, reduced modulo p, or malformed_text. Text is not handled in constant time.
  static Result<Fp> parse(std::string_view text) { return detail::ElementParser<Fp>::parse(text); }

  /// In decimal.
  [[nodiscard]] std::string to_string() const { return Natural::from_words(to_words()).to_string(); }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Fp& x) {
    return out << x.to_string();
  }

  [[nodiscard]] std::size_t hash(detail::HashKey /*key*/) const {
    return detail::hash_of_words(Ring::canonical(this->raw(Key{})));
  }

 private:
  /// For a number below R. Times R^2 mod p it is below pR, which is all that the reduction asks.
  static Fp from_any_words(const Words& words) {
    return Fp{Key{}, Ring::raw_of(words)} * Fp{Key{}, Ring::radix_squared()};
  }

  /// For a number of any length, by Horner's rule in the base R.
  static Fp reduced(std::span<const detail::Limb> words) {
    Fp value;
    for (std::size_t k = detail::divide_rounding_up(words.size(), Ring::radix_limbs()); k-- > 0;) {
      Words digit{};
      std::ranges::copy(words.subspan(k * Ring::radix_limbs()), digit.begin());
      words = words.first(k * Ring::radix_limbs());
      value = value * Fp{Key{}, Ring::radix_squared()} + from_any_words(digit);
    }
    return value;
  }
};

}  // namespace sidh
