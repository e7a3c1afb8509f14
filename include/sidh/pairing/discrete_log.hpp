// Discrete logarithms in the roots of unity of Fp2. pohlig_hellman.hpp computes them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "../core/primality.hpp"
#include "../core/result.hpp"
#include "pohlig_hellman.hpp"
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

/// The tables of a DiscreteLog have no more values for a digit.
inline constexpr std::size_t largest_radix = std::size_t{1} << 16;

/// The order Ell^e of a logarithm. It is out_of_range if TorsionOrder says so, or if Ell exceeds that radix.
template <unsigned Ell, QuadraticField F>
Result<Factored> logarithm_order(std::size_t e) {
  static_assert(is_prime(Ell), "The order of a logarithm's base is a power of a prime.");
  if (Ell > largest_radix || !TorsionOrder::of(F::characteristic(), Ell, e)) return Error::out_of_range;
  return Factored{{Ell, e}};
}

}  // namespace detail

/// The tables for logarithms to one base of order Ell^e. Threads may share them. They are in Fp2 if Over
/// is a prime, and Over may also be a QuadraticField that has std::hash.
/// A logarithm has digits of `window` powers of Ell.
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
    if (radix_of(window) > detail::largest_radix) return Error::out_of_range;
    const auto own = detail::order_vartime(Group{}, base, Factored{{Ell, e}});
    if (!own || *own != Factored{{Ell, e}}) return Error::wrong_order;
    return DiscreteLog{{Group{order->in_p_plus_one}, base, Ell, e, window, true}};
  }

  /// The k with base^k = value, or not_in_subgroup.
  Result<Exponent> log_vartime(const F& value) const {
    const auto log = tables_.log_vartime(value);
    if (!log) return Error::not_in_subgroup;
    return Traits::exponent(log->magnitude());
  }

  [[nodiscard]] std::size_t table_bytes() const { return tables_.table_bytes(); }

 private:
  using Group = detail::UnitGroup<F>;

  explicit DiscreteLog(detail::PrimePowerLog<Group> tables) : tables_{std::move(tables)} {}

  /// Ell^window, or some value past the limit.
  static constexpr std::size_t radix_of(std::size_t window) {
    std::size_t radix = 1;
    for (; window > 0 && radix <= detail::largest_radix; --window) radix *= Ell;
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

  detail::PrimePowerLog<Group> tables_;
};

/// The k below `order` with base^k = value. The errors are out_of_range if the order is 1 or divides neither
/// p + 1 nor p - 1, wrong_order unless `base` has exactly that order, and not_in_subgroup.
template <QuadraticField F>
Result<Natural> discrete_log_vartime(const F& base, const F& value, const Factored& order) {
  if (const auto n = detail::TorsionOrder::of(F::characteristic(), order); !n) return n.error();
  return detail::log_vartime(detail::UnitGroup<F>::around(base), base, value, order);
}

/// The same for the order Ell^e, with Ell up to 2^16.
template <unsigned Ell, class Prime>
Result<typename Fp<Prime>::Words> discrete_log_vartime(const Fp2<Prime>& base, const Fp2<Prime>& value,
                                                       std::size_t e) {
  const auto order = detail::logarithm_order<Ell, Fp2<Prime>>(e);
  const auto log = order ? discrete_log_vartime(base, value, *order) : order.error();
  if (!log) return log.error();
  return detail::words_of<Prime>(*log);
}

}  // namespace sidh
