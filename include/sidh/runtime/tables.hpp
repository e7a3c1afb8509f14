// The kernels of backend/ on a prime that is known only at run time.
//
// A kernel's instructions depend on the shape of its prime, and it reads the digits from tables. So the same
// kernels serve a ShapedPrime, which has only a shape: their tables then lie in a block of memory that a
// RuntimePrime owns, and that this thread points to. Elements stay plain limbs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "../backend/modulus.hpp"

// In a shared library, a thread's variable otherwise costs a call each time that it is read. Only glibc lets
// a library that asks for this be loaded late.
#if defined(__GLIBC__)
#define SIDH_DETAIL_FAST_TLS [[gnu::tls_model("initial-exec")]]
#else
#define SIDH_DETAIL_FAST_TLS
#endif

namespace sidh::detail {

/// Stands for the current prime, which the shape must cover. Without a backend it takes the processor's best.
template <Shape Covering, class ItsBackend = void>
struct ShapedPrime {
  using Backend = ItsBackend;
};

template <Shape Covering>
struct ShapedPrime<Covering, void> {};

SIDH_DETAIL_FAST_TLS inline thread_local constinit const std::byte* current_tables = nullptr;

/// Each table begins on a cache line.
struct alignas(64) TableLine {
  std::array<std::byte, 64> bytes;
};

/// The layout of the block for the primes of one length: their PrimeValue, and then every table that some
/// kernel in the program asks for. The tables enter themselves before main().
class TableLayout {
 public:
  class Entry {
   public:
    Entry(TableLayout& layout, std::size_t size, void (*build)(void* place, const void* prime)) noexcept
        : offset{sizeof(TableLine) * layout.lines_}, build_{build}, next_{std::exchange(layout.last_, this)} {
      layout.lines_ += divide_rounding_up(size, sizeof(TableLine));
    }

    const std::size_t offset;

   private:
    friend TableLayout;
    void (*build_)(void* place, const void* prime);
    const Entry* next_;
  };

  template <std::size_t N>
  static TableLayout& of() {
    static constinit TableLayout layout{divide_rounding_up(sizeof(PrimeValue<N>), sizeof(TableLine))};
    return layout;
  }

  /// The block for one prime.
  template <std::size_t N>
  static std::vector<TableLine> block_for(std::span<const Limb> p, int nonresidue) {
    std::vector<TableLine> block(of<N>().lines_);
    Limbs<N> modulus{};
    std::ranges::copy(p.first(N), modulus.begin());
    const void* const prime = new (block.data()) PrimeValue<N>{modulus, nonresidue};
    for (const Entry* entry = of<N>().last_; entry != nullptr; entry = entry->next_)
      entry->build_(&block[entry->offset / sizeof(TableLine)], prime);
    return block;
  }

 private:
  constexpr explicit TableLayout(std::size_t lines) : lines_{lines} {}

  std::size_t lines_;
  const Entry* last_ = nullptr;
};

/// One table. It is made for every prime of N limbs, so Make must not mind one of another shape.
template <std::size_t N, auto Make>
struct RuntimeTable {
  using Value = decltype(Make(std::declval<PrimeValue<N>>()));

  static void build(void* place, const void* prime) {
    new (place) Value{Make(*static_cast<const PrimeValue<N>*>(prime))};
  }

  static inline const TableLayout::Entry entry{TableLayout::of<N>(), sizeof(Value), build};
};

/// R^Exponent modulo a p below R/2, by doubling.
template <std::size_t N, std::size_t Exponent>
Limbs<N> power_of_radix(const PrimeValue<N>& prime) {
  Limbs<N> x{1};
  for (std::size_t bit = 0; bit < 64 * N * Exponent; ++bit) x = subtract_if_possible(add(x, x), prime.p);
  return x;
}

template <Shape Covering, class Backend>
struct PrimeSource<ShapedPrime<Covering, Backend>> {
  static constexpr Shape shape = Covering;
  static constexpr bool i_squared_is_minus_one = shape.has_complex_kernels;
  static constexpr auto largest =
      shift_right(subtract(Limbs<shape.limbs>{}, {1}), 64 * shape.limbs - shape.bits);

  [[gnu::always_inline]] static const PrimeValue<shape.limbs>& prime() {
    return at<PrimeValue<shape.limbs>>(0);
  }

  static const auto& radix() { return derived<power_of_radix<shape.limbs, 1>>(); }
  static const auto& radix_squared() { return derived<power_of_radix<shape.limbs, 2>>(); }

  template <auto Make>
  [[gnu::always_inline]] static const auto& derived() {
    using Table = RuntimeTable<shape.limbs, Make>;
    return at<typename Table::Value>(Table::entry.offset);
  }

 private:
  template <class Value>
  [[gnu::always_inline]] static const Value& at(std::size_t offset) {
    return *reinterpret_cast<const Value*>(current_tables + offset);
  }
};

}  // namespace sidh::detail
