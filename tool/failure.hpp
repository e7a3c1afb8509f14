// How the tool says no.
#pragma once

#include <sidh/core/result.hpp>
#include <string_view>
#include <utility>

#include "codegen/refusal.hpp"

namespace sidh::tool {

using codegen::refuse;

/// Runs the action. If it refuses, the message gets these words before and after it.
template <class Action>
auto with_context(std::string_view before, const Action& action, std::string_view after = "") {
  try {
    return action();
  } catch (const codegen::Refusal& refusal) {
    refuse(before, refusal.what(), after);
  }
}

/// The value, or a refusal that names the source of the error.
template <class T>
T value_of(Result<T> result, std::string_view source) {
  if (!result) refuse(source, ": ", describe(result.error()));
  return std::move(result).value();
}

}  // namespace sidh::tool
