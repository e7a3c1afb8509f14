// What the command line asked for.
#pragma once

#include <string>

namespace sidh::tool {

/// An empty string is an option that was not given.
struct Options {
  std::string set;
  std::string variant;
  std::string party;

  std::string input;  // a public key, or the file to check
  std::string secret;
  std::string ciphertext;
  std::string out = "-";
  bool raw_input = false;
  bool integer_secret = false;
  bool bytes_secret = false;
  bool hex_output = false;
  bool force = false;

  bool compressed = false;
  bool implicit = false;
  std::string format = "text";

  std::string alice_secret;
  std::string bob_secret;
  std::string prime = "431";
  unsigned degree = 2;
  bool no_walks = false;
};

}  // namespace sidh::tool
