// How the generator says no.
#pragma once

#include <sstream>
#include <stdexcept>

namespace sidh::codegen {

/// A request that cannot be met. The message is a sentence for the user that names the cause.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws a Refusal whose message is the parts, streamed one after another.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  throw Refusal{message.str()};
}

}  // namespace sidh::codegen
