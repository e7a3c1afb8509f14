// Reports from long computations.
#pragma once

#include <functional>
#include <string>

namespace sidh::codegen {

/// Is told what the generator is about to do, often enough to show that it is alive.
using Progress = std::function<void(const std::string&)>;

inline void ignore_progress(const std::string& /*activity*/) {}

}  // namespace sidh::codegen
