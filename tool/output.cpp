#include "output.hpp"

#include <filesystem>
#include <string_view>
#include <system_error>

#include "failure.hpp"

namespace sidh::tool {
namespace {

namespace fs = std::filesystem;

std::string to_hex(ByteView bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned byte : bytes) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

/// Neither need exist yet. An input of "-" may be a file that the shell has opened.
bool same_file(const std::string& output, const std::string& other) {
  std::error_code error;
  if (other == "-") return fs::equivalent(output, "/dev/stdin", error);
  const fs::path resolved = fs::weakly_canonical(fs::absolute(output), error);
  return !error && resolved == fs::weakly_canonical(fs::absolute(other), error);
}

}  // namespace

void write_outputs(const std::vector<Output>& outputs, const std::vector<std::string>& inputs,
                   const Options& options) {
  std::vector<std::string> taken = inputs;
  std::vector<codegen::NewFile> files;
  std::string printed;
  for (const auto& [path, bytes, audience] : outputs) {
    const std::string line = to_hex(bytes) + '\n';
    if (path == "-") {
      printed += line;
      continue;
    }
    for (const std::string& other : taken) {
      if (same_file(path, other)) refuse(path, ": this command uses that file for something else.");
    }
    taken.push_back(path);
    const bool exists = codegen::has_plain_file(path);
    if (exists && !options.force) refuse(path, ": it exists; pass --force to replace it.");
    files.push_back(
        {path, options.hex_output ? line : std::string(bytes.begin(), bytes.end()), exists, audience});
  }
  codegen::write_whole(files, printed);
}

}  // namespace sidh::tool
