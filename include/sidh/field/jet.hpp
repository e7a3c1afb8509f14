// Values that carry their derivative through a formula: the dual numbers a + bε, with ε^2 = 0.
#pragma once

#include <optional>

#include "../core/natural.hpp"
#include "../core/result.hpp"
#include "field.hpp"

namespace sidh::detail {

/// A constant has no derivative, and costs what its value does. Whether there is one follows from the
/// formula, and never from the values. Only constants may be inverted or have their root taken.
template <FieldWithRoots F>
struct Jet {
  F value;
  std::optional<F> derivative = std::nullopt;

  static Jet one() { return {F::one()}; }
  static Natural characteristic() { return F::characteristic(); }

  [[nodiscard]] F slope() const { return derivative.value_or(F{}); }
  Choice is_zero() const { return value.is_zero(); }

  static Jet select(Choice choice, const Jet& if_set, const Jet& otherwise) {
    return combined(if_set, otherwise, [&](const F& a, const F& b) { return F::select(choice, a, b); });
  }
  friend Jet operator+(const Jet& a, const Jet& b) {
    return combined(a, b, [](const F& x, const F& y) { return x + y; });
  }
  friend Jet operator-(const Jet& a, const Jet& b) {
    return combined(a, b, [](const F& x, const F& y) { return x - y; });
  }
  friend Jet operator-(const Jet& a) { return Jet{} - a; }

  friend Jet operator*(const Jet& a, const Jet& b) {
    Jet product{a.value * b.value};
    if (a.derivative) product.derivative = *a.derivative * b.value;
    if (b.derivative) product.derivative = product.slope() + a.value * *b.derivative;
    return product;
  }

  [[nodiscard]] Jet square() const {
    if (!derivative) return {value.square()};
    return {value.square(), (value + value) * *derivative};
  }

  [[nodiscard]] Jet inverse() const { return {value.inverse()}; }

  Result<Jet> sqrt() const {
    const auto root = value.sqrt();
    if (!root) return Error::not_square;
    return Jet{*root};
  }

 private:
  /// For an operation that is linear.
  template <class Operation>
  static Jet combined(const Jet& a, const Jet& b, Operation operation) {
    if (!a.derivative && !b.derivative) return {operation(a.value, b.value)};
    return {operation(a.value, b.value), operation(a.slope(), b.slope())};
  }
};

}  // namespace sidh::detail
