// The twin of the library's vector units in plain C++. It is slow, and lets any machine or checker run their
// logic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sidh/backend/lanes/units.hpp>
#include <string_view>

namespace sidh::test {

template <bool Fused, std::size_t Lanes = 4>
struct PortableUnit : detail::VectorTypes<Lanes> {
  using Vector = typename detail::VectorTypes<Lanes>::Vector;
  using Long = PortableUnit<Fused, 8>;
  using Short = PortableUnit<Fused, 4>;

  static constexpr std::string_view name = Fused ? "portable-ifma-twin" : "portable-twin";
  static constexpr std::size_t lanes = Lanes;
  static constexpr bool fused = Fused;
  static constexpr unsigned operand_limit = detail::lane_operand_limit(Fused);

  static bool is_available() { return true; }

  template <auto Kernel, class... Arguments>
  [[SIDH_DETAIL_BOUNDARY]] static void run(Arguments... arguments) {
    Kernel(arguments...);
  }

  [[SIDH_DETAIL_BOUNDARY]] static void multiply_add(Vector& sum, const Vector& x, const Vector& y) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::int64_t factor = static_cast<std::int32_t>(x[lane]);
      sum[lane] += static_cast<std::uint64_t>(factor * static_cast<std::int32_t>(y[lane]));
    }
  }

  [[SIDH_DETAIL_BOUNDARY]] static void multiply_add(Vector& low, Vector& high, const Vector& x,
                                                    const Vector& y) {
    constexpr std::uint64_t mask = (std::uint64_t{1} << 52) - 1;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      auto product = detail::Wide::product(x[lane] & mask, y[lane] & mask);
      low[lane] += product.low() & mask;
      product >>= 52;
      high[lane] += product.low();
    }
  }
};

}  // namespace sidh::test
