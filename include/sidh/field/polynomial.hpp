// Products of polynomials, by Karatsuba's method. What is computed depends on their lengths alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "../core/secret.hpp"
#include "field.hpp"

namespace sidh::detail {

/// The coefficients, from the constant up. There is at least one.
template <Field F>
using Polynomial = SecretVector<F>;

/// Below this many coefficients, the sums that Karatsuba's method adds cost more than the products it saves.
inline constexpr std::size_t karatsuba_threshold = 6;

/// Adds `b` to the start of `a`, which is no shorter.
template <Field F>
void add_to(std::span<F> a, std::span<const F> b) {
  for (std::size_t k = 0; k < b.size(); ++k) a[k] = a[k] + b[k];
}

/// The same for a difference.
template <Field F>
void subtract_from(std::span<F> a, std::span<const F> b) {
  for (std::size_t k = 0; k < b.size(); ++k) a[k] = a[k] - b[k];
}

/// a + b, for an `a` that is no shorter.
template <Field F>
Polynomial<F> sum_of(std::span<const F> a, std::span<const F> b) {
  Polynomial<F> sum(a.begin(), a.end());
  add_to<F>(sum, b);
  return sum;
}

// NOLINTBEGIN(misc-no-recursion): each level halves the length

/// It is fast for factors of about one length.
template <Field F>
Polynomial<F> product_of(std::span<const F> a, std::span<const F> b) {
  Polynomial<F> product(a.size() + b.size() - 1);
  const std::size_t half = divide_rounding_up(std::max<std::size_t>(a.size(), b.size()), 2);
  if (std::min<std::size_t>(a.size(), b.size()) < std::max<std::size_t>(karatsuba_threshold, half + 1)) {
    for (std::size_t m = 0; m < a.size(); ++m) {
      for (std::size_t n = 0; n < b.size(); ++n) {
        const bool is_first_term = m == 0 || n + 1 == b.size();
        product[m + n] = is_first_term ? F{a[m] * b[n]} : F{product[m + n] + a[m] * b[n]};
      }
    }
    return product;
  }
  const Polynomial<F> low = product_of(a.first(half), b.first(half));
  const Polynomial<F> high = product_of(a.subspan(half), b.subspan(half));
  Polynomial<F> middle =
      product_of<F>(sum_of(a.first(half), a.subspan(half)), sum_of(b.first(half), b.subspan(half)));
  subtract_from<F>(middle, low);
  subtract_from<F>(middle, high);
  std::ranges::copy(low, product.begin());
  std::ranges::copy(high, std::span{product}.subspan(2 * half).begin());
  add_to<F>(std::span{product}.subspan(half), middle);
  return product;
}

/// The product of factors of one length, which lie side by side.
template <Field F>
Polynomial<F> product_of_all(std::span<const F> factors, std::size_t length) {
  const std::size_t count = factors.size() / length;
  if (count == 1) return {factors.begin(), factors.end()};
  const std::size_t half = count / 2 * length;
  return product_of<F>(product_of_all(factors.first(half), length),
                       product_of_all(factors.subspan(half), length));
}

/// The n sums over j of a[j] u[j + k], where `a` has n entries, a power of two, and `u` has 2n - 1. This is
/// the transposed product, and it costs as much as a product (Hanrot, Quercia and Zimmermann 2004).
template <Field F>
Polynomial<F> middle_product(std::span<const F> a, std::span<const F> u) {
  const std::size_t n = a.size();
  Polynomial<F> result(n);
  if (n < karatsuba_threshold) {
    for (std::size_t k = 0; k < n; ++k) {
      result[k] = a[0] * u[k];
      for (std::size_t j = 1; j < n; ++j) result[k] = result[k] + a[j] * u[j + k];
    }
    return result;
  }
  // With three windows of u, the halves of the result are a0 U0 + a1 U1 and a0 U1 + a1 U2.
  const std::size_t half = n / 2;
  const std::span<const F> centre = u.subspan(half, n - 1);
  const Polynomial<F> shared = middle_product<F>(sum_of(a.first(half), a.last(half)), centre);
  for (const std::size_t offset : {std::size_t{0}, half}) {
    const std::span<const F> outer = u.subspan(2 * offset, n - 1);
    Polynomial<F> window(outer.begin(), outer.end());
    subtract_from<F>(window, centre);
    std::ranges::copy(sum_of<F>(middle_product<F>(a.subspan(offset, half), window), shared),
                      std::span{result}.subspan(offset).begin());
  }
  return result;
}

// NOLINTEND(misc-no-recursion)

}  // namespace sidh::detail
