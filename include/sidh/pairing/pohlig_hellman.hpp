// Discrete logarithms in any group of smooth order: Pohlig-Hellman with signed windows, on an optimal
// strategy (Zanon et al. 2018, section 6).
//
// A Group has the members of core/order.hpp, and also contains(x), product(x, y), inverse(x) and hash(x). Its
// elements compare with ==.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "../core/integer.hpp"
#include "../core/order.hpp"
#include "../isogeny/strategy.hpp"

namespace sidh::detail {

/// The tables for logarithms to one base of order ell^e.
///
/// A logarithm has digits of `window` powers of ell. If the window does not divide e, the lowest
/// digit is the short one, so that all the others share one table.
template <class Group>
class PrimePowerLog {
  using Element = typename Group::Element;

 public:
  /// For 0 < window <= e and ell^window < 2^24. With `tabulated`, each value of each digit has an entry.
  /// Without, a digit takes Shanks' baby and giant steps.
  PrimePowerLog(const Group& group, const Element& base, unsigned ell, std::size_t e, std::size_t window,
                bool tabulated)
      : group_{group},
        ell_{ell},
        window_{window},
        digit_count_{divide_rounding_up(e, window)},
        lowest_window_{e - (digit_count_ - 1) * window},
        radix_{radix_of(window)},
        row_size_{tabulated ? static_cast<std::size_t>(radix_ / 2) : 1},
        strategy_{
            Strategy::optimal(digit_count_, static_cast<double>(window) * (ell == 2 ? 0.78 : 0.4 * ell), 1)},
        table_(std::max<std::size_t>(digit_count_ - 1, 1) * row_size_) {
    lowest_units_.push_back(base);
    while (lowest_units_.size() + 1 < digit_count_)
      lowest_units_.push_back(raised(lowest_units_.back(), window));

    Element unit = digit_count_ == 1 ? base : raised(base, lowest_window_);
    for (std::size_t row = table_.size() / row_size_; row-- > 0; unit = raised(unit, window)) {
      const std::span<Element> entries = std::span{table_}.subspan(row * row_size_, row_size_);
      entries[0] = unit;
      for (std::size_t d = 1; d < row_size_; ++d) entries[d] = group_.product(entries[d - 1], unit);
    }

    const int baby_steps = tabulated ? radix_ / 2 : static_cast<int>(__builtin_sqrt(radix_));
    Element step = table_[0];
    for (int d = 1; d <= baby_steps; ++d) {
      if (d > 1) step = tabulated ? entry(0, d) : group_.product(step, table_[0]);
      fingerprints_.emplace_back(group_.hash(step), d);
    }
    std::sort(fingerprints_.begin(), fingerprints_.end());
    if (!tabulated) giant_step_ = group_.inverse(entry(0, 2 * baby_steps + 1));
  }

  /// The k with base^k = value, if there is one.
  [[nodiscard]] std::optional<Integer> log_vartime(const Element& value) const {
    SecretVector<int> digits(digit_count_);
    if (!group_.contains(value) || !solve_vartime(value, 0, digit_count_, digits)) return std::nullopt;
    for (std::size_t k = 0; k < digit_count_; ++k) {
      if (digits[k] >= 0) continue;
      digits[k] += radix_at(k);
      if (k + 1 < digit_count_) --digits[k + 1];
    }
    Integer exponent;
    for (std::size_t k = digit_count_; k-- > 0;) exponent = exponent * radix_at(k) + digits[k];
    return exponent;
  }

  [[nodiscard]] std::size_t table_bytes() const {
    return (table_.size() + lowest_units_.size()) * sizeof(Element);
  }

 private:
  [[nodiscard]] int radix_of(std::size_t window) const { return static_cast<int>(power<1>(ell_, window)[0]); }
  [[nodiscard]] int radix_at(std::size_t digit) const {
    return digit == 0 ? radix_of(lowest_window_) : radix_;
  }

  [[nodiscard]] Element raised(const Element& x, std::size_t count) const {
    return group_.repeated_power(x, ell_, count);
  }

  /// base^(d ell^(e - (row + 1) window)), for d > 0.
  [[nodiscard]] Element entry(std::size_t row, int d) const {
    const auto index = static_cast<std::size_t>(d - 1);
    return index < row_size_ ? table_[row * row_size_ + index] : group_.power(table_[row * row_size_], d);
  }

  /// The signed d with x = entry(0, d), if it is a baby step.
  [[nodiscard]] std::optional<int> baby_step_vartime(const Element& x) const {
    if (group_.is_one(x)) return 0;
    for (const int sign : {1, -1}) {
      const Element wanted = sign == 1 ? x : group_.inverse(x);
      const auto alike =
          std::ranges::equal_range(fingerprints_, group_.hash(wanted), {}, &Fingerprint::first);
      for (const auto& [hash, d] : alike) {
        if (entry(0, d) == wanted) return sign * d;
      }
    }
    return std::nullopt;
  }

