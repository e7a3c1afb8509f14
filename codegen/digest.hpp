// A short hash of a text, the same on every machine.
#pragma once

#include <array>
#include <cstdint>
#include <sidh/core/limbs.hpp>
#include <sidh/core/shake256.hpp>
#include <string_view>

namespace sidh::codegen {

/// The first eight bytes of its SHAKE256, little-endian.
inline std::uint64_t digest_of(std::string_view text) {
  std::array<std::uint8_t, 8> bytes{};
  shake256(bytes, {{reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}});
  return detail::limbs_from_bytes<1>(bytes)[0];
}

}  // namespace sidh::codegen
