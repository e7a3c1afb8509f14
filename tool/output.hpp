// Writing results whole, and without harming another file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "options.hpp"
#include "set.hpp"

namespace sidh::tool {

enum class Audience : std::uint8_t { owner, everyone };

struct Output {
  std::string path;  // "-" is standard output, which gets hex
  Bytes bytes;
  Audience audience;
};

/// No file gets its name before all are written. An existing file needs --force, and one of
/// `inputs`, or anything but a plain file, is never replaced.
void write_outputs(const std::vector<Output>& outputs, const std::vector<std::string>& inputs,
                   const Options& options);

/// Reports a standard output that is full or closed.
void flush_standard_output();

}  // namespace sidh::tool
