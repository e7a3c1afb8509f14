// How the tool says no, or says what it had to assume.
#pragma once

#include <iostream>
#include <sidh/core/result.hpp>
#include <string_view>
#include <utility>

#include "codegen/refusal.hpp"

namespace sidh::tool {

using codegen::refuse;

template <class... Parts>
void warn(const Parts&... parts) {
  ((std::cerr << "sidh-tool: warning: ") << ... << parts) << '\n';
}

/// The value, or a refusal that names the source of the error.
template <class T>
T value_of(Result<T> result, std::string_view source) {
  if (!result) refuse(source, ": ", describe(result.error()));
  return std::move(result).value();
}

}  // namespace sidh::tool
