#include "codegen/whole_files.hpp"

#include <string>
#include <vector>

#include "harness.hpp"
#include "support/catch.hpp"

namespace sidh::codegen {

TEST_CASE("When the last file cannot take its name, the others are undone") {
  const test::Workspace workspace;
  workspace.write("old", "precious");
  workspace.write("taken", "precious too");
  const std::vector<NewFile> files{{workspace.folder() / "old", "1", true},
                                   {workspace.folder() / "new", "2"},
                                   {workspace.folder() / "taken", "3"}};
  CHECK(test::mentions(test::refusal_of([&] { write_whole(files, ""); }), "taken"));
  CHECK(workspace.listing() == std::vector<std::string>{"old", "taken"});
  CHECK(workspace.read("old") == "precious");
  CHECK(workspace.read("taken") == "precious too");

  write_whole({files[0], files[1]}, "");
  CHECK(workspace.listing() == std::vector<std::string>{"new", "old", "taken"});
  CHECK(workspace.read("old") + workspace.read("new") == "12");
}

}  // namespace sidh::codegen
