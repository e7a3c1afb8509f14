// Fp and Fp2 over the current prime of this thread: see prime.hpp.
//
// They are the classes of field/, on a ring that calls through the prime's Arithmetic. An element has room
// for the largest prime, but uses and copies only as many limbs as the current one has. So it costs address
// space, and neither time nor cache.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>

#include "../field/fp2.hpp"
#include "../field/packed.hpp"
#include "lanes.hpp"
#include "prime.hpp"

namespace sidh::detail {

using RuntimeFp = Fp<AnyPrime>;
using RuntimeFp2 = Fp2<AnyPrime>;

/// Degree residues side by side, each of the current length.
template <std::size_t Degree>
class RuntimeLimbs {  // NOLINT(*-special-member-functions): a move is a copy
 public:
  // NOLINTBEGIN(*-member-init): the limbs past size() are never used
  RuntimeLimbs() : RuntimeLimbs{Uninitialized{}} { std::fill_n(data(), size(), 0); }
  // The empty assembly tells g++ that copying the first few limbs is meant, even if they are not in use.
  explicit RuntimeLimbs(Uninitialized /*tag*/) { __asm__("" : "=m"(limbs_)); }
  RuntimeLimbs(const RuntimeLimbs& other) { copy(other.data()); }
  explicit RuntimeLimbs(const RuntimePrime::Words& words) { copy(words.data()); }
  // NOLINTEND(*-member-init)

  RuntimeLimbs& operator=(const RuntimeLimbs& other) {  // NOLINT(*-self-assignment, cert-oop54-cpp): harmless
    copy(other.data());
    return *this;
  }

  static std::size_t size() { return Degree * current_prime.limbs; }
  [[nodiscard]] Limb* data() { return limbs_.data(); }
  [[nodiscard]] const Limb* data() const { return limbs_.data(); }
  [[nodiscard]] const Limb* begin() const { return data(); }
  [[nodiscard]] const Limb* end() const { return data() + size(); }
  operator std::span<const Limb>() const SIDH_DETAIL_VIEWED { return {data(), size()}; }

 private:
  static constexpr std::size_t always_copied = 4 * Degree;

  /// A limb at a time. A wider load of limbs that a kernel has just stored would wait for the cache.
  [[gnu::always_inline]] void copy(const Limb* source) {
    const volatile Limb* const from = source;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < always_copied; ++i) store_limb(data(), i, from[i]);
    if (current_prime.limbs > 4) copy_rest(source);
  }

  [[gnu::noinline]] void copy_rest(const Limb* source) {
    std::copy(source + always_copied, source + size(), data() + always_copied);
  }

  Limbs<Degree * max_prime_limbs> limbs_;
};

/// field/ring.hpp says what each member does.
template <std::size_t Degree>
struct LimbRing<AnyPrime, Degree> {
  static constexpr std::size_t limbs = max_prime_limbs;
  static constexpr std::size_t bits = max_prime_bits;
  using Raw = RuntimeLimbs<Degree>;
  using Words = RuntimePrime::Words;

  static constexpr unsigned reduced_bound = runtime_reduced_bound;
  static constexpr unsigned operand_limit = runtime_operand_limit;
  static constexpr bool fetches_products = false;
  static constexpr bool i_squared_is_minus_one = false;

  static void add(Raw& out, const Raw& a, const Raw& b) { ring().add(out.data(), a.data(), b.data()); }

  template <unsigned BoundOfB>
    requires(BoundOfB == reduced_bound)
  static void subtract(Raw& out, const Raw& a, const Raw& b) {
    ring().subtract(out.data(), a.data(), b.data());
  }

  static void add_reduced(Raw& out, const Raw& a, const Raw& b) {
    ring().add_reduced(out.data(), a.data(), b.data());
  }
  static void subtract_reduced(Raw& out, const Raw& a, const Raw& b) {
    ring().subtract_reduced(out.data(), a.data(), b.data());
  }
  static void add_inline(Raw& out, const Raw& a, const Raw& b) { add_reduced(out, a, b); }
  static void subtract_inline(Raw& out, const Raw& a, const Raw& b) { subtract_reduced(out, a, b); }

