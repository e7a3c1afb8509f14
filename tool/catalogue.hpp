// The shipped sets, by name and by the length of their data.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "set.hpp"

namespace sidh::tool {

/// All sets if the name is empty, and otherwise the one. SIKE's comes first among those of a prime.
std::vector<const Set*> sets_named(std::string_view name);

const KemScheme& require_kem(const Set& set);

/// The first of sets_named() whose KEM has this length in the given field.
const Set& set_with_kem(std::string_view name, std::size_t KemScheme::* field, std::size_t size,
                        std::string_view source, std::string_view what);

/// Whether decapsulation accepts the ciphertext, given the secret that it returned.
bool is_accepted(const KemScheme& kem, Bytes secret_key, ByteView ciphertext, const Bytes& shared_secret);

}  // namespace sidh::tool
