// A field that counts its multiplications and squarings, to run the real formulas on.
#pragma once

#include <concepts>
#include <cstddef>

#include "field.hpp"

namespace sidh::test {

struct OperationCounts {
  std::size_t multiplications = 0;
  std::size_t squarings = 0;
  std::size_t inversions = 0;

  /// In multiplications, with a squaring at 0.8 as in the papers. Inversions are left out.
  [[nodiscard]] double weighted() const {
    return static_cast<double>(5 * multiplications + 4 * squarings) / 5;
  }

  friend bool operator==(const OperationCounts&, const OperationCounts&) = default;
};

template <class F>
struct BaseOf {
  using type = F;
};

template <class F>
  requires requires { typename F::Base; }
struct BaseOf<F> {
  using type = typename F::Base;
};

/// Wraps Fp or Fp2. Each wrapped type has its own counts, on each thread.
template <Field F>
class Counting {
 public:
  using Base = Counting<typename BaseOf<F>::type>;

  static inline thread_local OperationCounts counts;

  /// What `work` does in this field.
  template <std::invocable Work>
  static OperationCounts cost_of(Work work) {
    counts = {};
    static_cast<void>(work());
    return counts;
  }

  Counting() = default;
  explicit Counting(const F& value) : value_{value} {}
  template <std::same_as<Base> B>
  explicit Counting(const B& real) : value_{real.value()} {}

  static Counting one() { return Counting{F::one()}; }
  static Counting select(Choice choice, const Counting& if_set, const Counting& otherwise) {
    return Counting{F::select(choice, if_set.value_, otherwise.value_)};
  }

  [[nodiscard]] const F& value() const { return value_; }
  Choice is_zero() const { return value_.is_zero(); }

  [[nodiscard]] Counting square() const {
    ++counts.squarings;
    return Counting{value_.square()};
  }

  [[nodiscard]] Counting inverse() const {
    ++counts.inversions;
    return Counting{value_.inverse()};
  }

  friend Counting operator*(const Counting& a, const Counting& b) {
    ++counts.multiplications;
    return Counting{a.value_ * b.value_};
  }
  friend Counting operator+(const Counting& a, const Counting& b) { return Counting{a.value_ + b.value_}; }
  friend Counting operator-(const Counting& a, const Counting& b) { return Counting{a.value_ - b.value_}; }
  friend Counting operator-(const Counting& a) { return Counting{-a.value_}; }

 private:
  F value_;
};

}  // namespace sidh::test
