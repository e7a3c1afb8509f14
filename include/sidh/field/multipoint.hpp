// The values of polynomials at many fixed points. What is computed depends on the lengths alone.
//
// Short polynomials take Horner's rule. Long ones take a scaled remainder tree (Bernstein 2004) on each
// block of points. A node of the tree is the monic m of degree n that vanishes at its n points, and it holds
// the coefficients of 1/x to 1/x^n in f/m. Multiplying by one child's polynomial gives those of the other
// child, and at a leaf x - t the one coefficient is f(t).
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "horner.hpp"
#include "polynomial.hpp"

namespace sidh::detail {

template <Field F>
class Multipoint {
 public:
  Multipoint() = default;

  /// `block` is 0 for Horner's rule alone. Otherwise it is a power of two that no polynomial's length will
  /// pass, and only the points after the last whole block take Horner's rule.
  Multipoint(std::span<const F> points, std::size_t block)
      : horner_{horner_at(points.subspan(block == 0 ? 0 : points.size() / block * block))}, block_{block} {
    if (block == 0) return;
    Polynomial<F> level(points.size() / block * block);
    subtract_from<F>(level, points.first(level.size()));
    for (std::size_t n = 1; n < block; n *= 2) {
      levels_.push_back(level);
      level = parents_of(level, n);
    }
    for (std::size_t first = 0; first < level.size(); first += block)
      reciprocals_.push_back(reciprocal_of(std::span{level}.subspan(first, block)));
  }

  /// f at each point.
  SecretVector<F> operator()(std::span<const F> f) const {
    SecretVector<F> values = by_trees(f);
    horner_->evaluate(f, values);
    return values;
  }

 private:
  /// A level holds its nodes side by side, each without its leading 1.
  static Polynomial<F> parents_of(std::span<const F> level, std::size_t n) {
    Polynomial<F> parents(level.size());
    for (std::size_t first = 0; first < level.size(); first += 2 * n) {
      const std::span<const F> a = level.subspan(first, n);
      const std::span<const F> b = level.subspan(first + n, n);
      const std::span<F> parent = std::span{parents}.subspan(first, 2 * n);  // ab + x^n (a + b)
      std::ranges::copy(product_of(a, b), parent.begin());
      add_to<F>(parent.last(n), sum_of(a, b));
    }
    return parents;
  }

  /// For a root m of degree n, the coefficients of 1/x to 1/x^(2n-1) in 1/m, of which n - 1 are zero. The
  /// others are the inverse of the series m/x^n in 1/x, whose precision each step of Newton's doubles.
  static Polynomial<F> reciprocal_of(std::span<const F> root) {
    Polynomial<F> series{F::one()};
    series.insert(series.end(), root.rbegin(), root.rend());
    Polynomial<F> inverse{F::one()};
    for (std::size_t n = 1; n < root.size(); n *= 2) {
      const Polynomial<F> reversed(inverse.rbegin(), inverse.rend());
      const Polynomial<F> error = middle_product<F>(reversed, std::span{series}.subspan(1, 2 * n - 1));
      const Polynomial<F> correction = product_of<F>(inverse, error);
      for (std::size_t k = 0; k < n; ++k) inverse.push_back(-correction[k]);
    }
    inverse.insert(inverse.begin(), root.size() - 1, F{});
    return inverse;
  }

  [[nodiscard]] SecretVector<F> by_trees(std::span<const F> f) const {
    SecretVector<F> nodes;
    if (reciprocals_.empty()) return nodes;
    Polynomial<F> padded(block_);
    std::ranges::copy(f, padded.begin());
    for (const Polynomial<F>& reciprocal : reciprocals_) {
      const Polynomial<F> root = middle_product<F>(padded, reciprocal);
      nodes.insert(nodes.end(), root.begin(), root.end());
    }
    for (std::size_t depth = levels_.size(); depth-- > 0;) {
      const std::size_t n = std::size_t{1} << depth;
      const SecretVector<F> parents = nodes;
      for (std::size_t first = 0; first < nodes.size(); first += n) {
        const std::span<const F> parent = std::span{parents}.subspan(first & ~n, 2 * n);
        const std::span<const F> sibling = std::span{levels_[depth]}.subspan(first ^ n, n);
        std::ranges::copy(sum_of<F>(middle_product(sibling, parent.first(2 * n - 1)), parent.last(n)),
                          std::span{nodes}.subspan(first).begin());
      }
    }
    return nodes;
  }

  std::shared_ptr<const Horner<F>> horner_;
  std::size_t block_ = 0;
  std::vector<Polynomial<F>> levels_;       // from the leaves up, without the roots
  std::vector<Polynomial<F>> reciprocals_;  // one for each block
};

}  // namespace sidh::detail
