#include "whole_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <list>
#include <random>
#include <utility>

#include "refusal.hpp"

namespace sidh::codegen {
namespace {

namespace fs = std::filesystem;

/// Beside the path, since a file can be renamed only within its file system.
fs::path temporary_beside(const fs::path& path) {
  std::random_device random;
  return path.parent_path() / (".sidh-" + std::to_string(random()) + std::to_string(random()));
}

/// One file on its way: first a draft, then under its own name, with the old file kept beside it. Unless it
/// is confirmed, the destructor undoes every step.
class PendingFile {
 public:
  explicit PendingFile(NewFile file) : file_{std::move(file)} {}
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  ~PendingFile() {
    std::error_code ignored;
    fs::remove(draft_, ignored);
    if (must_undo_ && !file_.replaces) fs::remove(file_.path, ignored);
    if (must_undo_ && file_.replaces) fs::rename(old_, file_.path, ignored);
    if (!must_undo_) fs::remove(old_, ignored);
  }

  void write_draft() const {
    const int descriptor = create(draft_);
    std::string_view rest = file_.content;
    for (ssize_t count = 0; count >= 0 && !rest.empty();) {
      count = write(descriptor, rest.data(), rest.size());
      if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
    }
    const int error = rest.empty() && fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    if (error != 0) cannot_write(file_.path, error);
  }

  /// With hard links, a reader of the name always finds a whole file. FAT has none.
  void publish() {
    const char* const name = file_.path.c_str();
    if (!file_.replaces) {
      // Unlike rename(), both link() and create() fail if the name is taken.
      must_undo_ = link(draft_.c_str(), name) == 0;
      if (must_undo_) return;
      close(create(file_.path));
      must_undo_ = true;
    } else if (link(name, old_.c_str()) != 0) {
      if (std::rename(name, old_.c_str()) != 0) cannot_write(file_.path);
      must_undo_ = true;
    }
    if (std::rename(draft_.c_str(), name) != 0) cannot_write(file_.path);
    must_undo_ = true;
  }

  void confirm() { must_undo_ = false; }

 private:
  [[nodiscard]] int create(const fs::path& path) const {
    const mode_t mode = file_.audience == Audience::owner ? 0600 : 0666;
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) cannot_write(file_.path);
    return descriptor;
  }

  NewFile file_;
  fs::path draft_ = temporary_beside(file_.path);
  fs::path old_ = temporary_beside(file_.path);
  bool must_undo_ = false;
};

}  // namespace

void cannot_write(const fs::path& path, int error) {
  refuse("Cannot write to ", path.string(), ": ", std::strerror(error), ".");
}

bool has_plain_file(const fs::path& path) {
  struct stat status = {};
  if (lstat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) cannot_write(path);
    return false;
  }
  if (!S_ISREG(status.st_mode)) refuse(path.string(), ": it is not a plain file, so it was left alone.");
  return true;
}

void write_whole(const std::vector<NewFile>& files, std::string_view printed) {
  // A closed pipe or a limit on a file's size would otherwise end the program before it could undo anything.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));

  std::list<PendingFile> pending;
  for (const NewFile& file : files) pending.emplace_back(file).write_draft();
  for (PendingFile& file : pending) file.publish();
  std::cout << printed;
  flush_standard_output();
  for (PendingFile& file : pending) file.confirm();
}

void flush_standard_output() {
  if (!std::cout.flush()) cannot_write("standard output");
}

}  // namespace sidh::codegen
