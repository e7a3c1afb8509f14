// The order of an element of any group, from a multiple of it.
//
// A Group has these members, written as for a multiplicative one:
//
//   Element, is_one(x)
//   power(x, k)                     for a Natural k
//   repeated_power(x, ell, count)   x^(ell^count)
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "factored.hpp"
#include "natural.hpp"
#include "primality.hpp"
#include "result.hpp"

namespace sidh::detail {

/// A positive number, as a smooth part times a rest that is prime to it.
struct PartlyFactored {
  /// By trial division with the primes below `bound`, a power of two up to Factored::limit.
  static PartlyFactored of_vartime(Natural n, std::uint32_t bound) {
    if (n == 0) fail<std::invalid_argument>("Zero has no factorisation.");
    std::vector<Factored::Power> powers;
    std::vector<Limb> quotient;
    for_each_prime_below(bound, [&](std::uint32_t prime) {
      for (quotient = n.words(); divide_vartime(quotient, prime) == 0; n = Natural::from_words(quotient))
        powers.emplace_back(prime, 1);
      return n.words().size() > 1 || n.words()[0] > std::uint64_t{prime} * prime;
    });
    if (n > 1 && n < Factored::limit && is_prime(static_cast<unsigned>(n.words()[0]))) {
      powers.emplace_back(n.words()[0], 1);
      n = 1;
    }
    return {Factored{powers}, n};
  }

  Factored smooth;
  Natural rest = 1;
};

using Powers = std::span<const Factored::Power>;

/// Pohlig and Hellman treat each prime apart. Halving the list, again and again, takes a power of full length
/// for each level of halves, and not for each prime.
struct HalvesOfPowers {
  explicit HalvesOfPowers(Powers powers)
      : first{powers.first(powers.size() / 2)}, second{powers.subspan(powers.size() / 2)} {}

  Powers first;
  Powers second;
  Natural first_value = Factored{first}.value();
  Natural second_value = Factored{second}.value();
};

/// Appends the factors of the order of x to `order`. It is false if the product of `powers` does not kill x.
template <class Group>
bool find_order_vartime(const Group& group, typename Group::Element x, Powers powers,
                        std::vector<Factored::Power>& order) {
  if (group.is_one(x)) return true;
  if (powers.empty()) return false;
  if (powers.size() > 1) {
    const HalvesOfPowers halves{powers};
    return find_order_vartime(group, group.power(x, halves.second_value), halves.first, order) &&
           find_order_vartime(group, group.power(x, halves.first_value), halves.second, order);
  }
  const auto [ell, e] = powers[0];
  std::size_t count = 0;
  // The full order is the likeliest, and needs no test on the way.
  if (const auto bottom = group.repeated_power(x, ell, e - 1); !group.is_one(bottom)) {
    x = bottom;
    count = e - 1;
  }
  for (; count < e && !group.is_one(x); ++count) x = group.repeated_power(x, ell, 1);
  order.emplace_back(ell, count);
  return group.is_one(x);
}

/// The order of x, or wrong_order if `multiple` does not kill it.
template <class Group>
Result<Factored> order_vartime(const Group& group, const typename Group::Element& x,
                               const Factored& multiple) {
  std::vector<Factored::Power> order;
  if (!find_order_vartime(group, x, multiple.powers(), order)) return Error::wrong_order;
  return Factored{order};
}

/// The same. If the order is not smooth, the rest is that of `multiple`, which is exact if it is a prime.
template <class Group>
Result<PartlyFactored> order_vartime(const Group& group, const typename Group::Element& x,
                                     const PartlyFactored& multiple) {
  if (const auto order = order_vartime(group, x, multiple.smooth)) return PartlyFactored{*order};
  const auto smooth = order_vartime(group, group.power(x, multiple.rest), multiple.smooth);
  if (!smooth) return smooth.error();
  return PartlyFactored{*smooth, multiple.rest};
}

}  // namespace sidh::detail
