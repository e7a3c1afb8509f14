// Hermite's normal form: the one triangular basis of a subgroup of Z^n (Cohen, section 2.4.2).
//
// Row k ends at column k, where its entry is positive, and each entry below that one lies in [0, it). So the
// first rows span all that vanishes in the last columns, which also gives intersections and kernels.
#pragma once

#include <array>
#include <cstddef>

#include "../core/euclid.hpp"

namespace sidh::detail {

template <std::size_t N>
using Row = std::array<Integer, N>;

template <std::size_t N>
void subtract_multiple(Row<N>& row, const Integer& factor, const Row<N>& other) {
  for (std::size_t k = 0; factor != 0 && k < N; ++k) {
    if (other[k] != 0) row[k] -= factor * other[k];
  }
}

template <std::size_t N>
class Hermite {
 public:
  /// Numbers stay smallest if the rows that end soonest come first.
  void add(Row<N> row) {
    for (std::size_t k = N; k-- > 0;) {
      reduce_at(row, k);
      if (row[k] == 0) continue;
      // This change of basis leaves the greatest common divisor in one row, and 0 in the other.
      Row<N>& pivot = rows_[k];
      const Bezout bezout{pivot[k], row[k]};
      const Integer of_pivot = row[k] / bezout.gcd;
      const Integer of_row = pivot[k] / bezout.gcd;
      for (std::size_t column = 0; column <= k; ++column) {
        const Integer old = pivot[column];
        pivot[column] = bezout.u * old + bezout.v * row[column];
        row[column] = of_row * row[column] - of_pivot * old;
      }
      reduce_before(pivot, k);
    }
  }

  /// The first `count` of them. A row is zero if nothing ends at its column.
  const std::array<Row<N>, N>& rows(std::size_t count = N) SIDH_DETAIL_VIEWED {
    for (std::size_t k = 0; k < count; ++k) reduce_before(rows_[k], k);
    return rows_;
  }

 private:
  void reduce_at(Row<N>& row, std::size_t k) const {
    if (rows_[k][k] != 0) subtract_multiple(row, floor_quotient(row[k], rows_[k][k]), rows_[k]);
  }

  void reduce_before(Row<N>& row, std::size_t end) const {
    while (end-- > 0) reduce_at(row, end);
  }

  std::array<Row<N>, N> rows_;
};

}  // namespace sidh::detail
