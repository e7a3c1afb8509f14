// The command line of sidh-tool.
#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <sidh/core/config.hpp>
#include <string>
#include <type_traits>
#include <vector>

#include "catalogue.hpp"
#include "codegen/whole_files.hpp"
#include "commands.hpp"
#include "options.hpp"

namespace sidh::tool {
namespace {

constexpr int refused = 1;
constexpr int misused = 2;

/// Declares one command, from the options that many share.
class Command {
 public:
  Command(CLI::App& app, Options& options, const char* name, const char* summary, void (*run)(const Options&))
      : command_{app.add_subcommand(name, summary)}, options_{&options} {
    command_->callback([run, &options] { run(options); });
  }

  /// An empty value, as from an unset shell variable, must not pass for an option left out.
  Command& text(const char* name, std::string& value, const char* help, bool required = false) {
    const auto not_empty = [](const std::string& given) { return given.empty() ? "it is empty" : ""; };
    command_->add_option(name, value, help)->required(required)->check(not_empty);
    return *this;
  }

  Command& required(const char* name, std::string& value, const char* help) {
    return text(name, value, help, true);
  }

  template <class T>
  Command& choice(const char* name, T& value, const char* help, const std::vector<T>& values,
                  bool required = false) {
    auto* option = command_->add_option(name, value, help)->required(required);
    if constexpr (std::is_same_v<T, std::string>) {
      option->transform(CLI::IsMember(values, CLI::ignore_case));
    } else {
      option->check(CLI::IsMember(values));
    }
    return *this;
  }

  Command& flag(const char* name, bool& value, const char* help) {
    command_->add_flag(name, value, help);
    return *this;
  }

  Command& set(const char* help, bool required = false) {
    text("--set", options_->set, help, required);
    command_->get_option("--set")->transform(canonical_set_name);
    return *this;
  }

  Command& optional_set() { return set("The set, if not the first that fits"); }

  Command& reads() {
    return optional_set().flag("--raw", options_->raw_input, "Read raw bytes even if they look like text");
  }

  Command& variant() {
    return choice("--variant", options_->variant, "The variant of SIKE, if the data does not tell",
                  {"final", "round1", "round2", "boringssl", "circl"});
  }

  Command& reads_secret() {
    command_
        ->add_flag("--integer", options_->integer_secret,
                   "Read the secret as an integer, or as a list of its words")
        ->excludes("--raw");
    command_
        ->add_flag("--bytes", options_->bytes_secret,
                   "Read the secret as bytes, even if it looks like an integer")
        ->excludes("--integer");
    return *this;
  }

  Command& party(const char* help) { return choice("--party", options_->party, help, {"alice", "bob"}); }

  Command& reads_key() {
    return required("key", options_->input, "A public key; - is standard input")
        .party("The key's owner, if its points do not tell")
        .reads();
  }

  Command& writes(const char* help, const char* name = "-o,--out") {
    return text(name, options_->out, help)
        .flag("--hex", options_->hex_output, "Write files in hex, as standard output always is")
        .flag("--force", options_->force, "Replace existing files");
  }

  Command& secrets() {
    return text("--alice", options_->alice_secret, "Alice's secret; by default 11 on p431, or else random")
        .text("--bob", options_->bob_secret, "Bob's secret; by default 2 on p431, or else random");
  }

 private:
  CLI::App* command_;
  Options* options_;
};

void declare_commands(CLI::App& app, Options& options) {
  const auto command = [&](const char* name, const char* summary, void (*run)(const Options&)) {
    return Command{app, options, name, summary, run};
  };
  command("sets", "List the parameter sets and their lengths", list_sets);
  command("variants", "List the variants of SIKE and their lengths", list_variants);
  command("keygen", "Generate a key pair", generate_keys)
      .set("The parameter set", /*required=*/true)
      .choice("--party", options.party, "Whose keys: for SIDH, or for SIKE", {"alice", "bob", "kem"}, true)
      .required("--secret", options.secret, "The file for the secret key")
      .flag("--compressed", options.compressed, "Compress the public key")
      .writes("The file for the public key", "-o,--out,--public");
  command("agree", "Compute SIDH's shared secret", agree_on_secret)
      .required("secret", options.secret, "Your secret key")
      .required("key", options.input, "The other party's public key")
      .party("The secret's owner, if the data does not tell")
      .reads()
      .reads_secret()
      .writes("The file for the shared secret");
  command("encapsulate", "Make a SIKE ciphertext and its shared secret", encapsulate_secret)
      .required("key", options.input, "A KEM public key")
      .required("--ciphertext", options.ciphertext, "The file for the ciphertext")
      .reads()
      .variant()
      .writes("The file for the shared secret");
  command("decapsulate", "Recover the shared secret of a SIKE ciphertext", decapsulate_secret)
      .required("secret", options.secret, "A KEM secret key")
      .required("ciphertext", options.ciphertext, "The ciphertext")
      .flag("--implicit", options.implicit, "Answer a bad ciphertext as SIKE does, and not with an error")
      .reads()
      .reads_secret()
      .variant()
      .writes("The file for the shared secret");
  command("compress", "Compress a public key", compress_key).reads_key().writes("The file for the result");
  command("decompress", "Decompress a public key", decompress_key)
      .reads_key()
      .writes("The file for the result");
  command("validate", "Make the full check of a public key", validate_key).reads_key();
  command("inspect", "Show a key's set, variant, verdict, curve and points", inspect_key)
      .reads_key()
      .reads_secret()
      .variant()
      .choice("--format", options.format, "For people, PARI/GP or SageMath", {"text", "gp", "sage"});
  command("check", "Check a file of NIST's known answers", check_known_answers)
      .required("file", options.input, "A PQCkemKAT_*.rsp file")
      .optional_set()
      .variant();
  command("walk", "Print the j-invariant after each step of an exchange", print_walks)
      .set("The parameter set; by default p431")
      .secrets();
  command("graph", "Write the supersingular isogeny graph as Graphviz DOT", print_graph)
      .text("--prime", options.prime, "A prime from 11 to 10000; by default 431")
      .choice("--degree", options.degree, "The degree of the edges; by default 2", {2U, 3U, 5U})
      .flag("--no-walks", options.no_walks, "Do not mark an exchange on p = 431")
      .secrets();
}

int run(int argc, const char* const* argv) {
  CLI::App app{"Works with SIDH and SIKE data. Both have been broken since 2022.", "sidh-tool"};
  app.set_version_flag("--version", SIDH_VERSION_STRING);
  app.require_subcommand(0, 1);
  app.footer("Run `sidh-tool COMMAND --help` for a command's options.");
  Options options;
  declare_commands(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : misused;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return misused;
  }
  codegen::flush_standard_output();
  return 0;
}

}  // namespace
}  // namespace sidh::tool

int main(int argc, char** argv) {
  try {
    return sidh::tool::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "sidh-tool: " << error.what() << '\n';
    return sidh::tool::refused;
  }
}
