// The quadratic extension field.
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

#include "fp.hpp"

namespace sidh {

/// An element of Fp(i), where i^2 = Prime::nonresidue: that is -1 if p = 3 mod 4. It has the
/// operators of Fp, with the same promise about time.
template <class Prime>
class Fp2 : public detail::Element<Fp2<Prime>, detail::LimbRing<Prime, 2>> {
  using Ring = detail::LimbRing<Prime, 2>;
  using Element = detail::Element<Fp2, Ring>;
  using Key = detail::RawKey;

 public:
  using Base = Fp<Prime>;

  static constexpr std::size_t size = 2 * Base::size;

  using Element::Element;
  Fp2() = default;
  Fp2(const Base& real, const Base& imaginary)
      : Element{Key{}, Ring::joined(real.raw(Key{}), imaginary.raw(Key{}))} {}
  explicit Fp2(const Base& real) : Fp2{real, Base{}} {}
  explicit Fp2(const Natural& real) : Fp2{Base{real}} {}
  template <std::integral Integer>
  explicit Fp2(Integer real) : Fp2{Base{real}} {}
  template <std::integral Real, std::integral Imaginary>
  Fp2(Real real, Imaginary imaginary) : Fp2{Base{real}, Base{imaginary}} {}

  static Fp2 one() { return Fp2{Base::one()}; }
  static Fp2 i() { return {Base{}, Base::one()}; }
  static Natural characteristic() { return Base::characteristic(); }

  template <RandomSource Random = SystemRandom>
  static Fp2 random(Random&& source = {}) {
    return {Base::random(source), Base::random(source)};
  }

  [[nodiscard]] Base real() const { return {Key{}, Ring::part(this->raw(Key{}), 0)}; }
  [[nodiscard]] Base imaginary() const { return {Key{}, Ring::part(this->raw(Key{}), 1)}; }

  /// Reads the real part and then the imaginary part, each as Fp does.
  static Result<Fp2> from_bytes(std::span<const std::uint8_t> bytes) {
    if (bytes.size() != size) return Error::wrong_length;
    const auto real = Base::from_bytes(bytes.first(Base::size));
    const auto imaginary = Base::from_bytes(bytes.last(Base::size));
    if (!real || !imaginary) return Error::not_canonical;
    return Fp2{*real, *imaginary};
  }

  [[nodiscard]] std::array<std::uint8_t, size> to_bytes() const {
    std::array<std::uint8_t, size> bytes{};
    std::copy_n(real().to_bytes().data(), Base::size, bytes.data());
    std::copy_n(imaginary().to_bytes().data(), Base::size, bytes.data() + Base::size);
    return bytes;
  }

  [[nodiscard]] Fp2 conjugate() const { return {real(), -imaginary()}; }

  /// The element times its conjugate.
  [[nodiscard]] Base norm() const {
    if (Ring::nonresidue() == -1) return real().square() + imaginary().square();
    return real().square() - Base{Ring::nonresidue()} * imaginary().square();
  }

  /// 1/x, and 0 for x = 0.
  [[nodiscard]] Fp2 inverse() const { return conjugate() * norm().inverse(); }

  [[nodiscard]] Fp2 pow(const Scalar& exponent) const { return detail::power_of(*this, exponent); }

  /// Whether the first part that is not zero is odd. Of x and -x, exactly one is odd, unless x = 0.
  Choice is_odd() const { return Base::select(real().is_zero(), imaginary(), real()).is_odd(); }

  /// The even root, or not_square.
  Result<Fp2> sqrt() const {
    const Fp2 root = detail::quadratic_root<Prime>(*this);
    if (root.square() != *this) return Error::not_square;
    return Element::select(root.is_odd(), -root, root);
  }

  /// Zero counts as a square.
  Choice is_square() const { return norm().is_square(); }

  /// The same answer, a little sooner.
  [[nodiscard]] bool is_square_vartime() const { return norm().is_square_vartime(); }

  friend Fp2 operator*(const Fp2& a, const Base& b) { return {a.real() * b, a.imaginary() * b}; }
  friend Fp2 operator*(const Base& a, const Fp2& b) { return b * a; }
  friend Fp2 operator/(const Fp2& a, const Fp2& b) { return detail::quotient(a, b); }
  friend bool operator==(const Fp2& a, const Fp2& b) { return (a - b).is_zero().reveal(); }

  /// A sum such as "329*i + 423" or "-0x1f - I", reduced modulo p, or malformed_text. Text is not handled in
  /// constant time.
  static Result<Fp2> parse(std::string_view text) { return detail::ElementParser<Fp2>::parse(text); }

  /// "a*i + b", in decimal.
  [[nodiscard]] std::string to_string() const {
    return imaginary().to_string() + "*i + " + real().to_string();
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Fp2& x) {
    return out << x.to_string();
  }

  [[nodiscard]] std::size_t hash(detail::HashKey /*key*/) const {
    return detail::hash_of_words(Ring::canonical(this->raw(Key{})));
  }
};

}  // namespace sidh
