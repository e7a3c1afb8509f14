// [m]P + [n]Q for a fixed basis of order 2^e and public m and n, by the comb of Lim and Lee (1994).
//
// Write each scalar in rows of `columns` bits. Each table holds every sum of the points that stand for the
// lowest bits of eight rows, four of m and four of n. So one addition takes in eight bits, and one
// doubling moves on to the next column of all rows at once.
//
// The Edwards formulas fail at some points of order 2 and 4. To avoid those, the running total starts at a
// point Z whose order is a power of 3, and every entry includes [3]Z. The total then includes [c]Z, where 3
// never divides c, until the last step removes it.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "../core/limbs.hpp"
#include "edwards.hpp"

namespace sidh::detail {

template <Field F>
class Comb {
  using Edwards = EdwardsPoint<F>;
  static constexpr std::size_t tables = 3;
  static constexpr std::size_t rows_per_table = 4;  // of each scalar
  static constexpr std::size_t table_size = std::size_t{1} << (2 * rows_per_table);

 public:
  /// For a basis of order 2^e > 4. `offset` is x(Z), for a Z on the same twist, of order 3^f > 3.
  Comb(const EdwardsCurve<F>& curve, const Basis<F>& basis, std::size_t e, const F& offset)
      : columns_{divide_rounding_up(e, tables * rows_per_table)} {
    const FullCurve<F>& group = curve.montgomery;
    const FullPoint<F> z = *group.lift(offset);
    start_ = Edwards::from_montgomery(z);

    const FullPoint<F> p = *group.lift(basis.p);
    std::array row_points{p, group.partner(p, basis)};
    std::vector<Limb> next_row(columns_ / 64 + 1);  // 2^columns
    next_row.back() = Limb{1} << (columns_ % 64);
    std::vector<Edwards> entries;
    entries.reserve(tables * table_size);
    for (std::size_t table = 0; table < tables; ++table) {
      std::vector sums{group.multiply(z, 3)};
      for (std::size_t bit = 0; bit < 2 * rows_per_table; ++bit) {
        FullPoint<F>& point = row_points[bit % 2];
        for (std::size_t i = 0; i < std::size_t{1} << bit; ++i)
          sums.push_back(unchecked_sum(group, sums[i], point));
        point = group.multiply(point, Scalar{next_row}.trimmed_vartime());
      }
      for (const FullPoint<F>& sum : sums) entries.push_back(Edwards::from_montgomery(sum));
    }
    entries_ = curve.addends(entries);
    const Edwards excess = with_offset_vartime({}, {});
    correction_ = curve.addend({-excess.x, excess.y, excess.z, -excess.t});
  }

  /// For m and n below 2^e, not both even.
  [[nodiscard]] Point<F> combination_vartime(std::span<const Limb> m, std::span<const Limb> n) const {
    return with_offset_vartime(m, n).plus(correction_).kummer();
  }

 private:
  /// [m]P + [n]Q + [c]Z, where c is the same for all m and n.
  [[nodiscard]] Edwards with_offset_vartime(std::span<const Limb> m, std::span<const Limb> n) const {
    Edwards total = start_;
    for (std::size_t column = columns_; column-- > 0;) {
      total = total.doubled();
      for (std::size_t table = 0; table < tables; ++table) {
        Limb index = 0;
        for (std::size_t row = rows_per_table; row-- > 0;) {
          const std::size_t bit = (table * rows_per_table + row) * columns_ + column;
          index = 4 * index + 2 * extract_bits(n, bit, 1) + extract_bits(m, bit, 1);
        }
        total = total.plus(entries_[table * table_size + static_cast<std::size_t>(index)]);
      }
    }
    return total;
  }

  std::size_t columns_;
  Edwards start_;
  std::vector<typename Edwards::Addend> entries_;
  typename Edwards::Addend correction_;  // -[c]Z
};

}  // namespace sidh::detail
