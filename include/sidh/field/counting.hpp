// A field that counts its operations, so that the real formulas can be set beside a paper's table.
#pragma once

#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <type_traits>

#include "../core/hash.hpp"
#include "concepts.hpp"
#include "integers.hpp"

namespace sidh {

struct OperationCounts {
  std::size_t multiplications = 0;
  std::size_t squarings = 0;
  std::size_t inversions = 0;
  std::size_t additions = 0;  // with subtractions and negations
  std::size_t roots = 0;
  std::size_t square_tests = 0;

  /// Multiplications and squarings alone, in multiplications. Most papers put a squaring at 0.8.
  [[nodiscard]] double weighted(double squaring = 0.8) const {
    return static_cast<double>(multiplications) + squaring * static_cast<double>(squarings);
  }

  friend bool operator==(const OperationCounts&, const OperationCounts&) = default;

  friend OperationCounts operator-(const OperationCounts& a, const OperationCounts& b) {
    return {a.multiplications - b.multiplications,
            a.squarings - b.squarings,
            a.inversions - b.inversions,
            a.additions - b.additions,
            a.roots - b.roots,
            a.square_tests - b.square_tests};
  }
};

namespace detail {

/// Fp for Fp2, and any other field for itself.
template <class F>
struct BaseOf {
  using type = F;
};

template <QuadraticField F>
struct BaseOf<F> {
  using type = typename F::Base;
};

}  // namespace detail

/// Wraps Fp or Fp2. Each wrapped type has its own counts on each thread, so what an element of Fp2 does in
/// Fp, such as taking a norm, shows in Base::counts.
template <FiniteField F>
class Counting {
 public:
  using Base = Counting<typename detail::BaseOf<F>::type>;

  /// All that this thread has done in this field.
  static inline thread_local OperationCounts counts;

  /// What `work` adds to them.
  template <std::invocable Work>
  static OperationCounts cost_of(Work work) {
    const OperationCounts before = counts;
    static_cast<void>(work());
    return counts - before;
  }

  Counting() = default;
  explicit Counting(const F& value) : value_{value} {}
  explicit Counting(const Natural& value) : value_{value} {}
  template <std::integral Integer>
  explicit Counting(Integer value) : value_{value} {}
  template <std::same_as<Base> Part>
    requires QuadraticField<F>
  explicit Counting(const Part& real, const Part& imaginary = {}) : value_{real.value(), imaginary.value()} {}

  [[nodiscard]] const F& value() const SIDH_DETAIL_VIEWED { return value_; }

  static Counting one() { return Counting{F::one()}; }
  static Natural characteristic() { return F::characteristic(); }
  template <RandomSource Random = SystemRandom>
  static Counting random(Random&& source = {}) {
    return Counting{F::random(source)};
  }
  static Counting select(Choice choice, const Counting& if_set, const Counting& otherwise) {
    return Counting{F::select(choice, if_set.value_, otherwise.value_)};
  }
  Choice is_zero() const { return value_.is_zero(); }

  [[nodiscard]] Counting square() const { return counted(counts.squarings, value_.square()); }
  [[nodiscard]] Counting inverse() const { return counted(counts.inversions, value_.inverse()); }

  Result<Counting> sqrt() const {
    ++counts.roots;
    const auto root = value_.sqrt();
    if (!root) return root.error();
    return Counting{*root};
  }

  Choice is_square() const {
    ++counts.square_tests;
    return value_.is_square();
  }
  [[nodiscard]] bool is_square_vartime() const { return is_square().reveal(); }

  friend Counting operator*(const Counting& a, const Counting& b) {
    return counted(counts.multiplications, a.value_ * b.value_);
  }
  friend Counting operator+(const Counting& a, const Counting& b) {
    return counted(counts.additions, a.value_ + b.value_);
  }
  friend Counting operator-(const Counting& a, const Counting& b) {
    return counted(counts.additions, a.value_ - b.value_);
  }
  friend Counting operator-(const Counting& a) { return Counting{} - a; }
  friend Counting operator/(const Counting& a, const Counting& b) { return detail::quotient(a, b); }
  friend Counting& operator+=(Counting& a, const Counting& b) { return a = a + b; }
  friend Counting& operator-=(Counting& a, const Counting& b) { return a = a - b; }
  friend Counting& operator*=(Counting& a, const Counting& b) { return a = a * b; }
  friend bool operator==(const Counting& a, const Counting& b) { return a.value_ == b.value_; }

  static Counting i()
    requires QuadraticField<F>
  {
    return Counting{F::i()};
  }

  // These belong to Fp2.
  [[nodiscard]] Base real() const { return Base{value_.real()}; }
  [[nodiscard]] Base imaginary() const { return Base{value_.imaginary()}; }
  [[nodiscard]] Counting conjugate() const { return Counting{real(), -imaginary()}; }
  [[nodiscard]] Base norm() const {
    Base::counts.squarings += 2;
    ++Base::counts.additions;
    return Base{value_.norm()};
  }
  template <std::same_as<Base> Part>
    requires QuadraticField<F>
  friend Counting operator*(const Counting& a, const Part& b) {
    return Counting{a.real() * b, a.imaginary() * b};
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const Counting& x) {
    return out << x.value_;
  }

  [[nodiscard]] std::size_t hash(detail::HashKey /*key*/) const { return std::hash<F>{}(value_); }

 private:
  static Counting counted(std::size_t& count, const F& value) {
    ++count;
    return Counting{value};
  }

  F value_;
};

}  // namespace sidh
