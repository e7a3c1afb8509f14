#include "output.hpp"

#include <filesystem>
#include <string_view>
#include <system_error>

#include "failure.hpp"
#include "input/file.hpp"

namespace sidh::tool {
namespace {

namespace fs = std::filesystem;

std::string to_hex(ByteView bytes, std::string_view before_each = "") {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned byte : bytes) text.append(before_each).append({digits[byte / 16], digits[byte % 16]});
  return text;
}

/// A secret key in decimal digits alone could be read as an integer, so it is spelt 0x17 0x25.
std::string hex_line(const Output& output) {
  const std::string digits = to_hex(output.bytes);
  const bool is_ambiguous = output.is_secret_key && matches(digits, "[0-9]+");
  return (is_ambiguous ? to_hex(output.bytes, " 0x").substr(1) : digits) + '\n';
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
  for (const Output& output : outputs) {
    const std::string& path = output.path;
    if (path == "-") {
      printed += hex_line(output);
      continue;
    }
    for (const std::string& other : taken) {
      if (same_file(path, other)) refuse(path, ": this command uses that file for something else.");
    }
    taken.push_back(path);
    const bool exists = codegen::has_plain_file(path);
    if (exists && !options.force) refuse(path, ": it exists; pass --force to replace it.");
    const std::string raw{output.bytes.begin(), output.bytes.end()};
    files.push_back({path, options.hex_output ? hex_line(output) : raw, exists, output.audience});
  }
  codegen::write_whole(files, printed);
}

}  // namespace sidh::tool
