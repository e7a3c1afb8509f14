// Writing files so that all of them appear, whole, or nothing changes. The tool writes its own this way too.
#pragma once

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sidh::codegen {

enum class Audience : std::uint8_t { owner, everyone };

struct NewFile {
  std::filesystem::path path;
  std::string content;
  bool replaces = false;  // a file that has this name; otherwise the name must be free
  Audience audience = Audience::everyone;
};

[[noreturn]] void cannot_write(const std::filesystem::path& path, int error = errno);

/// Whether a plain file has this name. A link, a folder, a device or an impossible name is refused.
bool has_plain_file(const std::filesystem::path& path);

/// Writes the files, and then `printed` to standard output. If any of that fails, it puts the old files
/// back, and refuses.
void write_whole(const std::vector<NewFile>& files, std::string_view printed);

/// Refuses if standard output is full or closed.
void flush_standard_output();

}  // namespace sidh::codegen
