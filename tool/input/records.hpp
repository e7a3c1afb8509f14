// Lines of `name = value`, as in NIST's files of known answers.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sidh::tool {

struct NamedValue {
  std::string name;
  std::string text;
  std::size_t line;
};

/// A line with no name goes on with the value above it.
std::vector<NamedValue> named_values(std::string_view text, std::string_view source);

/// The only value, or else the one with the first of these names that occurs. A `count` is no value.
NamedValue choose_value(std::vector<NamedValue> values, std::span<const std::string_view> names,
                        std::string_view source);

}  // namespace sidh::tool