  template <unsigned Bound>
  static Raw reduce(const Raw& a) {
    return Bound <= reduced_bound ? a : written(ring().reduce, a.data());
  }
  static Raw canonical(const Raw& a) { return written(ring().canonical, a.data()); }

  static void multiply(Raw& out, const Raw& a, const Raw& b) {
    PrimeScope::count_product();
    ring().multiply(out.data(), a.data(), b.data());
  }
  static void square(Raw& out, const Raw& a) { ring().square(out.data(), a.data()); }

  [[gnu::noinline]] static Choice is_zero(const Raw& a) {
    Limb any = 0;
    for (const Limb limb : canonical(a)) any |= limb;
    return Choice::is_zero(any);
  }

  [[gnu::noinline]] static Raw select(Choice choice, const Raw& if_set, const Raw& otherwise) {
    Raw result{Uninitialized{}};
    select_limbs(result.data(), choice, if_set.data(), otherwise.data(), Raw::size());
    return result;
  }

  [[gnu::noinline]] static void swap_if(Choice choice, Raw& a, Raw& b) {
    swap_limbs_if(choice, a.data(), b.data(), Raw::size());
  }

  static const Words& p() { return PrimeScope::prime().p(); }
  static int nonresidue() { return PrimeScope::prime().nonresidue(); }

  static std::size_t radix_limbs() { return current_prime.limbs; }
  static Raw radix() { return Raw{PrimeScope::prime().radix()}; }
  static Raw radix_squared() { return Raw{PrimeScope::prime().radix_squared()}; }

  static Raw raw_of(const Words& words) { return Raw{words}; }
  static Words words_of(const Raw& a) {
    Words words{};
    std::ranges::copy(a, words.begin());
    return words;
  }

  static Raw inverse(const Raw& a) {
    return written(arithmetic().divide, PrimeScope::prime().radix_squared().data(), canonical(a).data());
  }
  static Choice is_square(const Raw& a) { return arithmetic().is_residue(canonical(a).data()); }
  static bool is_square_vartime(const Raw& a) { return arithmetic().is_residue_vartime(canonical(a).data()); }

  static Raw joined(const RuntimeLimbs<1>& real, const RuntimeLimbs<1>& imaginary) {
    Raw both{Uninitialized{}};
    std::ranges::copy(imaginary, std::ranges::copy(real, both.data()).out);
    return both;
  }
  static RuntimeLimbs<1> part(const Raw& a, std::size_t index) {
    RuntimeLimbs<1> one{Uninitialized{}};
    std::copy_n(a.data() + index * radix_limbs(), radix_limbs(), one.data());
    return one;
  }

 private:
  static const RingFunctions& ring() { return current_prime.rings[Degree - 1]; }
  static const Arithmetic& arithmetic() { return PrimeScope::prime().arithmetic(); }

  static Raw written(auto function, const auto&... operands) {
    Raw result{Uninitialized{}};
    function(result.data(), operands...);
    return result;
  }
};

/// Between the run-time field and that of a ShapedPrime, while the current prime has that very shape.
template <class To, class From>
To same_element(const From& x) {
  if constexpr (std::same_as<To, From>) {
    return x;
  } else {
    To copy;
    std::ranges::copy(x.raw(RawKey{}), copy.raw(RawKey{}).data());
    return copy;
  }
}

/// Keeps only the limbs in use.
template <class F>
  requires std::same_as<F, RuntimeFp> || std::same_as<F, RuntimeFp2>
class Packed<F> {
 public:
  void reserve(std::size_t count) { limbs_.reserve(count * length()); }
  void push_back(const F& x) { limbs_.insert(limbs_.end(), x.raw(RawKey{}).begin(), x.raw(RawKey{}).end()); }
  [[nodiscard]] std::size_t size() const { return limbs_.size() / length(); }

  F operator[](std::size_t index) const {
    F x{Uninitialized{}};
    std::copy_n(&limbs_[index * length()], length(), x.raw(RawKey{}).data());
    return x;
  }

 private:
  static std::size_t length() { return (std::same_as<F, RuntimeFp> ? 1 : 2) * current_prime.limbs; }

  SecretVector<Limb> limbs_;
};

}  // namespace sidh::detail
