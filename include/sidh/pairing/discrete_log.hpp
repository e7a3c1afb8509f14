// Discrete logarithms in the roots of unity of prime-power order: Pohlig-Hellman with signed
// windows, on an optimal strategy (Zanon et al. 2018, section 6).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "../core/primality.hpp"
#include "../core/result.hpp"
#include "../isogeny/strategy.hpp"
#include "roots_of_unity.hpp"

namespace sidh {
namespace detail {

/// For n < p.
template <class Prime>
typename Fp<Prime>::Words words_of(const Natural& n) {
  typename Fp<Prime>::Words words{};
  std::ranges::copy(n.words(), words.begin());
  return words;
}

/// The field and the exponents of a DiscreteLog, which is given a prime or else a field.
template <class Prime>
struct LogarithmsOver {
  using F = Fp2<Prime>;
  using Exponent = typename Fp<Prime>::Words;
  static Exponent exponent(const Natural& n) { return words_of<Prime>(n); }
};

template <QuadraticField G>
struct LogarithmsOver<G> {
  using F = G;
  using Exponent = Natural;
  static Exponent exponent(const Natural& n) { return n; }
};

/// Larger tables would take longer to make than they save.
constexpr std::size_t window_for_few_logarithms(unsigned ell) { return std::max<std::size_t>(8 / ell, 1U); }

}  // namespace detail

/// The tables for logarithms to one base of order Ell^e. Threads may share them. They are in Fp2 if Over
/// is a prime, and Over may also be a QuadraticField that has std::hash.
///
/// A logarithm has digits of `window` powers of Ell. If the window does not divide e, the lowest
/// digit is the short one, so that all the others share one table.
template <unsigned Ell, class Over>
class DiscreteLog {
  static_assert(detail::is_prime(Ell), "The order of a logarithm's base is a power of a prime.");
  using Traits = detail::LogarithmsOver<Over>;
  using F = typename Traits::F;

 public:
  /// An integer in [0, Ell^e), which converts to a Scalar: little-endian words, or over a field a Natural.
  using Exponent = typename Traits::Exponent;

  /// The errors are wrong_order unless `base` has order Ell^e exactly, and out_of_range if e = 0,
  /// Ell^e divides neither p + 1 nor p - 1, or Ell^window exceeds 2^16. The default window is the
  /// widest whose tables stay below half a megabyte.
  static Result<DiscreteLog> for_base(const F& base, std::size_t e, std::size_t window = 0) {
    const auto order = detail::TorsionOrder::of(F::characteristic(), Ell, e);
    if (!order) return order.error();
    window = std::min<std::size_t>(window == 0 ? default_window(e) : window, e);
    if (radix_of(window) > largest_radix) return Error::out_of_range;
    const F bottom = detail::repeated_power<Ell>(base, e - 1, false);
    if (bottom == F::one() || detail::repeated_power<Ell>(bottom, 1, false) != F::one())
      return Error::wrong_order;
    return DiscreteLog{base, e, window, order->in_p_plus_one};
  }

  /// The k with base^k = value, or not_in_subgroup.
  Result<Exponent> log_vartime(const F& value) const {
    if (norm_is_one_ && value.norm() != F::Base::one()) return Error::not_in_subgroup;
    std::vector<int> digits(digit_count_);
    if (!solve_vartime(value, 0, digit_count_, digits)) return Error::not_in_subgroup;
    for (std::size_t k = 0; k < digit_count_; ++k) {
      if (digits[k] >= 0) continue;
      digits[k] += static_cast<int>(radix_at(k));
      if (k + 1 < digit_count_) --digits[k + 1];
    }
    Natural exponent;
    for (std::size_t k = digit_count_; k-- > 0;) exponent = exponent * radix_at(k) + digits[k];
    return Traits::exponent(exponent);
  }

  [[nodiscard]] std::size_t table_bytes() const { return (table_.size() + lowest_units_.size()) * sizeof(F); }

 private:
  static constexpr std::size_t largest_radix = std::size_t{1} << 16;

  /// Ell^window, or some value past the limit.
  static constexpr std::size_t radix_of(std::size_t window) {
    std::size_t radix = 1;
    for (; window > 0 && radix <= largest_radix; --window) radix *= Ell;
    return radix;
  }

  static constexpr std::size_t default_window(std::size_t e) {
    const auto fits = [&](std::size_t window) {
      const std::size_t radix = radix_of(window);
      return radix <= 256 && detail::divide_rounding_up(e, window) * (radix / 2 + 1) * sizeof(F) < 500'000;
    };
    std::size_t window = 1;
    while (fits(window + 1)) ++window;
    return window;
  }

