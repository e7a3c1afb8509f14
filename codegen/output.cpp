#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <string>
#include <system_error>

#include "refusal.hpp"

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

/// Writes a file that must not exist yet. A failure leaves none.
std::error_code write_new_file(const fs::path& file, std::string_view text) {
  std::FILE* stream = std::fopen(file.c_str(), "wx");
  if (stream == nullptr) return last_error();
  std::error_code error;
  if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0 ||
      fsync(fileno(stream)) != 0) {
    error = last_error();
  }
  if (std::fclose(stream) != 0 && !error) error = last_error();
  if (error) unlink(file.c_str());
  return error;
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

void write_header(const fs::path& file, std::string_view text) {
  check_destination(file);
  const fs::path folder = fs::absolute(file).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) refuse_to_write(folder, error);

  const fs::path draft =
      folder / ("." + file.filename().string() + "." + std::to_string(std::random_device{}()));
  error = write_new_file(draft, text);
  if (error) refuse_to_write(file, error);
  fs::rename(draft, file, error);
  if (error) {
    unlink(draft.c_str());
    refuse_to_write(file, error);
  }
}

}  // namespace sidh::codegen
