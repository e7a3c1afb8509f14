#include "output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <list>
#include <sidh/core/random.hpp>
#include <string_view>
#include <system_error>
#include <utility>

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

[[noreturn]] void cannot_write(const fs::path& path) {
  refuse(path.string(), ": cannot write: ", std::strerror(errno), ".");
}

/// A file under a temporary name beside its destination. It disappears unless it is published.
class Draft {
 public:
  Draft(fs::path destination, Audience audience) : destination_{std::move(destination)} {
    Bytes tag(8);
    SystemRandom{}(tag);
    path_ = destination_.parent_path() / (".sidh-tool-" + to_hex(tag));
    descriptor_ = create(path_, audience);
  }
  Draft(const Draft&) = delete;
  Draft(Draft&&) = delete;
  Draft& operator=(const Draft&) = delete;
  Draft& operator=(Draft&&) = delete;
  ~Draft() {
    close(descriptor_);
    unlink(path_.c_str());
  }

  void fill(std::string_view content) const {
    while (!content.empty()) {
      const ssize_t count = write(descriptor_, content.data(), content.size());
      if (count < 0) cannot_write(destination_);
      content.remove_prefix(static_cast<std::size_t>(count));
    }
    if (fsync(descriptor_) != 0) cannot_write(destination_);
  }

  void publish(bool replace) const {
    if (!replace) {
      // Unlike rename(), link() fails if the name was taken meanwhile. Where there are no hard
      // links, as on FAT, an empty file claims the name.
      if (link(path_.c_str(), destination_.c_str()) == 0) return;
      close(create(destination_, Audience::owner));
    }
    if (std::rename(path_.c_str(), destination_.c_str()) != 0) cannot_write(destination_);
  }

 private:
  [[nodiscard]] int create(const fs::path& path, Audience audience) const {
    const mode_t mode = audience == Audience::owner ? 0600 : 0666;
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) cannot_write(destination_);
    return descriptor;
  }

  fs::path destination_;
  fs::path path_;
  int descriptor_ = -1;
};

bool same_file(const std::string& first, const std::string& second) {
  if (first == "-" || second == "-") return false;
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(first), error);
  return !error && resolved == fs::weakly_canonical(fs::absolute(second), error);
}

void check_destination(const std::string& path, const std::vector<std::string>& taken, bool force) {
  for (const std::string& other : taken) {
    if (same_file(path, other)) refuse(path, ": this command uses that file for something else.");
  }
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (!fs::exists(status)) return;
  if (!fs::is_regular_file(status)) refuse(path, ": it is not a plain file, so it was left alone.");
  if (!force) refuse(path, ": it exists; pass --force to replace it.");
}

}  // namespace

void write_outputs(const std::vector<Output>& outputs, const std::vector<std::string>& inputs,
                   const Options& options) {
  std::vector<std::string> taken = inputs;
  std::list<Draft> drafts;
  std::string printed;
  for (const auto& [path, bytes, audience] : outputs) {
    if (path == "-") {
      printed += to_hex(bytes) + '\n';
      continue;
    }
    check_destination(path, taken, options.force);
    taken.push_back(path);
    drafts.emplace_back(path, audience)
        .fill(options.hex_output ? to_hex(bytes) + '\n' : std::string(bytes.begin(), bytes.end()));
  }
  std::cout << printed;
  flush_standard_output();
  for (const Draft& draft : drafts) draft.publish(options.force);
}

void flush_standard_output() {
  if (!std::cout.flush()) cannot_write("standard output");
}

}  // namespace sidh::tool
