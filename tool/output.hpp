// Where a command's results go, and in which form.
#pragma once

#include <string>
#include <vector>

#include "codegen/whole_files.hpp"
#include "options.hpp"
#include "set.hpp"

namespace sidh::tool {

using codegen::Audience;

struct Output {
  std::string path;  // "-" is standard output, which gets hex
  Bytes bytes;
  Audience audience;
  bool is_secret_key = false;
};

/// Writes all of them or none. An existing file needs --force, and one of `inputs` is never replaced.
void write_outputs(const std::vector<Output>& outputs, const std::vector<std::string>& inputs,
                   const Options& options);

}  // namespace sidh::tool
