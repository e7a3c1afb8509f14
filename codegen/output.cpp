#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>

#include "refusal.hpp"
#include "whole_files.hpp"

namespace sidh::codegen {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void refuse_to_write(const fs::path& path, const std::error_code& error) {
  refuse("Cannot write to ", path, ": ", error.message(), ".");
}

bool is_generated(const fs::path& file) {
  std::string start(generated_marker.size(), '\0');
  std::ifstream{file}.read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == generated_marker;
}

}  // namespace

void check_destination(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(file, error);
  if (fs::exists(status) && !(fs::is_regular_file(status) && is_generated(file))) {
    refuse(file,
           " exists and is not a generated header, so it was left alone. Move it, or choose another name.");
  }
  fs::path folder = fs::absolute(file).parent_path();
  while (folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, error)))
    folder = folder.parent_path();
  if (!fs::is_directory(folder, error))
    refuse_to_write(folder, std::make_error_code(std::errc::not_a_directory));
  if (access(folder.c_str(), W_OK | X_OK) != 0) refuse_to_write(folder, last_error());
}

void write_header(const fs::path& file, const std::string& text, std::string_view report) {
  check_destination(file);
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error) refuse_to_write(file.parent_path(), error);
  write_whole({{file, text, has_plain_file(file)}}, report);
}

}  // namespace sidh::codegen
