#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <optional>
#include <sstream>
#include <system_error>
#include <vector>

#include "generate.hpp"
#include "refusal.hpp"
#include "whole_files.hpp"

namespace sidh::codegen {
namespace {

namespace fs = std::filesystem;

void check_folder(const fs::path& wanted) {
  std::error_code error;
  fs::path folder = fs::absolute(wanted);
  while (folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, error)))
    folder = folder.parent_path();
  if (!fs::is_directory(folder, error)) cannot_write(folder, ENOTDIR);
  if (access(folder.c_str(), W_OK | X_OK) != 0) cannot_write(folder);
}

/// The generated header that has this name, with the line ends that it had before any checkout on Windows.
/// Any other file is refused.
std::optional<std::string> earlier_header(const fs::path& file) {
  if (!has_plain_file(file)) return std::nullopt;
  std::ostringstream content;
  content << std::ifstream{file}.rdbuf();
  std::string text = content.str();
  std::erase(text, '\r');
  if (!text.starts_with(generated_marker)) {
    refuse(file.string(),
           ": it is not a generated header, so it was left alone. Move it, or choose another name.");
  }
  return text;
}

/// Version 1.0 gave a struct no namespace of its own. A later header is exactly what its command makes today.
bool is_from_version_1_0(std::string_view header) {
  return header.find("\nnamespace id_") == std::string_view::npos;
}

}  // namespace

void check_destination(const fs::path& file, const Request& request, bool force) {
  check_folder(file.parent_path());
  const auto earlier = earlier_header(file);
  if (earlier && !force && earlier->find(' ' + recorded_command(request) + '\n') == std::string::npos) {
    refuse(file.string(), ": another command made it, as its second line shows. Keys made with it may be ",
           "of no use without it. Choose another name, or pass --force to replace it.");
  }
}

void write_header(const fs::path& file, const std::string& text, std::string report, bool force) {
  const auto earlier = earlier_header(file);
  std::vector<NewFile> files;
  if (earlier && !force && *earlier != text) {
    if (!is_from_version_1_0(*earlier)) {
      refuse(file.string(), ": it has been edited. Move it, or pass --force to lose the edits.");
    }
    // Only version 1.0 could tell whether it was edited.
    const std::string copy = file.string() + ".orig";
    if (earlier_header(copy) != earlier) files.push_back({copy, *earlier});
    report += "The header from version 1.0 is kept as " + copy + ".\n";
  }
  files.push_back({file, text, earlier.has_value()});

  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error) cannot_write(file.parent_path(), error.value());
  write_whole(files, report);
}

}  // namespace sidh::codegen
