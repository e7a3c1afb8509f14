// Running the generator as a user does. The build defines SIDH_GENERATOR, the executable's path.
#pragma once

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/refusal.hpp"

namespace sidh::test {

inline std::string contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream{file}.rdbuf();
  return text.str();
}

inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The message of the Refusal that `action` throws, or nothing if it succeeds.
template <class Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const codegen::Refusal& refusal) {
    return refusal.what();
  }
  return {};
}

/// The arguments of the command that a header records.
inline std::string recorded_arguments(const std::string& header) {
  constexpr std::string_view program = "sidh-generate ";
  const std::size_t start = header.find(program) + program.size();
  return header.substr(start, header.find('\n', start) - start);
}

/// An empty folder to run the generator in, removed afterwards.
class Workspace {
 public:
  struct Outcome {
    int status;
    std::string output;
    std::string errors;
  };

  Workspace() {
    std::string name = std::filesystem::temp_directory_path() / "sidh-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error{"Cannot make " + name};
    root_ = name;
    std::filesystem::create_directory(folder());
  }
  ~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  [[nodiscard]] std::filesystem::path folder() const { return root_ / "work"; }
  [[nodiscard]] std::string read(const std::string& name) const { return contents(folder() / name); }
  void write(const std::string& name, const std::string& text) const {
    std::ofstream{folder() / name} << text;
  }

  /// Everything in the folder, hidden files included, in order.
  [[nodiscard]] std::vector<std::string> listing() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder()}) {
      names.push_back(entry.path().lexically_relative(folder()));
    }
    std::ranges::sort(names);
    return names;
  }

  /// `arguments` are read by the shell, as are the commands in `setup`.
  [[nodiscard]] Outcome generate(const std::string& arguments, const std::string& setup = ":") const {
    const std::string command = "cd '" + folder().string() + "' && " + setup +
                                " && '" SIDH_GENERATOR "' >../output 2>../errors " + arguments;
    const int status = std::system(command.c_str());  // NOLINT(cert-env33-c): the shell is the point
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(root_ / "output"),
            contents(root_ / "errors")};
  }

 private:
  std::filesystem::path root_;
};

}  // namespace sidh::test
