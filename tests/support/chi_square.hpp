// Pearson's test of a distribution.
#pragma once

#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

namespace sidh::test {

/// Whether the counts are in proportion to the weights, or with no weights all alike. The statistic may lie
/// five standard deviations above its mean.
inline bool fits_distribution(const std::vector<double>& counts, std::vector<double> weights = {}) {
  weights.resize(counts.size(), 1);
  const double unit = std::accumulate(counts.begin(), counts.end(), 0.0) /
                      std::accumulate(weights.begin(), weights.end(), 0.0);
  double statistic = 0;
  for (std::size_t k = 0; k < counts.size(); ++k)
    statistic += std::pow(counts[k] - unit * weights[k], 2) / (unit * weights[k]);
  const auto freedom = static_cast<double>(counts.size() - 1);
  return statistic < freedom + 5 * std::sqrt(2 * freedom);
}

}  // namespace sidh::test
