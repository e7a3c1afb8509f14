// The kernels of backend/x86_64/ifma.hpp on instructions in plain C++. They are slow, and let any machine
// or checker run the kernels' logic.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <sidh/backend/backends.hpp>
#include <string_view>

// An attribute cannot depend on a template's argument, and with theirs the compiler would use AVX-512 by
// itself. So the kernels are read a second time, without it and under another name.
#pragma push_macro("SIDH_DETAIL_IFMA_TARGET")
#undef SIDH_DETAIL_IFMA_TARGET
#define SIDH_DETAIL_IFMA_TARGET
#undef SIDH_DETAIL_IFMA_HPP
#define IfmaKernels IfmaTwinKernels
#include <sidh/backend/x86_64/ifma.hpp>
#undef IfmaKernels
#pragma pop_macro("SIDH_DETAIL_IFMA_TARGET")

namespace sidh::test {

/// The twin of detail::IfmaInstructions, which says what each does. Nothing is inlined, to save compile time.
struct IfmaTwinInstructions {
  using Limb = detail::Limb;

  struct Vector {
    Limb operator[](std::size_t i) const { return lanes[i]; }

    Vector operator+(const Vector& y) const {
      return each_lane([&](std::size_t i) { return lanes[i] + y[i]; });
    }
    Vector operator-(const Vector& y) const {
      return each_lane([&](std::size_t i) { return lanes[i] - y[i]; });
    }
    Vector operator&(const Vector& y) const {
      return each_lane([&](std::size_t i) { return lanes[i] & y[i]; });
    }
    Vector operator&(Limb mask) const {
      return each_lane([&](std::size_t i) { return lanes[i] & mask; });
    }
    Vector operator~() const {
      return each_lane([&](std::size_t i) { return ~lanes[i]; });
    }
    Vector operator<<(std::size_t bits) const {
      return each_lane([&](std::size_t i) { return lanes[i] << bits; });
    }
    Vector operator>>(std::size_t bits) const {
      return each_lane([&](std::size_t i) { return lanes[i] >> bits; });
    }
    Vector& operator+=(const Vector& y) { return *this = *this + y; }

    std::array<Limb, 8> lanes;
  };

  static Vector load(const Limb* source, std::size_t count) {
    return each_lane([&](std::size_t i) { return i < count ? source[i] : 0; });
  }

  static void store(Limb* target, std::size_t count, const Vector& x) {
    std::copy_n(x.lanes.begin(), count, target);
  }

  template <std::size_t First, std::size_t Second>
  static Vector shuffled(const Vector& x) {
    return each_lane([&](std::size_t i) { return x[i - i % 2 + (i % 2 == 0 ? First : Second)]; });
  }

  static Vector paired(const Vector& x, const Vector& y) {
    return each_lane([&](std::size_t i) { return i % 2 == 0 ? x[i] : y[i]; });
  }

  template <std::size_t Pair>
  static Vector spread(const Vector& x) {
    return each_lane([&](std::size_t i) { return x[2 * Pair + i % 2]; });
  }

  template <std::size_t Pairs>
  static Vector moved_up(const Vector& x, const Vector& below) {
    return each_lane([&](std::size_t i) {
      const std::size_t from = 8 + i - 2 * Pairs;
      return from < 8 ? below[from] : x[from - 8];
    });
  }

  /// The mask and the indices are constants of the prime.
  [[gnu::noinline]] static void permute_bytes(Vector& result, Limb mask, const Vector& indices,
                                              const Vector& source) {
    const auto byte = [](const Vector& x, Limb i) { return x[i / 8 % 8] >> (8 * (i % 8)) & 0xFF; };
    for (std::size_t i = 0; i < 64; ++i) {
      if ((mask >> i & 1) == 0) continue;
      result.lanes[i / 8] &= ~(Limb{0xFF} << (8 * (i % 8)));
      result.lanes[i / 8] |= byte(source, byte(indices, i)) << (8 * (i % 8));
    }
  }

  [[gnu::noinline]] static void multiply_add(Vector& low, Vector& high, const Vector& x, const Vector& y) {
    constexpr Limb mask = (Limb{1} << 52) - 1;
    for (std::size_t i = 0; i < 8; ++i) {
      detail::Wide product = detail::Wide::product(x[i] & mask, y[i] & mask);
      low.lanes[i] += product.low() & mask;
      product >>= 52;
      high.lanes[i] += product.low();
    }
  }

  static std::uint32_t lanes_below(const Vector& x, const Vector& y) {
    return mask_of([&](std::size_t i) { return detail::is_less<1>({x[i]}, {y[i]}); });
  }

  static std::uint32_t lanes_equal(const Vector& x, const Vector& y) {
    return mask_of([&](std::size_t i) { return Choice::is_zero(x[i] ^ y[i]); });
  }

  static Vector minus_where(std::uint32_t mask, const Vector& x, const Vector& y) {
    return each_lane([&](std::size_t i) { return x[i] - (y[i] & Choice::from_bit(mask >> i).mask()); });
  }

  static void leave() {}

 private:
  template <class Rule>
  [[gnu::noinline]] static Vector each_lane(Rule value) {
    Vector result{};
    for (std::size_t i = 0; i < 8; ++i) result.lanes[i] = value(i);
    return result;
  }

  template <class Rule>
  [[gnu::noinline]] static std::uint32_t mask_of(Rule holds) {
    std::uint32_t mask = 0;
    for (std::size_t i = 0; i < 8; ++i) mask |= static_cast<std::uint32_t>(holds(i).mask() & 1) << i;
    return mask;
  }
};

template <class Instructions>
struct IfmaBackendOn : detail::PortableBackend {
  static constexpr std::string_view name = "ifma-twin";

  static constexpr bool supports(const detail::Shape& shape) { return detail::ifma_supports(shape); }

  template <class Prime>
  using Kernels = detail::IfmaTwinKernels<Prime, Instructions, detail::PortableKernels<Prime>>;
};

using IfmaTwinBackend = IfmaBackendOn<IfmaTwinInstructions>;

}  // namespace sidh::test
