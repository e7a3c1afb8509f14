// std::hash for the library's numbers.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace sidh::detail {

/// A type is hashable if it has a member hash(HashKey).
struct HashKey {};

template <class T>
concept Hashable = requires(const T& value) {
  { value.hash(HashKey{}) } -> std::same_as<std::size_t>;
};

inline std::size_t hash_of_words(std::span<const std::uint64_t> words) {
  // NOLINTNEXTLINE(*-reinterpret-cast)
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
}

}  // namespace sidh::detail

/// For public values. It is constrained and names no template, so that a program's own specialisation for
/// Fp2<Prime> takes precedence.
template <sidh::detail::Hashable T>
struct std::hash<T> {  // NOLINT(bugprone-std-namespace-modification,cert-dcl58-cpp): for our own types
  std::size_t operator()(const T& value) const { return value.hash(sidh::detail::HashKey{}); }
};
