// The secrets of one party as the ladders read them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "../core/limbs.hpp"
#include "../core/residue.hpp"

namespace sidh::detail {

/// The bits of one secret for each lane. Both parties' have this type, so their ladders are compiled once.
template <std::size_t Lanes>
struct SecretDigits {
  [[nodiscard]] std::size_t size() const { return bits; }

  Choice bit(std::size_t index) const {
    Limb each = 0;
    for (std::size_t lane = 0; lane < Lanes; ++lane) each |= extract_bits(secrets[lane], index, 1) << lane;
    return Lanes == 1 ? Choice::from_bit(each) : Choice{Unchecked{}, each};
  }

  std::array<std::span<const Limb>, Lanes> secrets;
  std::size_t bits = 0;
};

/// One secret, or one for each vector lane.
template <class Data, std::size_t Lanes = 1>
class SecretScalars {
  static constexpr std::size_t limbs = Data::secret_max.size();

 public:
  SecretScalars() = default;
  explicit SecretScalars(std::span<const std::uint8_t> secret) { set(0, secret); }

  void set(std::size_t lane, std::span<const std::uint8_t> secret) {
    values_[lane] = limbs_from_bytes<limbs>(secret);
  }

  [[nodiscard]] SecretDigits<Lanes> digits() const SIDH_DETAIL_VIEWED {
    SecretDigits<Lanes> view{{}, size_};
    for (std::size_t lane = 0; lane < Lanes; ++lane) view.secrets[lane] = values_[lane];
    return view;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  Choice bit(std::size_t index) const { return digits().bit(index); }

  /// Reduces each secret modulo degree^exponent, by long division.
  void reduce(std::size_t exponent) {
    const auto modulus = power<limbs>(Data::degree, exponent);
    const std::size_t bits = bit_length_vartime(modulus);
    if (bits > size_) return;
    auto multiple = slice<limbs>(multiply(modulus, power<limbs>(2, size_ - bits)));
    for (std::size_t position = bits; position <= size_; ++position) {
      for (auto& value : values_) value = subtract_if_possible(value, multiple);
      multiple = shift_right(multiple, 1);
    }
    size_ = bits;
  }

  /// For a set that gives a substitute U = [m]P + [n]Q, on the degree 2: P + [k]Q generates the group
  /// of P + [k/(n - km)]U. Keeps half of that factor in place of k, and returns whether it is odd.
  Choice halve_for_substitute() {
    using R = Residue<2, Data::exponent>;
    const R m{slice<R::limbs>(Data::substitute)};
    const R n{slice<R::limbs>(Data::substitute, R::limbs)};
    const Choice odd = bit(0);  // as m is even and n is odd
    for (auto& value : values_) {
      const R k{slice<R::limbs>(value)};
      value = slice<limbs>(shift_right((k * (n - k * m).inverse()).value(), 1));
    }
    return odd;
  }

 private:
  std::array<Limbs<limbs>, Lanes> values_{};
  std::size_t size_ = bit_length_vartime(Data::secret_max);
};

}  // namespace sidh::detail
