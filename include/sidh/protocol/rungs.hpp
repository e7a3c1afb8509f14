// A party's first kernel and its multiples, from the tables of a parameter set.
// docs/parameter-sets.md has their layout.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "../curve/table_ladder.hpp"
#include "../isogeny/walk.hpp"
#include "parameters.hpp"

namespace sidh::detail {

template <class Set, Party Who, Field F, class Scalars>
class Rungs {
  using Data = Side<Set, Who>;
  using Single = FieldOf<Set>;
  static constexpr bool in_base_field = Data::table_degree == 1;
  using Entry = std::conditional_t<in_base_field, typename Single::Base, Single>;
  using G = std::conditional_t<in_base_field, typename F::Base, F>;

  /// On the degree 2, the tables may have a substitute U for Q, with x([2]U) in Fp. The first rung is
  /// then another generator of the same kernel.
  static constexpr bool substitutes = !Data::substitute.empty();
  /// On 2 the ladder stops short of the two highest bits, and with a substitute it passes over the
  /// lowest. These bits choose a correction.
  static constexpr std::size_t bits_left = (Data::degree == 2 ? 2 : 0) + (substitutes ? 1 : 0);

 public:
  static constexpr std::size_t count = Data::rungs.size() / 3;

  explicit Rungs(const Scalars& k) : k_{k} {
    if constexpr (substitutes) odd_ = k_.halve_for_substitute();
  }

  /// They come by falling order, the kernel first.
  KernelMultiple<F> next() {
    const std::size_t exponent = Data::rungs[3 * rung_];
    const std::size_t bits = Data::rungs[3 * rung_ + 1];
    const std::size_t first_entry = Data::rungs[3 * rung_ + 2];
    if (Data::degree != 2 && rung_ > 0) k_.reduce(exponent);

    const auto entry = [&](std::size_t i) {
      return G{montgomery_element<Entry>(Data::table, first_entry + i)};
    };
    const auto [r, behind] = table_ladder(constant<G>(0), constant<G>(1), entry, k_, bits);
    const Neighbours<F> lifted{{F{r.x}, F{r.z}}, {F{behind.x}, F{behind.z}}};
    const F a{plain_element<typename Set::Prime>(Set::coefficient, 0)};
    const std::array left{k_.bit(bits), k_.bit(bits + 1), odd_};
    const Point<F> point = add_by_ordinate_ratio(a, lifted, constant<F>(2), correction<bits_left>(3, left),
                                                 Fraction<F>{correction<bits_left>(4, left)});
    ++rung_;
    return {point, exponent};
  }

 private:
  template <class Target>
  [[nodiscard]] Target constant(std::size_t index) const {
    constexpr std::size_t per_rung = 3 + (2 << bits_left);
    const auto value = montgomery_element<Single>(Data::rung_constants, rung_ * per_rung + index);
    if constexpr (std::is_same_v<Target, F>) {
      return F{value};
    } else {
      return Target{value.real()};
    }
  }

  /// The constant at index + 2j, where j has the first Count of these bits.
  template <std::size_t Count>
  [[nodiscard]] F correction(std::size_t index, const std::array<Choice, 3>& bits) const {
    if constexpr (Count == 0) {
      return constant<F>(index);
    } else {
      return F::select(bits[Count - 1], correction<Count - 1>(index + (1 << Count), bits),
                       correction<Count - 1>(index, bits));
    }
  }

  Scalars k_;
  Choice odd_;
  std::size_t rung_ = 0;
};

}  // namespace sidh::detail