  DiscreteLog(const F& base, std::size_t e, std::size_t window, bool norm_is_one)
      : norm_is_one_{norm_is_one},
        window_{window},
        digit_count_{detail::divide_rounding_up(e, window)},
        lowest_window_{e - (digit_count_ - 1) * window},
        row_size_{radix_of(window) / 2},
        strategy_{
            Strategy::optimal(digit_count_, static_cast<double>(window) * (Ell == 2 ? 0.78 : 0.4 * Ell), 1)},
        table_(std::max<std::size_t>(digit_count_ - 1, 1) * row_size_) {
    lowest_units_.push_back(base);
    while (lowest_units_.size() + 1 < digit_count_)
      lowest_units_.push_back(raised(lowest_units_.back(), window));

    F unit = digit_count_ == 1 ? base : raised(base, lowest_window_);
    for (std::size_t row = table_.size() / row_size_; row-- > 0; unit = raised(unit, window)) {
      const std::span<F> entries = std::span{table_}.subspan(row * row_size_, row_size_);
      entries[0] = unit;
      for (std::size_t d = 1; d < row_size_; ++d) entries[d] = entries[d - 1] * unit;
    }
    for (std::size_t d = 0; d < row_size_; ++d) fingerprints_.push_back(std::hash<F>{}(table_[d]));
  }

  [[nodiscard]] std::size_t radix_at(std::size_t digit) const {
    return radix_of(digit == 0 ? lowest_window_ : window_);
  }
  [[nodiscard]] F raised(const F& x, std::size_t count) const {
    return detail::repeated_power<Ell>(x, count, norm_is_one_);
  }
  [[nodiscard]] F inverse(const F& x) const { return norm_is_one_ ? x.conjugate() : x.inverse(); }

  /// The signed d with x = table_[0]^d.
  [[nodiscard]] std::optional<int> look_up_vartime(const F& x) const {
    if (x == F::one()) return 0;
    for (const int sign : {1, -1}) {
      const F wanted = sign == 1 ? x : inverse(x);
      const std::size_t print = std::hash<F>{}(wanted);
      for (std::size_t d = 0; d < row_size_; ++d) {
        if (fingerprints_[d] == print && table_[d] == wanted) return sign * static_cast<int>(d + 1);
      }
    }
    return std::nullopt;
  }

  /// Finds digits [begin, end) from x, the power of the base that has them as its highest digits
  /// and no others. The recursion is as deep as the strategy's stack: about 2 log(digits).
  bool solve_vartime(F x, std::size_t begin, std::size_t end,
                     std::span<int> digits) const {  // NOLINT(misc-no-recursion)
    while (end - begin > 1) {
      const std::size_t middle = end - strategy_.splits()[end - begin];
      if (!solve_vartime(raised(x, (end - middle) * window_), begin, middle, digits)) return false;
      for (; begin < middle; ++begin) {
        const int digit = digits[begin];
        if (digit == 0) continue;
        const auto magnitude = static_cast<std::size_t>(std::abs(digit));
        const F factor = begin == 0 ? detail::public_power_of(lowest_units_[digit_count_ - end], magnitude)
                                    : table_[(end - begin - 1) * row_size_ + magnitude - 1];
        x = x * (digit > 0 ? inverse(factor) : factor);
      }
    }
    const auto found = look_up_vartime(x);
    const auto stride = static_cast<int>(radix_of(window_) / radix_at(begin));
    if (!found || *found % stride != 0) return false;
    digits[begin] = *found / stride;
    return true;
  }

  bool norm_is_one_;
  std::size_t window_;
  std::size_t digit_count_;
  std::size_t lowest_window_;
  std::size_t row_size_;
  Strategy strategy_;
  std::vector<F> table_;                   // row j, entry d: base^((d + 1) Ell^(e - (j + 1) window))
  std::vector<F> lowest_units_;            // base^(Ell^(j window))
  std::vector<std::size_t> fingerprints_;  // of row 0
};

/// One logarithm, with small tables that are not kept. The errors are those of DiscreteLog.
template <unsigned Ell, class Prime>
Result<typename Fp<Prime>::Words> discrete_log_vartime(const Fp2<Prime>& base, const Fp2<Prime>& value,
                                                       std::size_t e) {
  const auto logarithms = DiscreteLog<Ell, Prime>::for_base(base, e, detail::window_for_few_logarithms(Ell));
  if (!logarithms) return logarithms.error();
  return logarithms->log_vartime(value);
}

}  // namespace sidh
