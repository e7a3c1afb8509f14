// The four walks of an exchange, step by step.
#pragma once

#include <string>
#include <vector>

#include "big.hpp"
#include "options.hpp"
#include "set.hpp"

namespace sidh::tool {

/// The j-invariant at the start and after each step of prime degree.
using Trail = std::vector<std::string>;

struct PartyTrails {
  const Role* role;
  Integer secret;
  Trail to_public_key;
  Trail to_shared_secret;
};

/// Alice's and Bob's, for the secrets in `options`. One that is missing is random, except on p431,
/// where it is the tutorial's.
std::vector<PartyTrails> trace_exchange(const Set& set, const Options& options);

}  // namespace sidh::tool