  /// The same for any d, up to half the radix.
  [[nodiscard]] std::optional<int> look_up_vartime(Element x) const {
    const int stride = 2 * static_cast<int>(fingerprints_.size()) + 1;
    for (int passed = 0;; passed += stride) {
      if (const auto d = baby_step_vartime(x)) return passed + *d - (passed + *d > radix_ / 2 ? radix_ : 0);
      if (!giant_step_ || passed > radix_) return std::nullopt;
      x = group_.product(x, *giant_step_);
    }
  }

  /// Finds digits [begin, end) from x, the power of the base that has them as its highest digits
  /// and no others. The recursion is as deep as the strategy's stack: about 2 log(digits).
  bool solve_vartime(Element x, std::size_t begin, std::size_t end, std::span<int> digits) const {
    while (end - begin > 1) {
      const std::size_t middle = end - strategy_.splits()[end - begin];
      if (!solve_vartime(raised(x, (end - middle) * window_), begin, middle, digits)) return false;
      for (; begin < middle; ++begin) {
        const int digit = digits[begin];
        if (digit == 0) continue;
        const Element factor = begin == 0 ? group_.power(lowest_units_[digit_count_ - end], std::abs(digit))
                                          : entry(end - begin - 1, std::abs(digit));
        x = group_.product(x, digit > 0 ? group_.inverse(factor) : factor);
      }
    }
    const auto found = look_up_vartime(x);
    const int stride = radix_ / radix_at(begin);
    if (!found || *found % stride != 0) return false;
    digits[begin] = *found / stride;
    return true;
  }

  using Fingerprint = std::pair<std::size_t, int>;  // the hash of entry(0, d), and d

  Group group_;
  unsigned ell_;
  std::size_t window_;
  std::size_t digit_count_;
  std::size_t lowest_window_;
  int radix_;
  std::size_t row_size_;
  Strategy strategy_;
  std::vector<Element> table_;
  std::vector<Element> lowest_units_;  // base^(ell^(j window))
  std::vector<Fingerprint> fingerprints_;
  std::optional<Element> giant_step_;
};

/// Larger tables would take longer to make than they save.
constexpr std::size_t window_for_few_logarithms(unsigned ell) { return std::max<std::size_t>(8 / ell, 1U); }

/// For a base whose order is the product of `powers`. With that product as ab, a logarithm is low + a high,
/// where `low` is one in the subgroup of order a, and `high` one in that of order b.
template <class Group>
Result<std::vector<Natural>> logs_in_vartime(const Group& group, const typename Group::Element& base,
                                             std::vector<typename Group::Element> values, Powers powers) {
  if (powers.empty()) {
    if (!std::ranges::all_of(values, Group::is_one)) return Error::not_in_subgroup;
    return std::vector<Natural>(values.size());
  }
  std::vector<Natural> logs;
  if (powers.size() == 1) {
    const auto [ell, e] = powers[0];
    const PrimePowerLog tables{
        group, base, ell, e, std::min<std::size_t>(window_for_few_logarithms(ell), e), ell < 64};
    for (const auto& value : values) {
      const auto log = tables.log_vartime(value);
      if (!log) return Error::not_in_subgroup;
      logs.push_back(log->magnitude());
    }
    return logs;
  }
  const HalvesOfPowers halves{powers};
  auto projected = values;
  for (auto& value : projected) value = group.power(value, halves.second_value);
  const auto low = logs_in_vartime(group, group.power(base, halves.second_value), projected, halves.first);
  if (!low) return low;
  for (std::size_t k = 0; k < values.size(); ++k)
    values[k] = group.product(values[k], group.inverse(group.power(base, (*low)[k])));
  const auto high = logs_in_vartime(group, group.power(base, halves.first_value), values, halves.second);
  if (!high) return high;
  for (std::size_t k = 0; k < values.size(); ++k) logs.push_back((*low)[k] + halves.first_value * (*high)[k]);
  return logs;
}

/// The errors are wrong_order unless the base has exactly that order, and not_in_subgroup.
template <class Group>
Result<Natural> log_vartime(const Group& group, const typename Group::Element& base,
                            const typename Group::Element& value, const Factored& order) {
  const auto own = order_vartime(group, base, order);
  if (!own || *own != order) return Error::wrong_order;
  if (!group.contains(value)) return Error::not_in_subgroup;
  const auto logs = logs_in_vartime(group, base, {value}, order.powers());
  if (!logs) return logs.error();
  return logs->front();
}

}  // namespace sidh::detail
