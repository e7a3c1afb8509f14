// The hashes that SIKE's variants use. Those that the library lacks come from OpenSSL.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../set.hpp"

namespace sidh::tool {

/// What a hash is taken for. Only round 1 tells these apart, and it does so by these numbers.
enum class HashUse : std::uint8_t { sender_secret = 0, shared_secret = 1, pad = 2 };

using Hash = Bytes (*)(HashUse use, ByteView input, std::size_t size);

Bytes shake256_of(HashUse use, ByteView input, std::size_t size);

/// With no function name, and the customisation string (use, 0).
Bytes cshake256_of(HashUse use, ByteView input, std::size_t size);

/// The first `size` bytes, which are at most 32.
Bytes sha256_of(HashUse use, ByteView input, std::size_t size);

}  // namespace sidh::tool
