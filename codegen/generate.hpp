// From a request to the text of its header.
#pragma once

#include <string>

#include "progress.hpp"
#include "request.hpp"

namespace sidh::codegen {

struct Generated {
  std::string text;
  std::string summary;   // what the header defines, for the user
  std::string backends;  // which will run its prime, in whole lines
};

/// Requests that mean the same give the same text. Throws a Refusal if the request cannot be met.
Generated generate(const Request& request, const Progress& progress = ignore_progress);

/// The command that the header for this request would record, without the work of making it.
std::string recorded_command(const Request& request);

/// For a request that generate() accepts and that leaves the degrees open: what was chosen, and the options
/// that ask for something else, in whole lines.
std::string choices_for(const Request& request);

}  // namespace sidh::codegen
